# The process that runs one attempt. It is given $at, $mark, $limit (seconds, or empty), $split (set
# if standard error has a log of its own), a function job, which leaves its verdict in $result, and $mode:
#   plain     it keeps the output itself
#   awaiting  the same, and the step lasts until its background children have closed the output
#   attached  the output goes to the terminal of an SSH session
# $held is set, to the umask, under a terminal's holder, which has made the claim and keeps the output.
# Descriptor 9 leads to whoever started it, who may be long gone.

# On an SSH session's terminal, it is sudo or the login's shell that leads the session.
find_session() {
  read -r fields </proc/$$/stat || fields=") - - $(ps -o pgid= -o pgid= -p $$)"
  set -- ${fields##*) }
  own_group=$3 session=${4:-none}
}

claim() {
  pid=$$ session=${1:-$$} group=
  if [ -n "$sudo_from" ]; then find_session; else kill -0 "-$session" || session=none; fi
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

remove_script() {
  [ -z "$placed" ] || rm -f -- "$placed" "$at.placed"
  placed=
}

# store PATH WRITER MODE: only its owner can read the script, unless there is a mode.
store() {
  remove_script
  if [ -e "$1" ] || [ -L "$1" ]; then rm -f -- "$1" || return; fi
  placed=$1 mask=${held:-$(umask)}
  printf %s "$1" >"$at.placed"
  umask 077
  set -C
  "$2" >"$1"
  stored=$?
  set +C
  umask "$mask"
  [ "$stored" = 0 ] && { [ -z "$3" ] || chmod "$3" "$1"; }
} 2>/dev/null

# script WRITER STARTER MODE TEST PATH...: runs a script from the first path where it passes the test.
script() {
  undecided || return
  writer=$1 starter=$2 script_mode=$3 fit=$4
  shift 4
  for path; do
    if store "$path" "$writer" "$script_mode" && test "$fit" "$path"; then
      perform "$starter" "$path"
      return
    fi
  done
  result="failed cannot write the script to $1: check the folder, its permissions and free disk space"
  return 1
}

# A holder removes the last script itself, which saves a process.
work() {
  trap : INT TERM
  result=stopped placed=
  job 9>&-
  [ -n "$held" ] || remove_script
}

conclude() {
  decide "$result" || read_verdict
  [ -z "$timer" ] || kill -s KILL "$timer" 2>/dev/null
  verdict=${verdict:-$result}
}

close_logs() {
  say "$verdict"
  [ -z "$split" ] || say "$verdict" >&2
}

work_and_close() {
  work
  conclude
  close_logs
}

work_and_note() {
  work
  printf '%s\n' "$result" >"$at.result"
}

# Output goes through a pipe: a script that opened /dev/stderr would otherwise empty its own log.
# This lasts as long as any background child holds the pipe, so the log's end is marked in it.
keep() {
  trap '' INT TERM
  cat >>"$at.$1" && return
  true >"$at.lost"
  cat >/dev/null
}

# logged FUNCTION: returns once nothing holds the function's output.
logged() {
  if [ -z "$split" ]; then
    "$1" 2>&1 | keep out
  else
    {
      trap : INT TERM
      "$1" 2>&1 >&3 3>&- | keep err 3>&- >/dev/null
    } 3>&1 | keep out
  fi 9>&-
}

await_children() {
  logged work_and_note
  read -r result <"$at.result" || result=vanished
  [ -s "$at.result" ] || [ ! -e "$at.result" ] || true >"$at.lost"
  conclude
  [ -z "$split" ] || say "$verdict" >>"$at.err"
  say "$verdict" >>"$at.out"
}

supervise() {
  trap : INT TERM
  if [ -n "$held" ]; then
    work <&4 >&3 2>&4 3>&- 4>&-
    conclude
    printf '%s\n%s\000' "$verdict" "$placed" >&9
    return
  fi
  case $mode in
    plain) logged work_and_close ;;
    awaiting) await_children ;;
    attached) work_and_close >&9 2>&9 ;;
  esac
  [ -z "$follower" ] || kill -s URG "$follower"
}

# Holds the time limit while no worker does. Its input ends when the timer does, which a script's
# own kill can bring about early; hence the look at the clock.
watch() {
  trap '' HUP INT TERM
  deadline=$(($(date +%s) + limit - 1))
  read -r _
  while undecided && [ "$(date +%s)" -lt "$deadline" ]; do sleep 1; done
  decide timeout || return
  signal TERM
  sleep 3
  signal KILL
}

run() {
  [ -z "$held" ] || exec 4>&2
  exec 9>&1 >/dev/null 2>&1
  timer= verdict=
  trap : INT TERM
  if [ -n "$held" ]; then pid=$PPID session=$PPID group=$$; else claim "$@"; fi
  if [ -z "$limit" ]; then
    supervise
  else
    {
      sleep "$limit" 3>&- 4>&- 9>&- &
      timer=$!
      exec >/dev/null
      supervise
    } | watch 3>&- 4>&- 9>&-
  fi
}
