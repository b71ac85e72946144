# A server that takes 11 s to greet each connection is reached within the timeout.
host_up
slow_link 2200 22 0 11
apply
on_host 'cat /home/ubuntu/log.txt'
