# Each pause takes one answer, by any path. No repeat, earlier permit or crash lets a later batch go.
quiet dev up
token=$("$TOOL" token create "ann-$SUTLER_STACK" -roles=read,approve)
"$TOOL" apply -auto-approve >apply.log 2>&1 &
applying=$!

call() { curl -sS -H "Authorization: Bearer $token" "$(local_stack .api.url)/v1/runs/$run$1" "${@:2}"; }
http() { call "/$1" -H 'Content-Type: application/json' -d "$2" "${@:3}" -o /dev/null -w "http $1: %{http_code}\n"; }
update() {
  temporal workflow update execute --address "$(local_stack .temporal.address)" -w "$run" --name "$1" --input "$2" &>>"$PLAY/all.log"
  echo "update $1: exit $?"
}
kafka_approve() {
  jq -nc --arg id "$SUTLER_STACK-$1" --arg run "$run" \
    '{specversion: "1.0", id: $id, source: "/test", type: "sutler.command.approve", data: {runId: $run, actor: "bob"}}' |
    kcat -P -b "$(local_stack .kafka.address)" -t sutler.commands.v1 -k "$SUTLER_STACK" -H content-type=application/cloudevents+json
}
# before BATCH: waits for that pause, and takes its digest and the run from the command that apply prints.
before() {
  wait_for 90 eval "grep -A1 'To go on with batch $1 of 5' apply.log | grep -q plan-digest"
  read -r digest run < <(sed -n 's/^  sutler approve -plan-digest=//p' apply.log | tail -1)
  echo "before batch $1, made: $(xargs <made.txt)"
}

before 2
"$TOOL" runs | grep -o 'awaiting_approval\|batch 2 of 5'
call '' | jq -c --arg digest "$digest" '[.phase, .planDigest == $digest, (.rollouts[] | .state, .batch, .batches)]'
quiet approve -plan-digest="$digest" "$run"
said 'approved batch 2 of 5'
second=$digest

before 3
crash worker
crash temporal
quiet dev up
quiet approve -plan-digest="$second" "$run"
said 'waits on batch 3 of 5'
update approve "{\"actor\": \"${USER:-}\"}"
http approve '{}' -H 'Idempotency-Key: third'
third=$digest

before 4
http approve "{\"planDigest\": \"$third\"}"
http approve '{}' -H 'Idempotency-Key: third'
http reject '{}' -H 'Idempotency-Key: third'
quiet allow approve "$run" '{"actor": "bob"}'
kafka_approve once

before 5
kafka_approve once
# Commands are taken in order, so the repeat has been dealt with once this one, which has no permit, is refused.
kafka_approve unpermitted
wait_for 60 eval 'kcat -C -q -e -b "$(local_stack .kafka.address)" -t sutler.commands.dlq.v1 | grep -q "$SUTLER_STACK-unpermitted"'
quiet allow reject "$run" '{"actor": "cy", "reason": "Too slow."}'
update reject '{"actor": "cy", "reason": "Too slow."}'
finished
echo "made: $(xargs <made.txt)"
call '' | jq -c '[.result.status, .result.added, .decision, (.error | test("Rejected by cy")), (.rollouts[] | .state)]'
call /log | grep -o 'Approved by \(ann\|bob\)'
events 1 approval
all_events | jq -c 'select(.type | test("approval")) | .data.nextBatch | [.batch, .members]'
