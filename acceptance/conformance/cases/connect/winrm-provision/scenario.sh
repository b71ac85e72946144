# Files, folders, scripts, a failure and a destroy hook, over WinRM with its defaults.
windows_up
app=$(windows_disk)/C/app
for _ in {1..40}; do printf "$(printf '\\x%02x' {0..255})"; done >bytes.bin
apply
said 'answer 42'
said 'cannot find the file'
said '(status:?|code) 23'
state
destroy
state
cmp bytes.bin "$app/bytes.bin" && echo "the binary file is the same"
(cd "$app" && find . -type f | LC_ALL=C sort && cat 'my notes.txt' && cat -A log.txt)
