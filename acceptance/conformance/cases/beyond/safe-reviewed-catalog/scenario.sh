# The digest covers a catalog's scripts, and a worker that has to copy them again takes no edited one.
quiet dev up
entry=$SUTLER_HOME/catalog/$SUTLER_STACK
mkdir -p "$entry" && cp main.tf "$entry"
script() { echo "echo $1" >"$entry/setup.sh"; }
request=$(jq -nc --arg s "$SUTLER_STACK" --arg folder "$PWD" '{stack: $s, source: {catalog: $s}, variables: {folder: $folder}, approval: "always"}')
digest() { workflow Plan "$1" "$request" | jq -r .result.planDigest; }
waits() { "$TOOL" runs | grep -qi awaiting; }
says() { "$TOOL" logs "$SUTLER_STACK-apply" 2>&1 | grep -q "$1"; }

script edited
other=$(digest other)
script reviewed
reviewed=$(digest reviewed)
[[ $other == "$reviewed" ]] || echo "the digests differ"

workflow Apply apply "$request" >result.json &
applying=$!
wait_for 90 waits
script edited
quiet approve -plan-digest="$reviewed"
echo "approve: exit $?"

wait_for 60 test -e begun
crash worker
rm -r "$SUTLER_HOME/work/$SUTLER_STACK"
touch go
quiet dev up
wait_for 90 eval 'test -e seen || says "setup.sh.*has changed"'
show seen
script reviewed
wait "$applying"
jq -r .result.status result.json
show seen
