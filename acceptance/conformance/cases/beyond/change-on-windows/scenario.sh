# Over WinRM: a saved plan goes stale with its folder, and a failed rerun goes on from the failed step.
windows_up
home=$(windows_disk)/C/Users/Administrator
mkdir site
echo one >site/index.html
apply
echo two >site/index.html
plan
said 'runs because its source changed'
echo three >site/index.html
quiet apply "$PLAY/saved.plan"
said 'plan is stale'
touch "$home/broken"
apply
state
rm "$home/broken"
apply
said 'Step 2'
plan
cat "$home/site/index.html"
tr -d '\r' <"$home/log.txt"
