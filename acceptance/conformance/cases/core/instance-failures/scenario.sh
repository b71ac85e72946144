apply
apply -var round=2
state
plan -var round=2 -var forbidden=0
outputs
destroy -var round=2
state
outputs
