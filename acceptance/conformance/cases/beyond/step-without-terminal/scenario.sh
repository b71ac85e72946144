# A local command that fails for want of the user's terminal says so, and no other does.
TF_VAR_command='read answer < /dev/tty' apply
said 'local-exec runs in the worker and has no /dev/tty'
TF_VAR_command=false apply
said 'tty'
