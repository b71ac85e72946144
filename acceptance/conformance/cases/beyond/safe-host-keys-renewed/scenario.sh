# Pins follow the keys that steps give a host: an instance's last step, another instance's steps
# across a reboot, a killed worker and a repair, and a hook. The key that was replaced is refused.
host_up
disk=$(host_disk)
apply
said 'keys have changed'

on_host 'cp /etc/ssh/lab_host_key /srv/true_key; cp /srv/first_key /etc/ssh/lab_host_key'
destroy
said 'host key has changed'
on_host 'cp /srv/true_key /etc/ssh/lab_host_key; touch /etc/ssh/lab_host_key.pub'

TF_VAR_second='NEW_KEYS; reboot' apply -var reboot=true -var note=updated

TF_VAR_second='NEW_KEYS; touch /srv/changed; until [ -e /srv/go ]; do sleep 0.1; done' apply_in_background
wait_for 60 test -e "$disk/srv/changed"
crash worker
quiet dev up
touch "$disk/srv/go"
finished

export TF_VAR_second='NEW_KEYS; test -e /srv/mended'
apply
touch "$disk/srv/mended"
apply -repair

destroy
on_host 'cat /srv/log; find /home /tmp /var/tmp -name ".sutler*"'
