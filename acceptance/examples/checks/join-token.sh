readme 1
in_order "$said" 'joined .* with .sensitive value.' 'joined .* with .sensitive value.'
token=$(<"$(sutler output -raw server_home)/cluster.token")
same "${#token}" 32

readme 2
mapfile -t homes < <(sutler output -json agent_homes | jq -r '.[]')
same "$(sed -n 's/^token = //p' "${homes[@]/%//agent.conf}" | xargs)" "$token $token $token"

readme 3
has_all_events() { sutler events -json >"$scratch/events.out" && (($(grep -c sutler.run.completed "$scratch/events.out") == 3)); }
wait_for 100 has_all_events
# What was printed, the events, and the stack's own files: its logs, Temporal's histories and Kafka's topics.
# Other examples' files come and go meanwhile.
nowhere "$token" "$scratch"/*.out
same "$(grep -rlasF -D skip -e "$token" "$SUTLER_HOME" || true)" ''
