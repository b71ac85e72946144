# A step's time limit holds while no worker is there, and the next worker reports it.
sleepers() { (($(pgrep -cfx 'sleep 9876') == $1)); }

quiet dev up
host_up
worker=$(local_stack .worker.pid)
apply_in_background
wait_for 90 sleepers 4
kill -KILL "$worker"
wait_for 90 sleepers 0
"$TOOL" dev up >/dev/null 2>&1
finished
said 'remote.*timed out'
said 'local.*timed out'
state
