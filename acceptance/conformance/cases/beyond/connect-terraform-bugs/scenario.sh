# bastion_host_key is checked, a bad certificate is named, any of a host's keys will do (also beside a
# certificate), and inline may hold "". Each mistake fails at once, though the timeout is five minutes.
for type in rsa ecdsa ed25519; do ssh-keygen -q -t $type -N '' -f $type; done
ssh-keygen -q -t ed25519 -N '' -f ca
ssh-keygen -q -s ca -h -I vm -n elsewhere.test ecdsa.pub
host_up 22 "HostKey $PWD/rsa" "HostKey $PWD/ecdsa" "HostKey $PWD/ed25519" "HostCertificate $PWD/ecdsa-cert.pub"
host_up 2222
cp "$(host_disk 2222)/host_key.pub" bastion.pub
logins() { echo "logins at the bastion: $(grep -c Accepted "$(host_disk 2222)/srv/sshd.log")"; }
apply -var bastion_key=ca.pub
said 'at the bastion: the host key is wrong.*bastion_host_key'
logins
TF_VAR_certificate=$(cat ca.pub) apply
said 'certificate is a plain public key'
TF_VAR_certificate=nonsense apply
said 'certificate cannot be read'
apply
logins
on_host 'sort /home/ubuntu/log.txt'
# A certificate that cannot be checked is not believed, though the same host's own key is.
host_down 2222
ssh-keygen -q -s ca -h -I bastion -n 127.0.0.2 rsa.pub
host_up 2222 "HostKey $PWD/rsa" "HostCertificate $PWD/rsa-cert.pub" "KexAlgorithms diffie-hellman-group-exchange-sha256"
apply -var bastion_key=ca.pub
said 'certificate cannot be checked'
apply -var bastion_key=rsa.pub
