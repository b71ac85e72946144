# Servers with only DSA and hmac-sha1-96, with only a certificate, and with two prompts for the password.
ssh-keygen -q -t dsa -m PEM -N '' -f dsa
for key in ca host; do ssh-keygen -q -t ed25519 -N '' -f $key; done
ssh-keygen -q -s ca -h -I vm -n elsewhere.test host.pub
host_up 2201 "HostKey $PWD/dsa" 'HostKeyAlgorithms ssh-dss' 'PubkeyAcceptedAlgorithms ssh-dss' \
  'Ciphers aes128-ctr' 'MACs hmac-sha1-96'
cat dsa.pub >>"$(host_disk 2201)/home/ubuntu/.ssh/authorized_keys"
host_up 2202 "HostKey $PWD/host" "HostCertificate $PWD/host-cert.pub" 'HostKeyAlgorithms ssh-ed25519-cert-v01@openssh.com'
HOST_PAM=1 host_up 2203 'KbdInteractiveAuthentication yes' 'PasswordAuthentication no'
on_host "sed -i -e '1i auth required pam_exec.so expose_authtok /bin/true' \
  -e '1i auth optional pam_userdb.so db=/nonexistent' /etc/pam.d/sshd" 2203
apply
for port in 2201 2202 2203; do cat "$(host_disk $port)/home/ubuntu/log.txt"; done
