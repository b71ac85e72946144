# A bastion is pinned like its host, and -forget-host-key accepts one that was rebuilt.
host_up
host_up 2222
apply
host_down 2222
rm -rf "$(host_disk 2222)"
host_up 2222
destroy
said 'at the bastion: the host key has changed.*-forget-host-key'
destroy -forget-host-key=terraform_data.other
said 'no instance terraform_data.other'
destroy -forget-host-key=terraform_data.vm
on_host 'cat /home/ubuntu/log.txt'
state
