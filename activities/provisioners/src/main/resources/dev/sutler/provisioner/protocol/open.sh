# Makes a target's folder in the first of the given places that can be written to.

# Lists when each file that a login depends on was last changed, after the time now. The login
# shell's own files are not among them, since each step has a session of its own.
describe_login() {
  say login
  stat -L -c '%.6Z %i %s %n' /proc/self /etc/passwd /etc/group /etc/nsswitch.conf /etc/login.defs \
    /etc/environment /etc/default/locale /etc/locale.conf /etc/sysconfig/i18n "$HOME/.pam_environment" \
    /etc/security/* /etc/security/*.d/* /etc/pam.d/* /etc/selinux/*/seusers /etc/userdb/* /run/userdb/* \
    /etc/ssh/sshd_config /etc/ssh/sshd_config.d/* /run/sshd.pid /run/dropbear.pid
  if has_directory; then
    id -G "${sudo_from:-${LOGNAME:-$USER}}"
    getent passwd "${sudo_from:-${LOGNAME:-$USER}}"
  fi
} 2>/dev/null

# Whether users or groups may come from somewhere other than files, such as LDAP.
has_directory() {
  while read -r database sources; do
    case $database in
      passwd: | group: | initgroups:)
        for source in ${sources%%#*}; do
          case $source in
            files | compat | systemd | *=*) ;;
            *) return 0 ;;
          esac
        done
        ;;
    esac
  done </etc/nsswitch.conf
  return 1
}

# An attempt starts only beside this file. Where it is missing, claims may be missing too.
furnish() { [ -s "$visit/opened" ] || echo "$boot" >"$visit/opened"; }

make_visit() {
  find_visit "$@" && furnish && return
  for visit; do
    mkdir -m 700 "$visit"
    ours "$visit" || continue
    furnish && return
    rm -rf "$visit"
  done
  return 1
}

open_visit() {
  if make_visit "$@"; then
    describe_login
    say opened "$boot"
  else
    say failed
  fi
}
