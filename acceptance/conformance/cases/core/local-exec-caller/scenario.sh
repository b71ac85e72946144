# A command starts in the folder as the caller's shell names it, and its interpreter is looked for
# on the caller's PATH.
mkdir real
ln -s real linked
ln -s work ../through-a-link
cd ../through-a-link
apply
show log.txt
