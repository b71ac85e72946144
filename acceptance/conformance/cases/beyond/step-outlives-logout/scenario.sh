# Where logind kills a login's processes, steps run in a scope of the user's, who lingers meanwhile.
# The lab has no systemd: two scripts stand in for systemd-run and loginctl.
host_up 22 'SetEnv XDG_SESSION_ID=7'
cat >"$(host_disk)/bin/systemd-run" <<'END'
#!/bin/sh
[ "$1 $2 $3" = '--user --scope --quiet' ] && shift 3 && SCOPE='a scope' exec "$@"
END
cat >"$(host_disk)/bin/loginctl" <<'END'
#!/bin/sh
echo "$2 $3" >>/srv/calls.log
if [ "$2" = enable-linger ]; then touch "/var/lib/systemd/linger/$3"; else rm "/var/lib/systemd/linger/$3"; fi
END
chmod +x "$(host_disk)"/bin/{systemd-run,loginctl}
on_host 'mount -t tmpfs tmpfs /var/lib && mkdir -p /var/lib/systemd /etc/systemd/logind.conf.d &&
  mkdir -m 777 /var/lib/systemd/linger && echo "#KillUserProcesses=no" >/etc/systemd/logind.conf'
apply
on_host 'printf "[Login]\nKillUserProcesses = yes\n" >/etc/systemd/logind.conf.d/hardening.conf'
apply -var round=2
# A step that turns lingering on itself keeps it.
apply -var round=3
on_host 'cat /srv/calls.log'
