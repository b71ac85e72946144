export TF_VAR_ami=ami-123456 TF_VAR_allowed_cidr=127.0.0.0/8
host_up
# The host's sudo and apt-get are stand-ins, and so is the server that nginx would be.
on_host 'install -d -o ubuntu /etc/nginx/sites-available'
python3 "$here/api.py" web 80 2>"$scratch/web.log" &
wait_for 60 listening 80

readme 1
same "$(<"$(host_disk)/srv/calls.log")" 'cloud-init status --wait
apt-get update
apt-get install -y nginx
systemctl restart nginx'
cmp "$folder/site.conf" "$(host_disk)/etc/nginx/sites-available/default"
in_order "$said" 'error: 503' 'attempt 2 of 10' 'error: 503' 'attempt 3 of 10' 'aws_instance.web: Ready'
# The last is the README's own curl.
same "$(grep -oP 'GET /healthz \S+ \K\d+' "$scratch/web.log" | xargs)" '503 503 200 200'

readme 2
same "$(ec2 '[i["State"]["Name"] for r in ec2.describe_instances()["Reservations"] for i in r["Instances"] if i.get("KeyName")]')" \
  "['terminated']"
