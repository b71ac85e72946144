# A link to a folder is followed, a file that is no program is not executable, and a destination
# that ends in a slash need not be a folder. A file that is there is rewritten, and keeps its mode.
# CRLFs in the data that a script carries are kept.
host_up
on_host 'cd /home/ubuntu; mkdir -p up/folder; touch up/old; chmod 600 up/old; ln up/old up/hard-link; chown -R ubuntu: up'
mkdir site common
echo shared > common/a.txt
ln -s ../common site/linked
echo web > site/hosts.ini
chmod 777 site/hosts.ini
printf '#!/bin/sh\n' > run.sh
chmod 755 run.sh
printf '%s\r\n' a b c d > windows.ini
apply
on_host 'cd /home/ubuntu/up; find . -type f -printf "%p %m %s\n" | sort'
