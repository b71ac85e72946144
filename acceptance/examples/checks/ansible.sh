export ANSIBLE_HOME=$scratch/ansible
# Ansible's sockets need a short path.
export ANSIBLE_SSH_CONTROL_PATH_DIR=$LAB/cp

readme 1
mapfile -t homes < <(sutler output -json homes | jq -r '.[]')
same "$(cat "${homes[@]/%//app.conf}")" $'greeting = Hello from Ansible\ngreeting = Hello from Ansible'
in_order "$said" 'PLAY RECAP' 'web1 .*changed=1' 'web2 .*changed=1'

# The same hosts, changed in place.
readme 2
same "$(cat "${homes[@]/%//app.conf}")" $'greeting = Hello again\ngreeting = Hello again'

readme 3
same "$(find "$folder/generated" -type f)" ''
