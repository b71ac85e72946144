export PACKER_CONFIG_DIR=$scratch PACKER_CACHE_DIR=$scratch/cache

readme 1
first=$(sutler output -raw image_id)
in_order "$said" "Build 'null.web' finished" 'serving 1.0.0'
same "$(tar -xOf "$folder/generated/$first.tar" app/release)" 1.0.0
sutler plan -detailed-exitcode

readme 2
second=$(sutler output -raw image_id)
same "$(jq -r '.builds[].custom_data.image_id' "$folder/generated/manifest.json" | uniq | xargs)" "$first $second"
in_order "$said" 'serving 1.1.0' 'sutler_sandbox.web: Ready' 'draining 1.0.0' 'sutler_sandbox.web.*Destr'

readme 3
in_order "$said" 'draining 1.1.0'
