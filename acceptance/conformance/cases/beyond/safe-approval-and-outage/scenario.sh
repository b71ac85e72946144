# A run that waits for approval keeps no plugin. One that is taken over while its source and its
# providers cannot be had waits for them, and taints nothing.
quiet dev down
git -C repository init -q && git -C repository add . &&
  git -C repository -c user.name=lab -c user.email=lab@example.com commit -qm lab
settings=$SUTLER_HOME/settings.env
mkdir -p "$SUTLER_HOME" && echo "SUTLER_GIT_PREFIXES=file://$PWD/" >>"$settings"
export TF_CLI_CONFIG_FILE=$PLAY/terraformrc lab_configuration=$TF_CLI_CONFIG_FILE
cp "$lab_configuration" "$TF_CLI_CONFIG_FILE"
quiet dev up
request=$(jq -nc --arg s "$SUTLER_STACK" --arg at "$PWD" \
  '{stack: $s, source: {git: "file://\($at)/repository"}, variables: {folder: $at}, approval: "always"}')
workflow Apply run "$request" >result.json &
running=$!
logged() { "$TOOL" logs 2>&1 | grep -q "$1"; }
plugins() { pgrep -P "$(local_stack .worker.pid)" -f terraform-provider; }

wait_for 90 eval 'all_events | grep -q approval_requested'
wait_for 20 eval '! plugins' && echo "no plugin waits"
tf approve
wait_for 90 test -e log.txt
plugins >/dev/null && echo "a plugin applies"

# The next worker has neither the stack's folder nor the provider.
crash worker
rm -rf "$SUTLER_HOME/work/$SUTLER_STACK" "$SUTLER_HOME/cache"
mv repository away
mkdir empty
echo "provider_installation { filesystem_mirror { path = \"$PWD/empty\" } }" >"$TF_CLI_CONFIG_FILE"
quiet dev up
wait_for 30 logged "Waiting for the run's source" && echo "waits for the source"
mv away repository
wait_for 30 logged "Waiting for the run's providers" && echo "waits for the providers"
cp "$lab_configuration" "$TF_CLI_CONFIG_FILE"
touch go
wait_for 60 eval "! kill -0 $running" || { "$TOOL" logs; tail -n 20 "$SUTLER_HOME/logs/worker.log"; exit; }
jq -c '[.status, .result.added]' result.json
show log.txt
state
sed -i /SUTLER_GIT_PREFIXES/d "$settings"
quiet dev down
