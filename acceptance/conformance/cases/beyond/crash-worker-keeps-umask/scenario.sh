# A plan file has the umask of the plan, and what its apply makes has the umask of the apply,
# whichever shell started the worker.
umask 022
quiet dev up
umask 002
tf plan -out=saved
umask 077
quiet apply saved &
applying=$!
wait_for 90 test -e started
crash worker
umask 022
"$TOOL" dev up >/dev/null 2>&1
touch go
finished
stat -c '%a %n' saved command.txt provider.txt
grep -c UMASK command.txt
