# A local stack of its own, as it kills the worker and Temporal.
export SUTLER_HOME=$scratch/sutler
./sutler dev up &
stack=$!

# Host N has the address 127.0.1.N, and its SSH server the port 2200 + N.
batches=(1 '2 3 4' '5 6 7' '8 9 10' '11 12')
for host in {1..12}; do host_up $((2200 + host)); done
TF_VAR_private_key=$(<"$LAB_KEY")
TF_VAR_hosts=$(jq -nc '[range(1; 13) | {key: "web\("0\(.)"[-2:])", value: {address: "127.0.1.\(.)", ssh_port: (2200 + .)}}] | from_entries')
export TF_VAR_private_key TF_VAR_hosts
wait "$stack"

home() { echo "$(host_disk $((2200 + $1)))/home/ubuntu"; }
answers() { tail -n 1 "$scratch/2.out" | xargs; }
# repeat COUNT WORD
repeat() { printf "$2 %.0s" $(seq "$1") | xargs; }
await_answers() { wait_for 100 eval "[[ \$(answers) == '$*' ]]" || same "$(answers)" "$*"; }

# What the host has logged, apart from the watcher's requests.
logged() { grep -E '^[0-9.]+ ' "$(home "$1")/service.log" | cut -d ' ' -f 2- | grep -v '^GET / ' | paste -sd ,; }
# A request is logged just after its answer.
await_logged() { wait_for 20 eval "[[ \$(logged $1) == '$2' ]]" || same "$(logged "$1")" "$2"; }
uploaded() { for host in "${@:2}"; do stat -c '%i %z' "$(home "$host")/$1"; done; }

readme 1
readme 2 &
watcher=$!
await_answers "$(repeat 12 1.0.0)"
first_uploads=$(uploaded service.py {1..12})

# Each host gets half a request. Its restart stops listening and then waits for the other half. So a host that goes down
# stays down until the watcher has seen it, and a crash can be put in the middle of that step.
declare -A requests uploads
for host in {1..12}; do
  exec {request}<>"/dev/tcp/127.0.1.$host/8080"
  printf 'GET / HTTP/1.0\r\n' >&"$request"
  requests[$host]=$request
done

finish_requests() {
  for host; do
    uploads[$host]=$(uploaded app.py "$host")
    printf '\r\n' >&"${requests[$host]}"
    same "$(tail -n 1 <&"${requests[$host]}")" 1.0.0
  done
}

# await_down HOST...: these are down, those before them have the new release, and those after them the old one.
await_down() {
  local row=()
  for host in {1..12}; do
    if ((host < $1)); then row+=(1.1.0); elif ((host <= ${!#})); then row+=(down); else row+=(1.0.0); fi
  done
  await_answers "${row[@]}"
}

parts() { ./sutler dev status -json | jq '.worker.pid, .temporal.pid'; }
await_death() { for pid; do wait_for 60 eval "! kill -0 $pid"; done; }

readme 3 &
apply=$!
await_down 1
finish_requests 1

# A crash in the middle of three restarts. One ends during the outage, and two after it.
await_down 2 3 4
victims=$(parts)
readme 4
await_death $victims
finish_requests 2
await_answers 1.1.0 1.1.0 down down "$(repeat 8 1.0.0)"
readme 5
finish_requests 3 4

# A crash between two batches.
await_down 5 6 7
victims=$(parts)
finish_requests 5 6 7
wait_for 100 grep -q 'Pausing .* before batch 4 of 5' "$scratch/3.out"
kill -KILL $victims
await_death $victims
readme 5

for batch in "${batches[@]:3}"; do
  await_down $batch
  finish_requests $batch
done
wait "$apply"
in_order "$scratch/3.out" 'runs because its source changed' '^ +batch 2 of 5: .*web02.*web04' 'Completed batch 5 of 5'
await_answers "$(repeat 12 1.1.0)"

# Every row that the watcher saw: new hosts, then at most one batch in any state, then old hosts.
allowed=() before=0
for batch in "${batches[@]}"; do
  size=$(wc -w <<<"$batch")
  allowed+=(-e "(1\.1\.0 ){$before}((1\.0\.0|down |1\.1\.0) ){$size}(1\.0\.0 ){$((12 - before - size))}")
  before=$((before + size))
done
same "$(sed 's/$/ /' "$scratch/2.out" | grep -vxE "${allowed[@]}")" ''

# The hosts' own records: each step ran once, and no restart was asked for until the batch before was serving again.
released='asked to restart,serving 1.0.0,GET /healthz 200,asked to restart,stopped,serving 1.1.0,GET /healthz 200'
for host in {1..12}; do
  await_logged "$host" "$released"
  same "$(uploaded app.py "$host")" "${uploads[$host]}"
done
same "$(uploaded service.py {1..12})" "$first_uploads"
same "$(for batch in "${!batches[@]}"; do
  for host in ${batches[batch]}; do
    grep -E 'asked to restart|serving' "$(home "$host")/service.log" | tail -n 2 | sed "s/ .*/ $((batch + 1))/"
  done
done | sort -n | cut -d ' ' -f 2 | uniq | xargs)" '1 2 3 4 5'

# The bad release.
rows=$(wc -l <"$scratch/2.out")
readme 6 &
wait $! && status=0 || status=$?
same "$status" 1
await_answers 500 "$(repeat 11 1.1.0)"
rejected="$released,asked to restart,stopped,serving 1.2.0$(printf ',GET /healthz 500%.0s' {1..4})"
await_logged 1 "$rejected"
same "$(sutler status -json | jq -r '.instances[].status' | xargs)" "outdated $(repeat 11 ready)"

readme 7
await_answers "$(repeat 12 1.1.0)"
await_logged 1 "$rejected,asked to restart,stopped,serving 1.1.0,GET /healthz 200"
sutler plan -detailed-exitcode -var release=1.1.0

# Neither of the two applies touched the other 11, which answered every request.
for host in {2..12}; do
  same "$(logged "$host")" "$released"
  same "$(uploaded app.py "$host")" "${uploads[$host]}"
done
same "$(tail -n +"$rows" "$scratch/2.out" | cut -c 7- | sort -u)" "$(repeat 11 1.1.0)"

readme 8
wait "$watcher"

# As a newcomer has it, with a sandbox.
unset TF_VAR_hosts TF_VAR_private_key
export TF_VAR_sandboxes=1
readme 1
same "$(curl -fsS http://127.0.0.1:8801)" 1.0.0
readme 8
