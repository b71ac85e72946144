# Limits, the locale and the shell's start-up file are in force in the step after the one that set them.
HOST_PAM=1 HOST_SUDO=real host_up
apply
on_host 'cat /home/ubuntu/log.txt'
