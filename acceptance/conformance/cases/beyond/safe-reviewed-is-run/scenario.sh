# A script or upload that is edited after the plan makes it stale. What the run itself builds does not.
host_up
mkdir site
echo page >site/index
echo 'echo built >site/built' >build.sh
printf '#!/bin/sh\ncat site/index site/built >seen\n' >setup.sh
echo 'echo farewell >log' >farewell.sh
edit() { cp "$1" "$PLAY/before"; echo '# edited' >>"$1"; }
undo() { cp "$PLAY/before" "$1"; }
waits() { "$TOOL" runs | grep -qi awaiting; }

tf plan -out=saved
for file in setup.sh site/index; do
  edit "$file"
  tf apply saved
  said "stale: ${file%/*}, which step"
  undo "$file"
done

tf apply -detach
wait_for 90 waits
edit build.sh
tf approve
said 'stale: build.sh'
undo build.sh
state

tf apply saved
on_host 'cat ~ubuntu/seen'

{ wait_for 90 waits; edit farewell.sh; echo yes; } | tf destroy
said 'stale: farewell.sh, which destroy hook 1'
show log
destroy
show log
