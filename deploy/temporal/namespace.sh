#!/bin/sh
# Makes the namespace and Sutler's search attributes. Safe to run again.

register() {
  temporal operator namespace describe --namespace default >/dev/null 2>&1 ||
    temporal operator namespace create --namespace default --retention 720h || return
  for name in SutlerStack SutlerPhase SutlerActor SutlerCorrelationId; do
    temporal operator search-attribute create --namespace default --name $name --type Keyword || return
  done
}

# A server listens before it answers, and takes some seconds to learn of a new namespace.
for _ in $(seq 60); do
  register && exit
  sleep 2
done
exit 1
