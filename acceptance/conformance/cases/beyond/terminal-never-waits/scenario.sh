# Nothing waits for a keyboard, also behind sudo's own terminal. A capture stays clean, and a time limit
# ends what sudo runs. A host that has no terminal to give runs the step without one.
HOST_SUDO=real host_up
HOST_WITHOUT=perl host_up 2201
apply
said 'timed out after 2s'
said 'bare.*set pty = true'
outputs
echo "processes: $(pgrep -cfx 'sleep 9876')"
