# The worker is killed during a script behind a bastion. The script runs once, and has the forwarded
# agent again as soon as the next worker has connected.
quiet dev up
host_up
host_up 2222
on_host 'echo 127.0.0.7 inner.test >>/etc/hosts; rm /home/ubuntu/.ssh/authorized_keys' 2222
ssh-agent -D -a "$PLAY/agent" >/dev/null 2>&1 &
agent=$!
export SSH_AUTH_SOCK=$PLAY/agent
wait_for 10 ssh-add -q "$LAB_KEY"
apply_in_background
wait_for 90 test -e "$(host_disk)/home/ubuntu/started"
crash worker
touch "$(host_disk)/home/ubuntu/go"
quiet dev up
finished
kill $agent
quiet logs
grep -o '(remote-exec): .*' "$last"
on_host 'cat /home/ubuntu/log.txt; ls -A /home/ubuntu | grep -c sutler'
state
