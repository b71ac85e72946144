# A backup and the key are enough to go on after SUTLER_HOME is lost. The case has a home of its own.
export SUTLER_HOME=$PLAY/home
trap '"$TOOL" dev down >/dev/null; hosts_down' EXIT
apply
cp "$SUTLER_HOME/store.key" "$PLAY/retired.key"
tf key rotate

# The worker that was running goes on under the new key.
plan
tf backup ../store.backup
head -n 1 "$SUTLER_HOME/store.key" >"$PLAY/current.key"
tf restore -force ../store.backup
said 'sutler dev down'
tf taint 'terraform_data.vm[0]'
quiet plan -out=../later.plan
quiet dev down
rm -r "$SUTLER_HOME"

tf restore ../store.backup
said 'key file .* is missing'
SUTLER_KEY_FILE=$PLAY/retired.key tf restore ../store.backup
said 'another key'
ls "$SUTLER_HOME" | grep store
cp "$PLAY/current.key" "$SUTLER_HOME/store.key"
tf restore ../store.backup
tf restore ../store.backup
said 'add -force'

plan
tf apply ../later.plan
said stale
echo '# nothing left' >main.tf
apply
state
show gone-0.txt gone-1.txt
"$TOOL" events -json | jq -r 'select(.type == "sutler.stack.restored") | "\(.type), sequence above 10^15: \(.data.sequence > 1e15)"'
