# The digits of numbers in outputs and in the state, and of what is computed from a resource's.
numbers() { tr -d ' ' | grep -Eo '"value":[-0-9][^,}]*'; }
apply
"$TOOL" output
"$TOOL" output -json | numbers
"$TOOL" state pull | numbers
