#!/bin/sh
# Stands where `kubeadm join` or `docker swarm join` would.
set -eu
umask 077

printf 'server = %s\ntoken = %s\n' "$SERVER" "$TOKEN" >agent.conf
# Sutler masks the token, even when a tool is as careless as this.
echo "joined $SERVER with $TOKEN"
