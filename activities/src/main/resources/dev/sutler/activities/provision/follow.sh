# Starts an attempt unless it is claimed, and sends its output from the byte counts $out and $err
# (empty if there is no second log). It looks once for each line of input, so the worker sets the
# pace and the host needs no sleep, and once when the runner ends, so that no time is lost there.

launch() {
  if [ -e "$at.claim" ] || [ "$boot" != "$started_on" ]; then
    echo
  elif [ "$mode" = terminal ]; then
    if printf %s "$runner" >"$at.$$.sh"; then echo staged; else echo refused; fi
  else
    . "$visit/detach.sh"
    export SUTLER_ATTEMPT="$at"
    printf %s "$runner" | detach /bin/sh -s
  fi
} 2>/dev/null 5<&- 6<&- 7<&-

# copy NAME SKIPPED: the log on standard input keeps its offset from one look to the next.
copy() {
  say "$1"
  if [ "$2" = 0 ]; then cat; else tail -c "+$(($2 + 1))"; fi
  undecided || check_login "$at.claim"
  say pause
} 2>/dev/null

# The process is judged before its output is read: if it was gone, what is read is all there is.
look() {
  read_claim
  if [ "$boot" != "$started_on" ]; then
    if [ -e "$at.claim" ]; then found=restarted; else found=missed; fi
  elif [ -z "$pid" ]; then
    found=waiting
  elif claimant_runs; then
    found=running
  else
    found=gone
  fi
  read_verdict
  copy out "$out" <&5
  out=0
  if [ -n "$err" ]; then
    copy err "$err" <&6
    err=0
  fi
  if [ -e "$at.lost" ] && ! undecided; then found=lost; fi
  say "$found" "$verdict"
}

# A forwarded agent's socket goes with its connection. The attempt is given a link to it, which the
# next connection mends. The path of a socket has room for about 100 bytes.
link_agent() {
  [ -S "$SSH_AUTH_SOCK" ] && [ ${#at} -lt 90 ] && ln -sf "$SSH_AUTH_SOCK" "$at.agent" &&
    SSH_AUTH_SOCK=$at.agent
} 2>/dev/null

follow() {
  link_agent
  true >>"$at.out" && command exec 5<"$at.out" || quit refused
  if [ -n "$err" ]; then
    true >>"$at.err" && command exec 6<"$at.err" || quit refused
  fi
  exec 7<&0
  {
    {
      while read -r _; do echo; done <&7
      echo end
    } 2>/dev/null &
    launch
  } | while read -r word; do
    case $word in
      end) exit ;;
      refused) quit refused ;;
      staged) say staged "$at.$$.sh" ;;
      *) look ;;
    esac
  done
}
