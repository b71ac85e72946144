# Whatever sudo or chown refuses fails at once, with its cause, and changes nothing.
tf -chdir=invalid validate
said 'local-exec provisioner has no argument "sudo"'
said '"sudo" is not supported on Windows'
said '"owner" is not supported on Windows'
said 'Invalid value for "sudo"'
said 'Invalid value for "owner"'
HOST_SUDO=real host_up
HOST_SUDO=real HOST_WITHOUT=sudo host_up 2222
on_host 'set -e; id=5000
  for user in guest installer; do
    id=$((id + 1)); echo "$user:x:$id:$id::/home/$user:/bin/sh" >>/etc/passwd
    sed -n "s/^ubuntu:/$user:/p" /etc/shadow >/tmp/line; cat /tmp/line >>/etc/shadow; rm /tmp/line
    cp -r /home/ubuntu /home/$user; chown -R $id /home/$user
  done
  echo old >/srv/old; ln -s /srv/old /home/guest/link; chown -h guest /home/guest/link
  echo "installer ALL=(ALL) NOPASSWD:ALL" >/etc/sudoers.d/installer
  printf "%s\n" "Defaults logfile=/srv/sudo.log,loglinelen=0" "ubuntu ALL=(ALL:ALL) ALL" >/etc/sudoers.d/ubuntu'
apply
said 'asks "ubuntu" for a password, and the connection has none'
said 'rejected the password of "ubuntu"'
said 'does not let "guest" act as "root"'
said 'knows no user "x'
said 'the host has no sudo'
said 'cannot give it to "nobody-here"; check that the host has'
said 'ubuntu cannot give it to "root"; check the name, or set sudo = true'
said 'the folder /srv/missing does not exist'
said "another user's link"
state
on_host 'echo "wrong passwords: $(grep -c "incorrect password" /srv/sudo.log)"; cat /srv/old /srv/input /etc/sudoers.d/installer
  find /tmp /home/ubuntu -maxdepth 1 -type f; find /home /var/tmp /srv /etc -name ".sutler*"'
