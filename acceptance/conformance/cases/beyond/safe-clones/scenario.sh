# A clone never makes a folder's resources again: it is asked, or its backend block names the stack.
name=$SUTLER_STACK
unset SUTLER_STACK
commit() { git -C site add . && git -C site -c user.name=lab -c user.email=lab@example.com commit -qm "$name"; }
(cd site && quiet init -stack="$name" && apply)

echo '-- only a name, as 0.1.0 marks a folder'
rm site/.sutler/folder.json
mkdir apart && cp -a site apart/copy
(cd apart/copy && destroy; said 'looks like a copy')
(cd site && plan)

echo '-- applied before it came under git'
git init -q site && commit && git clone -q site first
(cd first && apply; said 'another checkout' && tf apply ../../saved.plan)
(cd apart/copy && quiet init -new-stack && tf apply ../../../saved.plan; said 'made for the stack')

echo '-- named by its backend block'
printf 'terraform {\n  backend "sutler" { stack = "%s" }\n}\n' "$name" >site/backend.tf
commit && git clone -q site second
(cd second && apply && state)
show log.txt
