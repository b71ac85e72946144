changes=http://127.0.0.1:8702/changes
readme 1 &
wait_for 60 listening 8702

readme 2 &
apply=$!
wait_for 200 grep -q 'attempt 2 of 120' "$scratch/2.out"
same "$(sutler state list)" terraform_data.change
readme 3
wait "$apply"
host() { sutler show -json | jq -r '.values.root_module.resources[] | select(.name == "web").values | "\(.host):\(.port)"'; }
approved=$(host)

# A release that is rejected leaves the host alone.
sutler apply -var release=2.0.0 >"$scratch/rejected.out" 2>&1 &
apply=$!
wait_for 200 grep -q 'Step 2' "$scratch/rejected.out"
curl -fsS -X PUT --json '"rejected"' "$changes/$(curl -fsS "$changes" | jq -r 'keys_unsorted | last')/decision"
wait "$apply" && status=0 || status=$?
cat "$scratch/rejected.out"
same "$status" 1
in_order "$scratch/rejected.out" 'Step 3 .local-exec. failed'
same "$(host)" "$approved"

readme 4
same "$(head -n 1 "$said" | jq -r '.[] | "\(.summary): \(.decision), \(.result.host)"')" "Deploy web 1.0.0: approved, $approved
Deploy web 2.0.0: rejected, null"
