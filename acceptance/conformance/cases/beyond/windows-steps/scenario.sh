# Sutler's additions on Windows, with a worker that is killed while a script runs over WinRM.
quiet dev up
windows_up
HOST_WINDOWS=1 host_up
home=$(windows_disk)/C/Users/Administrator
apply_in_background
wait_for 90 test -e "$home/started"
crash worker
touch "$home/go"
quiet dev up
finished
said 'timed out after 2s'
tr -d '\r' <"$home/log.txt"
outputs
state
echo "scripts left: $(find "$(windows_disk)/C/Temp" "$(windows_disk 22)/C/scripts" -type f | wc -l)"

sed -i 's/^    source  *= "site"/&\n    mode = "0600"/; s/^    capture = "word"/&\n    pty = true/' main.tf
tf validate
said '"mode" is not supported on Windows hosts'
said '"pty" is not supported on Windows hosts'
