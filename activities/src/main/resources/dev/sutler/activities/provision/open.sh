# Opens a visit in the first of the given folders that can be written to.

# Prints a function that starts a command in a session of its own and returns at once. It avoids
# "&", which would make the command ignore SIGINT and SIGQUIT for good.
detacher() {
  if setsid -f -w env -i --default-signal; then
    echo 'detach() { exec setsid -f env --default-signal "$@"; }'
  elif setsid true; then
    # The second setsid leads a group, so it has to fork.
    echo 'detach() { exec setsid setsid "$@"; }'
  elif perl -MPOSIX -e 1; then
    echo 'detach() { exec perl -MPOSIX -e "exit if fork; setsid;
      \$SIG{\$_} = q(DEFAULT) for qw(HUP INT QUIT PIPE); exec @ARGV" "$@"; }'
  else
    # An SSH server gives each command a session, which the attempt then shares with its follower.
    echo 'detach() { trap "" HUP; exec 3<&0; "$@" "$$" <&3 3<&- & }'
  fi
} 2>/dev/null </dev/null

furnish() { [ -s "$visit/detach.sh" ] || detacher >"$visit/detach.sh"; }

open_visit() {
  read_boot
  if find_visit "$@" && furnish; then
    say opened "$boot"
    return
  fi
  for visit; do
    mkdir -m 700 "$visit"
    ours "$visit" || continue
    if furnish; then
      say opened "$boot"
      return
    fi
    rm -rf "$visit"
  done
  say failed
}
