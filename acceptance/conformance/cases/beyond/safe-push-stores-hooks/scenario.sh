# Blocks deleted after a push or an import, and before any apply, still have their hooks run.
# A push that was given no variables leaves their values to the first run.
tf state push old.json
said 'warning.*terraform_data.web'
tf import -var site=east terraform_data.db db-1
rm hosts.tf
apply -var team=blue -var site=west
state
show log.txt db.txt
