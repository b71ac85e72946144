# WinRM goes through the proxy that the environment names.
windows_up 5986 --https
printf 'Port 3129\nListen 127.0.0.1\nBasicAuth user secret\nLogFile "%s/proxy.log"\n' "$PWD" >proxy.conf
tinyproxy -d -c proxy.conf &
proxy=$!
wait_for 10 listening 3129
HTTPS_PROXY=http://user:secret@127.0.0.1:3129 apply
kill $proxy
grep -aom1 'CONNECT 0.0.0.0:5986' proxy.log
