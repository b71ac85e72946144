# The detached process of one attempt. It is given $at, $mark, $limit (seconds, or empty), $mode
# (merged, split or terminal) and a function job, which leaves its verdict in $result.
# Descriptor 9 leads to whoever started it, who may be long gone.

claim() {
  pid=$$ session=${1:-$$}
  kill -0 "-$session" || session=none
  inspect $$
  set -C
  if ! command exec 8>"$at.claim"; then
    [ -e "$at.claim" ] || echo refused >&9
    exit
  fi
  set +C
  echo "$pid $session $since" >&8 || {
    echo refused >&9
    exit
  }
  exec 8>&-
}

# perform COMMAND...: runs one command of the job, and succeeds if the job should go on.
perform() {
  undecided || return
  ("$@")
  result="exit $?"
  [ "$result" = "exit 0" ]
}

# guard COMMAND...: succeeds if the step is to be skipped.
guard() { perform "$@" >&2 && result=skipped; }

# script PATH WRITER STARTER: stores a script, runs it, and removes it if it is outside the visit.
script() {
  undecided || return
  case $1 in
    "$at".*) ;;
    *) printf %s "$1" >"$at.placed" && rm -f -- "$1" ;;
  esac
  if (umask 077 && set -C && "$2" >"$1" && exec chmod 700 "$1"); then
    perform "$3" "$1"
  else
    result="failed cannot write the script to $1: check the folder, its permissions and free disk space"
  fi
  if [ -s "$at.placed" ]; then
    rm -f -- "$1" "$at.placed"
  fi
  [ "$result" = "exit 0" ]
}

supervise() {
  trap : INT TERM
  result=stopped
  job 9>&-
  decide "$result" || read_verdict
  [ -z "$timer" ] || kill -s KILL "$timer" 2>/dev/null
  say "${verdict:-$result}"
  [ "$mode" != split ] || say "${verdict:-$result}" >&2
}

# Output goes through a pipe: a script that opened /dev/stderr would otherwise empty its own log.
# This lasts as long as any background child holds the pipe, so the log's end is marked in it.
keep() {
  trap '' INT TERM
  cat >>"$at.$1" && return
  true >"$at.lost"
  cat >/dev/null
}

logged() {
  trap : INT TERM
  case $mode in
    merged) supervise 2>&1 | keep out ;;
    split) {
      trap : INT TERM
      supervise 2>&1 >&3 3>&- | keep err 3>&- >/dev/null
    } 3>&1 | keep out ;;
    terminal) supervise >&9 2>&9 ;;
  esac
  [ "$mode" = terminal ] || echo >&9
}

# Holds the time limit while no worker does. Its input ends when the timer does, which a script's
# own kill can bring about early; hence the look at the clock.
watch() {
  trap '' INT TERM
  deadline=$(($(date +%s) + limit - 1))
  read -r _
  while undecided && [ "$(date +%s)" -lt "$deadline" ]; do sleep 1; done
  decide timeout || return
  signal TERM
  sleep 3
  signal KILL
}

run() {
  exec 9>&1 >/dev/null 2>&1
  timer= verdict=
  trap : INT TERM
  claim "$@"
  if [ -z "$limit" ]; then
    logged
  else
    {
      sleep "$limit" 9>&- &
      timer=$!
      exec >/dev/null
      logged
    } | watch 9>&-
  fi
}
