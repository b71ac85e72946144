# Terraform's hosts are in the inventory after a push, or else after an apply that changes nothing.
# A failure on one of them is one chat message, and so is a state rm.
hosts() {
  "$TOOL" inventory --list -stack="$SUTLER_STACK" |
    jq -c '[._meta.hostvars[] | [.sutler_address, .ansible_host, .ansible_port, .ansible_user]]'
}
quiet dev up
host_up 2222
terraform init >/dev/null && terraform apply -auto-approve >/dev/null
tf state push terraform.tfstate
hosts
sed -i s/127.0.0.2/127.0.0.3/ main.tf
apply
hosts
all_events | grep -Ec 'hunter2|nobody-may-know|PRIVATE KEY'

start_chat_hook 8098
wait_for 20 listening 8098
SUTLER_SLACK_GROUP=$SUTLER_STACK SUTLER_SLACK_URL=http://127.0.0.1:8098/hook "$TOOL" subscribe slack >slack.log 2>&1 & slack=$!
wait_for 60 grep -qw ready slack.log
touch "$(host_disk 2222)/home/ubuntu/full"
apply -replace=terraform_data.web
tf state rm terraform_data.db terraform_data.no_host
wait_for 60 grep -qs forgotten posts.txt
grep "$SUTLER_STACK" posts.txt | sed "s/$SUTLER_STACK/STACK/g" |
  jq -r '(.text | sub(": \\S+ edited"; ": USER edited")),
    (.. | strings | select(test("^\\*(Host|Step|Cause|End of the output|Repair)\\*")) | gsub("[*`]"; "") | sub("\n"; ": "))'
kill $slack $hook
wait 2>/dev/null
