# A destroy that is cancelled in its hook keeps the instance as it was, so the next runs the hook again.
host_up
home=$(host_disk)/home/ubuntu
apply
destroy &
destroying=$!
wait_for 90 pgrep -fx 'sleep 9876'
"$TOOL" cancel >/dev/null 2>&1
wait $destroying
echo "processes: $(pgrep -cfx 'sleep 9876')"
state
touch "$home/go"
destroy
cat "$home/log.txt"
state
