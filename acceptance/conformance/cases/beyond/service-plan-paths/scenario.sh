# A Plan sees the paths that an Apply sees and today's files, and leaves a running Apply's files alone.
quiet dev up
entry=$SUTLER_HOME/catalog/$SUTLER_STACK
mkdir -p "$SUTLER_HOME/catalog/common" && cp -r site "$entry" && cp common/main.tf "$SUTLER_HOME/catalog/common/"
request() { jq -nc --arg s "$SUTLER_STACK" --arg wait "$1" '{stack: $s, source: {catalog: $s}, variables: {wait: $wait}, approval: "never"}'; }
changes() { workflow Plan "$1" "$(request "$2")" | jq -c '.result.status, [.result.changes[]?.address] - ["terraform_data.step"]'; }

workflow Apply first "$(request first)" | jq -c '.result | [.status, .added]'
changes same first

workflow Apply second "$(request "$PWD")" >second.json &
applying=$!
wait_for 60 test -e begun
changes beside "$PWD"
echo two >"$entry/note.txt"
changes edited "$PWD"
touch go
wait "$applying"
jq -c '.result | [.status, .added]' second.json
show seen
