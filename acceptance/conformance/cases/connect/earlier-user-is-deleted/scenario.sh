# A step removes the users of earlier steps, of its own resource and of another. Nobody tries to log
# in as them afterwards, and they leave no folder.
host_up
on_host 'useradd -p "*" -d /home/builder builder && cp -r /home/ubuntu /home/builder && chown -R builder /home/builder' >/dev/null
apply
on_host 'echo users: $(grep -Ec "^(ubuntu|builder):" /etc/passwd), refused: $(grep -ci "invalid user" /srv/sshd.log)
  echo folders: $(find /var/tmp /tmp /home -name ".sutler-*")'
