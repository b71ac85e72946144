# Hosts and bastions are reached through Tinyproxy and MicroSocks, and not without the proxy's password.
host_up
head -c 5000000 /dev/urandom >data.bin
printf '%s\n' 'Port 3128' 'Listen 127.0.0.1' 'BasicAuth deploy p4ss-word' >tinyproxy.conf
tinyproxy -d -c tinyproxy.conf >/dev/null 2>&1 &
http=$!
microsocks -i 127.0.0.1 -p 1080 -u deploy -P p4ss-word >/dev/null 2>&1 &
socks=$!
wait_for 10 listening 3128
wait_for 10 listening 1080
TF_VAR_password=not-this-one apply
said 'login refused by the proxy 127.0.0.1:3128.*proxy_user_password'
said 'login refused by the proxy 127.0.0.1:1080.*proxy_user_password'
said not-this-one
echo "logins: $(grep -c Accepted "$(host_disk)/srv/sshd.log")"
apply
kill $http $socks
on_host 'sort /home/ubuntu/log.txt'
