# With the key: tokens are made and revoked, a wrong `state rm` is undone for the CMDB too, and a
# deleted stack leaves nothing to the next one of its name.
name=ci-$SUTLER_STACK
token() { "$TOOL" token list -json | jq -c --arg n "$name" '[.[] | select(.name == $n) | [.roles, .stacks, .expiresAt != null]]'; }
listed() { "$TOOL" stack list -json | jq -c --arg s "$SUTLER_STACK" '[.[] | select(.name == $s) | [.workspaces, .instances, .tainted, .lastRun.kind, .lastRun.status]]'; }
causes() { "$TOOL" state history -json "$@" | jq -r '.[] | "  \(.cause | sub(" [0-9]+$"; "")): \(.instances)"'; }
in_cmdb() { "$TOOL" inventory -json -stack="$SUTLER_STACK" | jq -c '[.[].address] | sort'; }
delete() { quiet stack delete "$SUTLER_STACK"; echo "delete: exit $?"; }

"$TOOL" token create "$name" -roles=run,read -stacks='shop-*,db' -expires=1h 2>/dev/null | sed -E 's/^sutler_[0-9a-f]{64}$/SECRET/'
token
quiet token create other -roles=raed; said 'Did you mean "read"'
quiet token create other -roles=read -stacks=; said 'empty item'
quiet token revoke "$name"
token

apply
listed
good=$("$TOOL" state pull | jq .serial)
tf state rm 'terraform_data.vm[1]'
in_cmdb
quiet state rollbak; said 'Did you mean "rollback"'
quiet state rollback 9999; said 'no state with the serial 9999'
quiet state rollback "$good"; said 'Restored terraform_data.vm\[1\]'
said "now has serial $("$TOOL" state pull | jq .serial)\\." | sed -E 's/[0-9]+/N/'
in_cmdb
causes -limit=3

delete; said 'not empty'
destroy
delete
listed
delete; said 'There is no stack'
apply
echo "runs: $("$TOOL" runs -json | jq length)"
echo "$("$TOOL" state history -json | jq 'map(select(.cause == "state rm")) | length') old versions"
in_cmdb
