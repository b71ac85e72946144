# One failure comes before the worker and Temporal are killed, and one after. Together they stop the rollout, and a repair goes on.
quiet dev up
apply -var release=a
rm log.txt
touch sick0 hold1 sick2
apply_in_background -var release=b
wait_for 90 grep -qs b1 log.txt
crash worker
crash temporal
"$TOOL" dev up >/dev/null 2>&1
rm hold1
finished
grep -E '^(Error: )?The rollout|^  (Done|Failed|Left):' "$last"
xargs <log.txt
outputs
events 2 outdated
all_events | jq -r 'select(.type | test("rollout")) | "\(.type) \(.data.batch) of \(.data.batches), \(.data.failures) failed"' | tail -n +11
all_events | jq -c 'select(.type == "sutler.run.failed") | .data.failure | [.remedy, (.rollouts[] | .doneMembers, .leftMembers)]'
rm sick0 sick2
tf repair -auto-approve
xargs <log.txt
outputs
plan -var release=b
