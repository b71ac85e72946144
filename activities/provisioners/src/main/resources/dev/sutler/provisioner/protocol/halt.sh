# Ends an attempt's processes, and keeps it from starting. The runner claims before it looks for a
# verdict and this decides before it looks for a claim, so one of them always sees the other.

remains() {
  if [ -e /proc/self/stat ]; then [ -n "$(members)" ]; else kill -0 "-$session" 2>/dev/null; fi
}

# Waits for the processes to go, for about so many seconds.
await_end() {
  deadline=$(($(date +%s) + $1))
  while remains; do
    [ "$(date +%s)" -le "$deadline" ] || return 1
    sleep 0.05 2>/dev/null || sleep 1
  done
}

# halt VERDICT: succeeds if the attempt is known to be over.
halt() {
  decide "$1"
  read_verdict
  case $verdict in
    exit* | skipped | failed*) return 0 ;;
  esac
  read_claim
  if [ -z "$pid" ]; then
    ! undecided
    return
  fi
  [ "$boot" = "$started_on" ] || return 0
  inspect "$pid"
  [ -z "$since" ] || [ "$since" = "$born" ] || return 0
  signal TERM
  [ "$session" != none ] || return 1
  await_end 3 && return
  signal KILL
  await_end 1
}
