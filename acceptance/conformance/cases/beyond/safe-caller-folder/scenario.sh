# path.cwd is where the command was given, as the shell names it. Terraform prints the same.
mkdir -p outer/real
mv main.tf outer/real
ln -s real outer/link
echo outside >outer/note
echo inside >outer/real/note
paths() {
  "$TOOL" "$@" apply -auto-approve >>"$PLAY/all.log" 2>&1
  "$TOOL" "$@" output -raw paths
  echo
}
(cd outer && paths -chdir=real && paths -chdir=link)
(cd outer/link && paths && paths -chdir=.)
