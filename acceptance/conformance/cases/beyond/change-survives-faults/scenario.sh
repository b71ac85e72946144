# A rerun outlives its worker. After a cancel or a silent host its work stays owed, through edits of the state too.
quiet dev up
host_up
home=$(host_disk)/home/ubuntu
standing() {
  "$TOOL" status -json | jq -r '.instances[] | select(.address == "terraform_data.vm")
    | "\(.status), owing \([.steps[] | select(.owed).step] | tojson)"'
}
held_apply() {
  rm -f "$home/started"
  touch "$home/hold"
  apply_in_background "$@"
  wait_for 90 test -e "$home/started"
}
apply

echo '# The worker is killed in the last step'
held_apply -var release=2
standing
crash worker
rm "$home/hold"
quiet dev up
finished
outputs
serial=$("$TOOL" state pull 2>/dev/null | jq .serial)

echo '# A cancel'
held_apply -var release=3
tf cancel
finished
rm "$home/hold"
standing
state
"$TOOL" state pull >pulled.json 2>/dev/null
grep -c tainted pulled.json
tf state push pulled.json
standing
tf repair -auto-approve
said 'is outdated, and will be updated'
standing
outputs

echo '# Another address is no change, but a host that does not answer leaves all owed'
tf plan -detailed-exitcode -var release=3 -var port=1
apply -var release=4 -var port=1
tf taint terraform_data.vm
tf untaint terraform_data.vm
standing
apply -var release=3

echo '# A rollback does not reach the host'
quiet state rollback "$serial"
standing
destroy
on_host 'cat /home/ubuntu/log.txt'
show local.txt
events 7 'resource.(tainted|outdated|provisioned)' | grep vm
all_events | jq -r 'select(.type == "sutler.resource.outdated").data | "\(.step) \(.host) \(.cause[:21])"'
