readme 1
# In place of the virtual environment, as nothing can be installed here.
PATH=$LAB_TOOLS/bin:$PATH
skip_readme 2

readme 3
in_order "$said" 'needs: size' 'Planned: create terraform_data.disk' 'formatted 20 GB' 'ordered by portal: succeeded' '^size = 20'
in_order "$said" '^passphrase = .sensitive value.'
nowhere open-sesame "$said"
same "$(curl -fsS -H "Authorization: Bearer $PORTAL_TOKEN" "$url/v1/runs/disk-1001" | jq -r .decision.actor)" reviewer

order() { ! SUTLER_URL=$url python3 "$folder/order.py" "$@" >"$scratch/order.out" 2>&1; }
order disk-1002 500
in_order "$scratch/order.out" 'ordered by portal: rejected'
order disk-1001 30
in_order "$scratch/order.out" 'Sutler answered 409'

readme 4
# For the checks that every example gets.
sutler() { SUTLER_STACK=disk-1001 ./sutler -chdir="$folder/disk" "$@"; }
