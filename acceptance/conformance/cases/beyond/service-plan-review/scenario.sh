# Kafka plans an entry. Temporal shows the masked plan of a run that waits, and a child with a failed instance as failed.
quiet dev up
mkdir -p "$SUTLER_HOME/catalog/$SUTLER_STACK" && cp main.tf "$SUTLER_HOME/catalog/$SUTLER_STACK/"
broker=$(local_stack .kafka.address)
TEMPORAL_ADDRESS=$(local_stack .temporal.address) && export TEMPORAL_ADDRESS
request() { jq -nc --arg s "$SUTLER_STACK" "{stack: \$s} + $1"; }
send() {
  jq -nc --arg id "$SUTLER_STACK-$1" --arg type "sutler.command.$2" --argjson data "$(request "$3")" \
    '{specversion: "1.0", id: $id, source: "/orders", type: $type, data: $data}' |
    kcat -P -b "$broker" -t sutler.commands.v1 -k "$SUTLER_STACK" -H content-type=application/cloudevents+json
}
ended() { events "$1" >/dev/null; all_events | jq -cs 'last | [.type, .data.kind, .data.added, .data.destroyed]'; }

send 1 plan '{source: {catalog: $s}}'
ended 1
echo "events of the plan: $(all_events | wc -l)"

run=$SUTLER_STACK-apply
workflow Apply apply "$(request '{source: {catalog: $s}, approval: "always", parallelism: 1}')" >result.json &
applying=$!
wait_for 90 eval 'all_events | grep -q approval_requested'
temporal workflow query -w "$run" --name __temporal_workflow_metadata -o json | jq -r '.. | .currentDetails? // empty' >details
grep -E 'The plan,|note|token' details | sed -n '1,3p'
temporal workflow update execute -w "$run" --name approve >/dev/null
wait "$applying"
ended 2
events 2 'step|tainted|provisioned' | cut -d' ' -f2 | uniq
child=$(temporal workflow show -w "$run" -o json | jq -r '.. | .childWorkflowExecutionStartedEventAttributes? // empty | .workflowExecution.workflowId')
temporal workflow describe -w "$child" -o json >child.json
jq -r '.workflowExecutionInfo.status, (.closeEvent.workflowExecutionFailedEventAttributes.failure.message | split("\n")[0])' child.json
echo "secrets in the histories: $(for id in "$run" "$child"; do
  temporal workflow show -w "$id" -o json | jq -r '.. | .data? // empty | try @base64d'
done | cat - details | grep -c hunter2)"

workflow Apply refresh "$(request '{refreshOnly: true}')" | tee refreshed.json | jq -c '.result | [.status, .added, .destroyed, .tainted]'
send 2 destroy '{skipDestroyHooks: true, parallelism: 1000000}'
ended 4
{ all_events | jq -r 'select(.type | test("approval|run.completed|run.failed")) | .data.revision'; jq -r .result.revision refreshed.json; } |
  uniq -c | sed -E 's/^ +//; s/[0-9a-f]{64}/DIGEST/'
