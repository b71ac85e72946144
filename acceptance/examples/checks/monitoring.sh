readme 1 &
wait_for 60 listening 8701

readme 2
in_order "$said" 'error: 503' 'attempt 2 of 5' 'registration: Ready'
address=$(sutler show -json | jq -r '.values.root_module.resources[] | select(.name == "web").values | "\(.host):\(.port)"')
same "$(tail -n 1 "$said" | jq -c '[.[]]')" "[{\"address\":\"$address\",\"job\":\"web\"}]"

readme 3
in_order "$said" 'Monitoring answered 204' 'sutler_sandbox.web: Destroying'
same "$(tail -n 1 "$said")" '{}'
nowhere example-token "$scratch"/*.out
