# Requests and commands name a workspace, which has its own lock and folder. Events are numbered across workspaces.
quiet dev up
mkdir -p "$SUTLER_HOME/catalog/$SUTLER_STACK" && cp main.tf "$SUTLER_HOME/catalog/$SUTLER_STACK/"
request() { jq -nc --arg s "$SUTLER_STACK" "{stack: \$s} + $1"; }
send() {
  request "$2" | kcat -P -b "$(local_stack .kafka.address)" -t sutler.commands.v1 -k "$SUTLER_STACK" \
    -H ce_specversion=1.0 -H ce_source=/orders -H "ce_id=$SUTLER_STACK-$1" -H "ce_type=sutler.command.$1"
}
result() { jq -c '.result | {workspace, status, outputs}'; }

send apply '{workspace: "prod", source: {catalog: $s}, approval: "always"}'
wait_for 90 eval 'all_events | grep -q approval_requested'
workflow Apply plain "$(request '{source: {catalog: $s}}')" | result
workflow Apply plain "$(request '{source: {catalog: $s}, workspace: "default"}')" | result
tf workspace delete -force -lock-timeout=100ms prod
said 'held by the run'
send approve '{workspace: "prod"}'
events 2 >/dev/null
TF_WORKSPACE=prod outputs
all_events | jq -sc '[.[].data.sequence] == [range(1; length + 1)]'
"$TOOL" events -json -workspace=prod | jq -r .data.workspace | uniq
"$TOOL" inventory -json -stack="$SUTLER_STACK" | jq -r '.[] | "\(.workspace) \(.address)"'

quiet plan -workspace=prod -destroy -out=saved
tf apply saved
said 'made for the workspace "prod"'
workflow Destroy prod "$(request '{workspace: "prod"}')" | result
temporal workflow describe --address "$(local_stack .temporal.address)" -w "$SUTLER_STACK-prod" -o json |
  jq -r '.workflowExecutionInfo.memo.fields | keys[]'
"$TOOL" inventory -json -stack="$SUTLER_STACK" | jq -r '.[] | "\(.workspace) \(.address)"'
