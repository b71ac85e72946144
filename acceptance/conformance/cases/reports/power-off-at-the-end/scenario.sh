# The last remote step powers the host off. Its home holds nothing of the tool's, and its disk no secret.
host_up
TF_VAR_disk=$(host_disk) apply
ls -A "$(host_disk)/home/root" | sed 's/sutler-.*/sutler-ID/'
state
echo "files that hold the token: $(grep -rl made-up-token "$(host_disk)"/{home,var-tmp} | wc -l)"
