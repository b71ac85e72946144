# When time runs out, the error says how far the connection came, at which hop, and what to check.
host_up
host_up 2222 'AllowTcpForwarding no'
"$LAB_TOOLS/bin/python" -c 'import socket, time; mute = socket.create_server(("127.0.0.1", 2201)); time.sleep(600)' &
mute=$!
wait_for 10 listening 2201
nft "table ip waiting { chain out { type filter hook output priority 0; ip daddr 127.0.0.9 reject with icmp host-unreachable; }; }"
apply
nft delete table ip waiting
kill $mute
sed -n 's/^terraform_data.vm\["\(.*\)"\]: Step 1 (remote-exec) failed: \(gave up .* of 1s: \)\?/\1: /p' "$last" | LC_ALL=C sort -u
