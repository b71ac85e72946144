# SIGTERM ends the worker and not its step, which the next worker takes up.
quiet dev up
host_up
apply_in_background
wait_for 90 test -e "$(host_disk)/home/ubuntu/started"
worker=$(local_stack .worker.pid)
kill -TERM "$worker"
wait_for 90 eval "! kill -0 $worker"
touch "$(host_disk)/home/ubuntu/go"
wait_for 90 grep -q 'two ends' "$(host_disk)/home/ubuntu/log.txt"
quiet dev up
finished
on_host 'cat /home/ubuntu/log.txt'
state
events 1
