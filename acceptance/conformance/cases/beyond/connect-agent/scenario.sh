# An agent holds more keys than the host allows tries. The right one is found by its comment, its file
# or its certificate, and the agent is forwarded unless agent_forwarding = false.
for name in ca other{1..7}; do ssh-keygen -q -t ed25519 -N '' -f $name; done
ssh-keygen -q -t ecdsa -N '' -f ecdsa
for name in rsa signed apart; do ssh-keygen -q -t rsa -b 2048 -N '' -C the-$name-key -f $name; done
ssh-keygen -q -s ca -I deployer -n ubuntu signed.pub apart.pub
mv apart-cert.pub apart.cert
host_up 22 "TrustedUserCAKeys $PWD/ca.pub"
cat rsa.pub ecdsa.pub >"$(host_disk)/home/ubuntu/.ssh/authorized_keys"
ssh-agent -D -a "$PLAY/agent" >/dev/null 2>&1 &
agent=$!
export SSH_AUTH_SOCK=$PLAY/agent
wait_for 10 ssh-add -q other{1..7} rsa ecdsa signed apart
apply -var named=false
said 'Name one in agent_identity'
apply
kill $agent
unset SSH_AUTH_SOCK
on_host 'LC_ALL=C sort /home/ubuntu/log.txt'
apply '-replace=terraform_data.vm["by-file"]'
said 'agent cannot be used: SSH_AUTH_SOCK is not set'
