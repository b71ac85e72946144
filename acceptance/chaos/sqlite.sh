# The local stack as a user has it: one worker on SQLite, which `sutler dev up` mends.
kinds_of_store="" runs_move=false

servers_up() {
  "$sutler" dev up >>dev.log 2>&1 && "$sutler" dev status -json >parts.json || give_up "dev up"
}

query() {
  "$LAB_TOOLS/bin/python" -c '
import sqlite3, sys
for row in sqlite3.connect(sys.argv[1]).execute(sys.argv[2]): print(*row)' "$SUTLER_HOME/store.db" "$1"
}

# await_store CONDITION: returns within milliseconds of the commit that makes it true.
await_store() {
  timeout "$patience" "$LAB_TOOLS/bin/python" -c '
import sqlite3, sys, time
store = sqlite3.connect(sys.argv[1])
while not store.execute("SELECT " + sys.argv[2]).fetchone()[0]: time.sleep(0.005)' "$SUTLER_HOME/store.db" "$1"
}

await_servers() { :; }

# aim PART: sets $victim to its process.
aim() { victim=$(local_stack ".$1.pid"); }

restart() { servers_up; }

await_takeover() { :; }

# The local stack's worker keeps one.
cmdb_up() { cmdb=$SUTLER_HOME/cmdb.db; }
