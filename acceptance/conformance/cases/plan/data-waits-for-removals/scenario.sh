# A data source is read after what it depends on has lost instances, or a whole block.
# An ephemeral resource that nothing uses still has its conditions judged.
echo all > members.txt
apply
apply -var size=1
outputs
rm pool/extra.tf
plan -var size=1
plan -var size=0
said 'pool is empty'
