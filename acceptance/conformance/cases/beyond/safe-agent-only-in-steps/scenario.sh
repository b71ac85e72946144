# A step logs in onward through the agent and cannot change it. Between steps the host has no agent.
host_up
ssh-agent -D -a "$PLAY/agent" >/dev/null 2>&1 &
agent=$!
export SSH_AUTH_SOCK=$PLAY/agent
wait_for 10 ssh-add -q "$LAB_KEY"
apply_in_background
wait_for 90 test -e between
on_host 'export SSH_AUTH_SOCK=$(cat /home/ubuntu/socket)
  test -S "$SSH_AUTH_SOCK" && echo between steps: $(ssh-add -l 2>/dev/null | grep -c SHA256) keys'
touch go
finished
kill $agent
on_host 'cat /home/ubuntu/log.txt'
