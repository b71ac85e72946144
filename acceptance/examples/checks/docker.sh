docker_up
# In place of the README's first block, as nothing can be pulled here.
docker import -c 'ENV PATH=/usr/sbin:/usr/bin' "$DOCKER_ROOT" sutler-example-sshd
skip_readme 1
# The lab's mirror has every provider under hashicorp/.
sed -i 's#kreuzwerker/#hashicorp/#' "$folder/main.tf"

readme 2
same "$(tail -n 1 "$said")" 'Hello from Sutler'
sutler plan -detailed-exitcode

readme 3
in_order "$said" 'remote-exec.: draining: Hello from Sutler'
same "$(docker ps -aq)" ''
