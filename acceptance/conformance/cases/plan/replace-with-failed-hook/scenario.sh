# One instance that cannot be destroyed is kept, and its siblings are still replaced.
apply
apply -var release=2
sort log.txt
state
plan -var release=2
