# HTTPS and NTLM log in. An unknown certificate and a wrong password fail and taint, and no password is printed.
# Two applies, because in a Terraform run that also uses NTLM, Basic logins fail.
windows_up 5985 --auth ntlm
windows_up 5986 --https
export TF_VAR_cacert=$(<"$(windows_disk 5986)/ca.pem") TF_VAR_password=lab-password
apply -var use_ntlm=false
said certificate
said 'lab-password|not-this-one'
state
cat "$(windows_disk 5986)"/C/logins/*
apply -var use_ntlm=true
said 'lab-password|not-this-one'
state
cat "$(windows_disk 5985)"/C/logins/*
