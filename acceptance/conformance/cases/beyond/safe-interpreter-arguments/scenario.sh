# An interpreter runs a command that holds a sensitive value, which no process has as an argument.
apply
show got.txt
grep -aq pipefail arguments && echo "in arguments: $(grep -aci s3cret-of-the-case arguments)"
