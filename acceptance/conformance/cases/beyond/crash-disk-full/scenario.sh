# The disk under SUTLER_HOME, with the store, Temporal and Kafka, fills up during a step and is then freed.
# The run waits and says why, a new one is refused, and no step, line or event is lost or repeated.
mkdir "$PLAY/disk" && mount -t tmpfs -o size=96m tmpfs "$PLAY/disk"
export SUTLER_HOME=$PLAY/disk/home
trap 'quiet dev down; hosts_down; umount -l "$PLAY/disk"' EXIT
mkdir -p "$SUTLER_HOME/attempts" && mount -t tmpfs -o size=1m tmpfs "$SUTLER_HOME/attempts"
host_up
last=$PLAY/apply.log apply_in_background
wait_for 90 grep -qs 'line 100$' "$PLAY/apply.log"

cat /dev/zero >"$PLAY/disk/filling" 2>/dev/null
cat /dev/zero >"$SUTLER_HOME/attempts/filling" 2>/dev/null
touch "$(host_disk)/home/ubuntu/go"
wait_for 30 test -e "$(host_disk)/home/ubuntu/printed"
wait_for 30 grep -q 'disk.*is full' "$PLAY/apply.log" && echo "the run says what it waits for"
apply -stack=latecomer
said 'Error: .*disk.*is full'
tf status

# The store has room again before the worker has, as when it is on another machine.
rm "$PLAY/disk/filling"
wait_for 60 grep -q "worker's disk is full" "$PLAY/apply.log" && echo "the local command waits for room"
rm "$SUTLER_HOME/attempts/filling"
finished
on_host 'cat /home/ubuntu/log.txt'
show local.txt
sed -n 's/.*): line //p' "$PLAY/apply.log" | cmp - <(seq 20002) && echo "each line came once, in order"
quiet dev up
events 1 .
all_events | jq -sc 'map(.data.sequence)'
state
