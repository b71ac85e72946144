#!/bin/sh
# Prints the cluster's join token, as `kubeadm token create` or `docker swarm join-token -q worker` would.
set -eu
umask 077

[ -s "$TOKEN_FILE" ] || od -An -N16 -tx1 /dev/urandom | tr -d ' ' >"$TOKEN_FILE"
cat "$TOKEN_FILE"
