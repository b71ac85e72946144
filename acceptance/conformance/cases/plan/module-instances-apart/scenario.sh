# What happens in one instance of a module defers no read, and destroys nothing, in another.
apply
plan -var 'names=["a","b"]'
apply -var 'names=["a","b"]'
plan -destroy -var 'names=["a","b"]' '-target=module.part["a"].local_file.settings'
tf taint 'module.part["a"].data.local_file.settings'
