# A step empties /tmp and /var/tmp and gives its home away. The next worker still finds it.
quiet dev up
HOST_SUDO=real host_up
disk=$(host_disk)
apply_in_background
wait_for 90 grep -q cleaned "$disk/srv/calls.log"
crash worker
touch "$disk/srv/go"
"$TOOL" dev up >/dev/null 2>&1
finished
outputs
cat "$disk/srv/calls.log"
on_host 'find /tmp /var/tmp /home/ubuntu -mindepth 1 -maxdepth 1'
