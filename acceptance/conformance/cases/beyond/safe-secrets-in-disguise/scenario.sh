# Encoded, derived or copied, a secret is shown nowhere, and is left nowhere after a time-out, a
# crash and a cancellation. What a command prints cannot drive the terminal.
host_up
umask 000
export TF_VAR_token="tokenword it's \"ä\" tailword" TF_VAR_brief=briefword-1
quiet dev up
apply
said 'timed out'
for command in output show status logs plan 'state show terraform_data.copy'; do quiet $command; done
touch last
apply -detach
wait_for 90 test -e started
crash worker
quiet dev up
tf cancel
quiet attach
events 2 >/dev/null
encoded=$(printf '%50s%s' '' "$TF_VAR_token" | base64 | tail -n 1 | cut -c1-12)
leaks() { echo "$1: $(grep -aciF -e tokenword -e tailword -e briefword -e "$encoded" -e '74 6f 6b 65 6e')"; }
leaks terminal <"$PLAY/all.log"
all_events | leaks events
all_events | jq -r '.data.user // empty'
histories | leaks history
find "$SUTLER_HOME" -type f -print0 | xargs -0 cat | leaks disk
on_host 'find /home /tmp /var/tmp -type f -exec cat {} +' | leaks host
{ cat local-arguments.txt; on_host 'cat /home/ubuntu/arguments.txt'; } >arguments.txt
echo "listings: $(grep -c '^ps -eww' arguments.txt)"
leaks arguments <arguments.txt
for command in 'output -json' 'show -json' 'state pull' 'status -json' 'events -json' 'inventory -json'; do quiet $command; done
echo "controls: $(LC_ALL=C grep -acF -e $'\e' -e $'\a' -e $'\xc2\x9b' -e $'\xe2\x80\xae' "$PLAY/all.log")"
echo "home: $(stat -c %a "$SUTLER_HOME")"
