# Over SSH to Windows, a script is a batch file, and its exit code counts.
HOST_WINDOWS=1 host_up
apply
said 'file\(s\) copied'
said '(status:?|code) 23'
state
cat -A "$(windows_disk 22)/C/ProgramData/log.txt"
