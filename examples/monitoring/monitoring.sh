#!/bin/sh
# Adds or removes the target at $URL.   usage: monitoring.sh register|deregister
set -eu

# The token goes through a pipe, as other users can read a command line.
call() {
  printf 'Authorization: Bearer %s\n' "$TOKEN" | curl -sS --max-time 10 -H @- "$@" "$URL"
}

case $1 in
  register)
    call --fail -X PUT -H 'Content-Type: application/json' --data-raw "$TARGET"
    ;;
  deregister)
    status=$(call -X DELETE -o /dev/null -w '%{http_code}')
    echo "Monitoring answered $status."
    # A target that is gone already is no failure.
    case $status in 2?? | 404) ;; *) exit 1 ;; esac
    ;;
  *)
    echo "usage: $0 register|deregister" >&2
    exit 2
    ;;
esac
