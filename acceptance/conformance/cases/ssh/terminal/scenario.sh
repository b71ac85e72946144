# A step has a terminal, which satisfies sudo's requiretty, and its script is in /tmp.
HOST_SUDO=real host_up
on_host 'echo "Defaults requiretty" > /etc/sudoers.d/requiretty'
apply
on_host 'cat /home/ubuntu/log.txt'
