# A step that is not idempotent: it notes its beginning and its end in the ledger, and prints
# numbered lines until it is given its permit to end.   usage: step.sh LEDGER INSTANCE STEP
ledger=$1 instance=$2 step=$3 lines=0

say() { echo "line $instance $step $((lines += 1))"; }

echo "begin $instance $step" >>"$ledger"
say
until [ -e "${0%/*}/permits/$instance.$step" ]; do
  sleep 0.3
  say
done
say
echo "end $instance $step $lines $(date +%s.%N)" >>"$ledger"
