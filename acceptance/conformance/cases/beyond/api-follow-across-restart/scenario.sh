# An order is safe to repeat, its requester cannot approve it, and its log resumes after the worker has died.
export SUTLER_HOME=$PLAY/home
trap '"$TOOL" dev down >/dev/null 2>&1' EXIT
mkdir -p "$SUTLER_HOME/catalog/disk" && cp main.tf "$SUTLER_HOME/catalog/disk/"
echo 'SUTLER_SEPARATE_APPROVER=*' >"$SUTLER_HOME/settings.env"
quiet dev up
api=$(local_stack .api.url)/v1 run=runs/$SUTLER_STACK
portal=$("$TOOL" token create portal -roles=read,run,approve)
reviewer=$("$TOOL" token create reviewer -roles=approve)
call() { curl -sN -H "Authorization: Bearer $1" -X "$2" "$api/$3" "${@:4}"; }
code() { call "$@" -o /dev/null -w '%{http_code}\n'; }
order() { jq -nc --arg s "$SUTLER_STACK" --arg g "$1" '{kind: "apply", stack: $s, source: {catalog: "disk"}, variables: {gate: $g}, approval: "always"}'; }

echo "order: $(code "$portal" PUT "$run" -d "$(order "$PWD/go")")"
echo "another order: $(code "$portal" PUT "$run" -d "$(order elsewhere)")"
call "$portal" GET "$run/log?follow=true" >followed.txt &
following=$!
wait_for 90 eval 'call "$portal" GET "$run" | jq -e ".phase == \"awaiting_approval\""'
echo "the requester approves: $(code "$portal" POST "$run/approve")"
echo "another approves: $(code "$reviewer" POST "$run/approve")"
wait_for 90 grep -q ': before$' followed.txt

crash worker
wait "$following" || echo "the follower knows that it was cut off"
quiet dev up
[[ $(local_stack .api.url)/v1 == "$api" ]] && echo "the API has kept its port"
echo "the same order: $(code "$portal" PUT "$run" -d "$(order "$PWD/go")")"
touch go
call "$portal" GET "$run/log?follow=true&offset=$(wc -c <followed.txt)" >>followed.txt
call "$portal" GET "$run/log" | cmp - followed.txt && echo "nothing is lost or repeated"
grep -E '^terraform_data.disk \(local-exec\): (before|after)$' followed.txt
call "$portal" GET "$run" | jq -c '[.result.status, .actor, .decision.actor, .diagnostics[0].severity, (.diagnostics | tostring | test("terraform_data.disk"))]'
echo "tokens in the worker's logs: $(cat "$SUTLER_HOME"/logs/worker* | grep -c -e "$portal" -e "$reviewer")"
