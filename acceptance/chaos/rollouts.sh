# The second part of the chaos run: releases of fleet/main.tf. Each takes two applies, as the first is
# stopped by its failures. An attempt, named RELEASE.BLOCK.KEY.STEP.NUMBER, ends only once it has a permit.

attempts_per_release=28 most_faults_per_release=6
begun=() let_go=0 due_at=() fleet_runs=0

read_fleet_ledger() {
  local what attempt
  while read -r -u "$fleet_ledger" what attempt; do [[ $what != begin ]] || begun+=("$attempt"); done
}

# let_go_up_to COUNT: permits attempts in the order in which they began, until so many have been.
let_go_up_to() {
  while ((let_go < $1 && let_go < ${#begun[@]})); do : >"permits/${begun[let_go++]}"; done
}

attempt_waits() { read_fleet_ledger && ((let_go < ${#begun[@]})); }
await_attempt() { wait_for $patience eval 'attempt_waits || gone $cli' || give_up "the rollouts did not go on $1"; }

# The run has caught up once it begins an attempt that it had not begun when it was struck.
await_new_attempt() { let_go_up_to "$begun_at_strike" && await_attempt "$1"; }

# Up to 0.6 s after an attempt was let go: so amid its end, its batch's end, a pause, a replacement
# or the wait for a retry. One more attempt ends during the outage, and the others after it.
suffer_in_rollout() {
  moment=rollout kind=${drawn[struck]}
  take_aim
  let_go_up_to $((let_go + 1))
  sleep_up_to 600
  strike
  read_fleet_ledger
  begun_at_strike=${#begun[@]}
  let_go_up_to $((let_go + 1))
  recover await_new_attempt
}

# Cuts the release's attempts into equal stretches, and puts a fault somewhere in each. The last two
# attempts are left out, as the fault before may use them up.
spread_faults() {
  local count=$((faults - struck)) span=$((attempts_per_release - 2)) stretch
  ((count <= most_faults_per_release)) || count=$most_faults_per_release
  due_at=()
  for ((stretch = 0; stretch < count; stretch++)); do due_at+=($((let_go + (stretch * span + RANDOM % span) / count))); done
}

cmdb_query() {
  "$LAB_TOOLS/bin/python" -c '
import sqlite3, sys
for row in sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True).execute(sys.argv[2]): print(*row)' "$cmdb" "$1"
}

cmdb_caught_up() {
  [[ $(cmdb_query "SELECT count(*) FROM cmdb_history
    WHERE stack = 'fleet' AND type IN ('sutler.run.completed', 'sutler.run.failed')") == "$fleet_runs" ]]
}

# apply_release RELEASE: also keeps what the state and the CMDB say afterwards.
apply_release() {
  ((runs++, fleet_runs++))
  await_servers
  echo "apply $fleet_runs" >>fleet-ledger
  follow apply -auto-approve -var "release=$1"
  while await_attempt "at all" && attempt_waits; do
    if ((${#due_at[@]} && let_go >= due_at[0])); then
      due_at=("${due_at[@]:1}")
      suffer_in_rollout
    else
      let_go_up_to $((let_go + 1))
    fi
  done
  wait "$cli"
  echo $? >"applies/$fleet_runs.exit"
  echo "run $runs, of release $1, has ended after $SECONDS s"
  "$sutler" -chdir=fleet status -json >"applies/$fleet_runs.status" || give_up "the state cannot be read"
  once_true cmdb_caught_up
  cmdb_query "SELECT address, instance_id, status FROM cmdb_instances WHERE stack = 'fleet'" >"applies/$fleet_runs.cmdb"
}

roll_out_releases() {
  local port release=0
  export SUTLER_STACK=fleet
  configuration=fleet
  cp -r "$here/fleet" . && mkdir applies && : >faults.txt || exit 1
  install -m 666 /dev/null fleet-ledger
  for port in "${ports[@]}"; do ln fleet-ledger "$(host_disk "$port")/srv/fleet-ledger"; done
  exec {fleet_ledger}<fleet-ledger
  apply_release 0
  while ((struck < faults)); do
    spread_faults
    apply_release $((++release))
    apply_release "$release"
  done
}
