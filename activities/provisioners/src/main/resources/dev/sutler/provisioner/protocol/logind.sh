# Where systemd-logind kills a login's processes at logout, an attempt runs in a scope of the user's
# own service manager, which outlasts the last login only while the user lingers. In $visit:
#   scoped    present if its attempts run so
#   lingers   present if this target is to end the lingering, and as old as that

# Starts no process. A comment in logind.conf shows the default that systemd was built with.
logout_kills() {
  [ -n "$XDG_SESSION_ID$sudo_from" ] || return
  logged_in=${sudo_from:-$LOGNAME} kills= built= only= spared=root
  for settings in /usr/lib/systemd/logind.conf /etc/systemd/logind.conf \
    /usr/lib/systemd/logind.conf.d/*.conf /usr/local/lib/systemd/logind.conf.d/*.conf \
    /run/systemd/logind.conf.d/*.conf /etc/systemd/logind.conf.d/*.conf; do
    [ -r "$settings" ] || continue
    while IFS='= 	' read -r setting value || [ -n "$setting" ]; do
      case $setting in
        '#KillUserProcesses') built=$value ;;
        KillUserProcesses) kills=$value ;;
        KillOnlyUsers) only=${value:+$only $value} ;;
        KillExcludeUsers) spared=$value ;;
      esac
    done <"$settings"
  done
  case " $spared " in *" $logged_in "*) return 1 ;; esac
  case "$only " in
    *" $logged_in "*) return 0 ;;
    ' ') ;;
    *) return 1 ;;
  esac
  case ${kills:-$built} in
    [1YyTt]* | [Oo][Nn]*) ;;
    *) return 1 ;;
  esac
}

# Sets $scope to the words that start a command where a logout spares it, if it needs any.
choose_scope() {
  scope=
  logout_kills || return
  if [ -n "$sudo_from" ]; then
    # Root's scope is the system's, which needs no lingering.
    set -- systemd-run --no-ask-password --scope --quiet
    "$@" true && scope=$*
    return
  fi
  systemd-run --user --scope --quiet true || return
  scope='systemd-run --user --scope --quiet'
  true >"$visit/scoped"
  [ -e "/var/lib/systemd/linger/$LOGNAME" ] ||
    { loginctl --no-ask-password enable-linger "$LOGNAME" && true >"$visit/lingers"; }
} >/dev/null 2>&1 </dev/null

# Lingering stays if a step has asked for it since, and passes to another target that still needs it.
end_lingering() {
  [ -e "$visit/scoped" ] && rm "$visit/scoped" && [ -e "$visit/lingers" ] || return
  # Some shells' -nt compares whole seconds.
  [ -z "$(find "/var/lib/systemd/linger/$LOGNAME" -newer "$visit/lingers")" ] || return
  for other in "${visit%/*}"/.sutler-*; do
    [ "$other" != "$visit" ] && ours "$other" && [ -e "$other/scoped" ] &&
      mv "$visit/lingers" "$other/" && [ -e "$other/scoped" ] && return
  done
  loginctl --no-ask-password disable-linger "$LOGNAME"
} >/dev/null 2>&1 </dev/null
