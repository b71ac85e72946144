# HTTPS and NTLM log in. An unknown certificate and a wrong password fail and taint, and no password is printed.
windows_up 5985 --auth ntlm
windows_up 5986 --https
TF_VAR_cacert=$(<"$(windows_disk 5986)/ca.pem") TF_VAR_password=lab-password apply
said certificate
said 'lab-password|not-this-one'
state
cat "$(windows_disk 5985)"/C/logins/* "$(windows_disk 5986)"/C/logins/*
