# A module's provider_meta reaches the cloud with the calls about its own objects, and no others.
ec2_up
recorder() { curl -s -X "$1" "$AWS_ENDPOINT_URL/moto-api/recorder/$2"; }
calls() {
  recorder GET download-recording | jq -r 'select(.headers["X-Amz-Target"] // "" | test("Parameter$"))
    | (if .body_encoded then .body | @base64d else .body end | fromjson.Name) as $name
    | "  \(.headers["X-Amz-Target"]) \($name) \(.headers["User-Agent"] | contains("example.com/pet"))"' | sort -u
  recorder POST reset-recording >/dev/null
}
recorder POST start-recording >/dev/null
apply
calls
destroy
calls
recorder POST stop-recording >/dev/null

sed -i s/user_agent/agent/ pet/versions.tf
plan
said 'versions.tf'
