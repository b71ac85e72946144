# A check that Kafka commands reaches the CMDB and chat, and an apply clears what it found.
quiet dev up
start_chat_hook 8099
SUTLER_SLACK_GROUP=$SUTLER_STACK SUTLER_SLACK_URL=http://127.0.0.1:8099/hook "$TOOL" subscribe slack >slack.log 2>&1 & slack=$!
mkdir -p "$SUTLER_HOME/catalog/$SUTLER_STACK" && cp main.tf "$SUTLER_HOME/catalog/$SUTLER_STACK/"
broker=$(local_stack .kafka.address)
send() {
  jq -nc --arg s "$SUTLER_STACK" --arg id "$1" --arg verb "$2" --argjson data "$3" \
    '{specversion: "1.0", id: ($s + $id), source: "/orders", type: "sutler.command.\($verb)", data: ({stack: $s} + $data)}' |
    kcat -P -b "$broker" -t sutler.commands.v1 -k "$SUTLER_STACK"
}
cmdb() { "$TOOL" inventory -json -stack="$SUTLER_STACK" | jq -c 'map([.status, .drift[].kind])'; }
send order apply "$(jq -nc --arg s "$SUTLER_STACK" --arg folder "$PWD" '{source: {catalog: $s}, variables: {folder: $folder}}')"
events 1 >/dev/null
wait_for 60 grep -qiw ready slack.log

rm flag0 flag2
send wrong drift '{"repair": true}'
send check drift '{}'
events 2 drift
all_events | jq -c 'select(.data.kind == "drift") | [.type, .data.drift]'
kcat -C -q -e -b "$broker" -t sutler.commands.dlq.v1 -f '%k %h\n' | grep "^$SUTLER_STACK " | grep -o 'A drift check[^,]*'
wait_for 60 eval 'cmdb | grep unless'
"$TOOL" inventory -stack="$SUTLER_STACK" | grep -c 'ready (drifted).*no longer holds'
wait_for 60 eval 'grep "$SUTLER_STACK" posts.txt | grep "have drifted"'
jq -r .text posts.txt | grep -o "^$SUTLER_STACK: .* drifted" | sed "s/$SUTLER_STACK/STACK/"

send mend apply '{}'
events 3 drift_resolved | sort
wait_for 60 eval '! cmdb | grep unless'
cmdb
kill $slack $hook
wait 2>/dev/null
