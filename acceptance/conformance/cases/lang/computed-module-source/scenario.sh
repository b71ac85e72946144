# A module's source from const variables and locals, and provider functions in templates.
plan
tf init -var colour=green
tf validate -var colour=green
tf plan -input=false -out=saved.plan -var colour=green
tf apply -input=false saved.plan
outputs
echo module.relay.colour | "$TOOL" console -var colour=green
destroy -var colour=green
show log
