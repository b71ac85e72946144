apply
state
outputs
apply -var round=2
plan -var round=2
outputs
