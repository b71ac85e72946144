# The forms of a removed block with destroy-time provisioners.
host_up
apply
mv main.tf.next main.tf
mv more.tf.json.next more.tf.json
plan
apply
sort log
on_host 'ls /tmp/gone'
state
