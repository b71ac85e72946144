# Two workers on PostgreSQL. Each part is started again directly, and the run goes on meanwhile.
kinds_of_store=kill-postgres runs_move=true
declare -A pids starts
outages=0

# Temporal and Kafka are the local stack's. How they were started is noted, and its worker dismissed.
servers_up() {
  local part
  source "$here/../containers/postgres-server.sh"
  "$sutler" dev up >>dev.log 2>&1 && "$sutler" dev status -json >parts.json || give_up "dev up"
  kill -KILL "$(local_stack .worker.pid)"
  for part in temporal kafka; do
    pids[$part]=$(local_stack ".$part.pid")
    cat "/proc/${pids[$part]}/cmdline" >"$part.command"
    cat "/proc/${pids[$part]}/environ" >"$part.environment"
    ln -s "$(readlink "/proc/${pids[$part]}/cwd")" "$part.folder"
  done
  (umask 077 && head -c 32 /dev/urandom | base64 >store.key)
  export SUTLER_DATABASE_URL=$SUTLER_TEST_POSTGRES_URL SUTLER_KEY_FILE=$PWD/store.key SUTLER_HOME=$LAB/user
  export TEMPORAL_ADDRESS=$(local_stack .temporal.address) SUTLER_KAFKA_BOOTSTRAP_SERVERS=$(local_stack .kafka.address)
  start_worker one
  start_worker two
  await_servers
}

# The workers share a log, so that its lines are in the order in which things happened.
start_worker() {
  starts[$1]=$((${starts[$1]:-0} + 1))
  SUTLER_HOME=$LAB/$1 SUTLER_WORKER_NAME=$1 "$sutler" worker </dev/null \
    > >(sed -u "s/^/$1.${starts[$1]} /" >>workers.log) 2>&1 &
  pids[$1]=$!
  disown
}

start_server() {
  local command environment
  mapfile -d '' command <"$1.command"
  mapfile -d '' environment <"$1.environment"
  : >"$1.out"
  env -i -C "$1.folder" "${environment[@]}" "${command[@]}" >>"$1.out" 2>&1 </dev/null &
  pids[$1]=$!
  disown
}

is_ready() {
  case $1 in
    kafka) [[ ! -e kafka.out ]] || grep -q 'serves its topics' kafka.out ;;
    temporal) [[ ! -e temporal.out ]] || grep -q 'Server:' temporal.out ;;
    *) grep -q "^$1\.${starts[$1]} .* ready$" workers.log ;;
  esac
}

await_parts() {
  local part
  for part; do wait_for "$patience" is_ready "$part" || give_up "$part did not come back"; done
}

await_servers() { await_parts temporal one two; }

query() {
  local programs=(/usr/lib/postgresql/*/bin/psql)
  timeout "$patience" "${programs[-1]}" -XAtq -h 127.0.0.1 -p "$postgres_port" -U postgres -c "$1"
}

# await_store CONDITION: returns within milliseconds of the commit that makes it true.
await_store() { query "DO \$\$ BEGIN WHILE NOT ($1) LOOP PERFORM pg_sleep(0.002); END LOOP; END \$\$"; }

# The worker that last took the task queue in $queue, or any if that is empty.
serving() { grep -F "Serving the runs of $queue" workers.log | tail -n 1 | cut -d . -f 1; }

# aim PART: sets $victim to its processes. The worker is the one that has the run, if any has.
aim() {
  case $1 in
    postgres)
      read -r victim <"$postgres_folder/data/postmaster.pid"
      victim+=" $(pgrep -d ' ' -P "$victim")"
      ;;
    worker)
      await_parts one two
      queue=$(query "SELECT task_queue FROM runs WHERE ended_at IS NULL")
      worker=$(serving)
      victim=${pids[$worker]}
      ;;
    *) await_parts "$1" && victim=${pids[$1]} ;;
  esac
}

restart() {
  case $1 in
    postgres)
      # Every fourth outage outlasts the workers' leases, and the head start after them.
      ((++outages % 4)) || sleep 13
      wait_for "$patience" postgres_up || give_up "PostgreSQL did not come back"
      ;;
    worker) start_worker "$worker" ;;
    *) start_server "$1" ;;
  esac
}

# The paused worker wakes just as the other has taken its run, and still holds it for its own.
await_takeover() {
  [[ -z $queue ]] || wait_for "$patience" eval '[[ $(serving) != "$worker" ]] || gone $cli' || give_up "no worker took over"
}

cmdb_up() {
  cmdb=$PWD/cmdb.db
  SUTLER_CMDB_URL=sqlite:$cmdb "$sutler" subscribe cmdb >cmdb.log 2>&1 </dev/null &
  disown
}
