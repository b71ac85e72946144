#!/bin/sh
set -eu

if [ "$BROKEN" = true ]; then
  echo "the disk is full" >&2
  exit 7
fi

if [ ! -e tried-once ]; then
  touch tried-once
  echo "the package mirror did not answer" >&2
  exit 1
fi

echo "installed with: $(cat app.conf)"
