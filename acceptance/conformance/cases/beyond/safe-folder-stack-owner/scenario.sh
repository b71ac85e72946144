# Temporal and Kafka are not enough to act on a folder stack. Its owner can allow one action at a time.
quiet dev up
address=$(local_stack .temporal.address)
export TF_VAR_log=$PWD/log.txt
mkdir -p "$SUTLER_HOME/catalog/$SUTLER_STACK" && cp main.tf "$SUTLER_HOME/catalog/$SUTLER_STACK/"
request() { jq -nc --arg s "$SUTLER_STACK" --arg log "$TF_VAR_log" "{stack: \$s, approval: \"never\"} + $1"; }
ask() { echo "$1 $2: $(workflow "$1" "$2" "$(request "$3")" | grep -Eo -m1 'is a folder stack|"succeeded"')"; }
answer() { echo "$1: $(temporal workflow update execute --address "$address" -w "$run" --name "$1" --input "$2" 2>&1 | grep -o -m1 'Only its owner' || echo taken)"; }
send() {
  kcat -P -b "$(local_stack .kafka.address)" -t sutler.commands.v1 -k "$SUTLER_STACK" \
    -H ce_specversion=1.0 -H ce_source=/test -H "ce_id=$SUTLER_STACK-$2" -H "ce_type=sutler.command.$1" <<<"$3"
}
refused() { kcat -C -q -e -b "$(local_stack .kafka.address)" -t sutler.commands.dlq.v1 -f '%k %h\n' | grep "^$SUTLER_STACK " | grep -Eo 'Only its owner may \w+|is a folder stack'; }
waiting() {
  run=$("$TOOL" apply -detach -approval=always -var "word=$1" 2>/dev/null)
  wait_for 90 eval 'all_events | grep approval_requested | grep -q "$run"'
}

echo "-- without a permit"
waiting first
answer approve '{}'
answer reject '{}'
for verb in approve reject cancel; do send $verb $verb "{\"runId\": \"$run\"}"; done
send destroy destroy "$(request '{}')"
wait_for 90 eval '(($(refused | wc -l) == 4))'
refused
tf approve
tf attach
ask Apply variable '{variables: {word: "theirs", log: $log}}'
ask Plan plan '{}'
ask Destroy destroy '{}'
ask Apply workspace '{workspace: "other", source: {catalog: $s}, variables: {log: $log}}'

echo "-- with a permit"
waiting second
quiet allow approve "$run" '{"actor": "ann"}'
answer approve '{"actor": "bob"}'
answer approve '{"actor": "ann"}'
tf attach
third='{variables: {word: "third", log: $log}}'
quiet allow apply "$SUTLER_STACK-allowed" "$(request "$third")"
ask Destroy allowed "$third"
ask Apply allowed "$third"
ask Apply copied "$third"
waiting fourth
quiet allow cancel "$run"
send cancel allowed-cancel "{\"runId\": \"$run\"}"
quiet allow destroy -command-source=/test "$SUTLER_STACK-allowed-destroy" "$(request '{}')"
send destroy allowed-destroy "$(request '{}')"
events 5 >/dev/null
state
ask Apply again '{}'
show log.txt
