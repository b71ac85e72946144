# What a worker cannot hold is refused. A run that exhausts it all the same fails, and no other does.
up() { JDK_JAVA_OPTIONS=-Xmx512m quiet dev up; }
in_stack() { (cd "$1" && SUTLER_STACK=$SUTLER_STACK-$1 && "${@:2}"); }
quiet dev down
up
apply -detach
wait_for 90 test -e log.txt

worker=$(local_stack .worker.pid)
in_stack large apply
said 'limit of 32 MiB for its state'
yes | head -c 40M >answer/large.txt
in_stack answer apply
said 'answer of the provider .* limit of 64 MiB'
[[ $(local_stack .worker.pid) == "$worker" ]] && echo "the worker lives"

# As a service manager would, this starts the worker again whenever it has gone.
(last=$PLAY/greedy.log && in_stack greedy apply && said 'ran out of memory [23] times' && touch ended) &
for _ in 1 2 3 4 5; do
  wait_for 40 eval "[[ -e ended ]] || ! kill -0 $worker"
  [[ -e ended ]] && break
  up
  worker=$(local_stack .worker.pid)
done
[[ -e ended ]] || { tail -n 5 "$PLAY/greedy.log" "$SUTLER_HOME/logs/worker.log"; exit; }

touch go
tf attach
show log.txt
state
quiet dev down
