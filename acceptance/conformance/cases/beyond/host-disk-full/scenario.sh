# The disk fills up under an upload, under a step's output, by a step's own work, and before a step.
# Each is a failure that names the cause, and the upload leaves the old file whole.
host_up
on_host 'cp -a /home/ubuntu /srv/home && mount -t tmpfs -o size=256k,mode=755 tmpfs /home/ubuntu &&
  echo old > /srv/home/kept.txt && chown ubuntu /srv/home/kept.txt && cp -a /srv/home/. /home/ubuntu'
head -c 2000000 /dev/urandom > large.bin
for name in upload talker filler; do
  apply -target=terraform_data.$name
  said 'Error.*(disk full|no space)'
done
on_host 'chmod 755 /tmp /var/tmp; cat /dev/zero >> /home/ubuntu/filling 2>/dev/null'
apply -target=terraform_data.latecomer
said 'Error.*(disk full|no space)'
on_host 'cat /home/ubuntu/kept.txt; ls -A /home/ubuntu'
state
