# A saved plan under TF_CLI_ARGS_apply replaces one host at a time, across blocks and a killed worker.
apply -var release=1
touch flaky
quiet plan -var release=2 -out=next.plan
TF_CLI_ARGS_apply=-parallelism=1 apply_in_background next.plan
wait_for 60 eval 'ls tried-* >/dev/null 2>&1'
crash worker
quiet dev up
touch go
finished
paste -d ' ' - - <log.txt | sort
