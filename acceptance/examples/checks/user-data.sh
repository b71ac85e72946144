export TF_VAR_ami=ami-123456

readme 1
id=$(sutler output -raw id)
ec2 "base64.b64decode(ec2.describe_instance_attribute(InstanceId='$id', Attribute='userData')['UserData']['Value']).decode()" \
  >"$scratch/user-data"
same "$(head -n 1 "$scratch/user-data")" '#cloud-config'
in_order "$scratch/user-data" packages nginx write_files 'Hello from cloud-init'
nowhere 'Step 1' "$said"

readme 2
in_order "$said" '[+]/-' 'Hello again' '1 to add, 0 to change, 1 to destroy'
same "$(ec2 "ec2.describe_instances(InstanceIds=['$id'])['Reservations'][0]['Instances'][0]['State']['Name']")" terminated
