apply
show log members
