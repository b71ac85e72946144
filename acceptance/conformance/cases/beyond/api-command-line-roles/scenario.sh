# Each person has a token with few roles, and no folder. A requester cannot approve their own run.
export SUTLER_HOME=$PLAY/worker
mkdir -m 700 "$SUTLER_HOME"
echo SUTLER_SEPARATE_APPROVER="$SUTLER_STACK" >"$SUTLER_HOME/settings.env"
quiet dev up
trap 'SUTLER_HOME=$PLAY/worker "$TOOL" dev down >/dev/null 2>&1' EXIT
for roles in admin read read,approve run; do
  "$TOOL" token create "${roles#*,}" -roles=$roles >"$PLAY/${roles#*,}.token" 2>/dev/null
done
url=$(local_stack .api.url) stack=$SUTLER_STACK
mv "$PLAY/admin.token" .
mkdir "$PLAY/elsewhere"

# as NAME ARGS...: a command outside any folder. Only the admin has one.
as() {
  local file=$PLAY/$1.token folder=$PLAY/elsewhere
  [[ $1 != admin ]] || file=$PWD/admin.token folder=$PWD
  shift
  (cd "$folder" && SUTLER_HOME=$PLAY/laptop SUTLER_URL=$url SUTLER_TOKEN_FILE=$file "$TOOL" "$@")
}
try() { as "$@" >"$last" 2>&1; echo "$*: exit $?"; cat "$last" >>"$PLAY/all.log"; }
request() { rm -f "$PLAY/apply.log"; as admin apply "$@" >"$PLAY/apply.log" 2>&1 <<<yes & applying=$!; wait_for 30 grep -q 'approve -plan' "$PLAY/apply.log"; }

echo '-- the requester says yes, and a reviewer approves'
request
try approve logs
said 'vm\[0\] will be created'
said hunter2
try read approve
said 'role "approve"'
as approve $(grep -o 'approve -plan.*' "$PLAY/apply.log") | cut -d' ' -f1
finished
grep -o 'files: [^$]*$' "$PLAY/apply.log" | tail -n 1
grep -c 'In the Temporal UI' "$PLAY/apply.log"

echo '-- read'
as read output
try read output -raw password
said 'role "secrets"'
for command in 'state show terraform_data.vm[0]' 'show -json' 'events -json'; do
  try read $command
  said vm-0
  said hunter2
done
as read attach -json | jq -r 'select(.type == "planned_change") | .change.resource.addr'
try read status
diff <(as read inventory -json) <("$TOOL" inventory -json) && echo "the inventory is the CMDB's"
try read apply
said 'role "admin"'

echo '-- run'
request -auto-approve -var size=2
SUTLER_STACK= as run cancel -stack="$stack" | cut -d' ' -f1
finished

echo '-- a revoked token ends a follow'
request -auto-approve -var size=2
"$TOOL" token revoke admin >/dev/null
finished
grep -o 'refuses SUTLER_TOKEN' "$PLAY/apply.log"
try approve reject

echo '-- refusals'
try read backup file
said 'without SUTLER_URL'
SUTLER_URL=$url tf output
said 'SUTLER_TOKEN is not'
SUTLER_HOME=$PLAY/laptop SUTLER_TOKEN=alone tf output
said 'SUTLER_URL is not'
find "$PLAY/laptop" -name 'store.*' 2>/dev/null
true
