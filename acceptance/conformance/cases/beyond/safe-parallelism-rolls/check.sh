#!/bin/sh
# While `flaky` exists, each host fails once, and then waits for `go`.
test -e flaky || exit 0
test -e "tried-$1" || { touch "tried-$1"; exit 1; }
until test -e go; do sleep 0.05; done
echo "up $1" >>log.txt
