# A host whose shell and tools are BusyBox's: uploads, a step that is found again, and a time limit.
quiet dev up
HOST_SHELL=/bin/sh HOST_NO_SFTP=1 HOST_WITHOUT=perl host_up
home=$(host_disk)/home/ubuntu
on_host 'busybox=$(command -v busybox) && for tool in $(busybox --list); do
  [ -e /usr/local/bin/$tool ] || ln -s $busybox /usr/local/bin/$tool; done && mount --bind $busybox /bin/sh'
mkdir -p site/pages && echo hello > site/pages/index.html
apply_in_background
wait_for 90 test -e "$home/started"
crash worker
touch "$home/go"
"$TOOL" dev up >/dev/null 2>&1
finished
said 'timed out'
outputs
cat "$home/site/pages/index.html"
stat -c %a "$home/site/key"
echo "processes: $(pgrep -cfx 'sleep 9876')"
echo "files:" $(ls -A "$home") $(on_host 'find /var/tmp /tmp -mindepth 1')
