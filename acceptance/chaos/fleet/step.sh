# A step that notes its beginning and its end in the ledger, and ends once it is given its permit.
# usage: step.sh RELEASE BLOCK KEY STEP
step=$1.$2.$3.$4
attempt=$step.$(($(grep -cF "begin $step." /srv/fleet-ledger) + 1))

echo "begin $attempt" >>/srv/fleet-ledger
until [ -e "${0%/*}/../permits/$attempt" ]; do sleep 0.1; done

# In each release but the first, app 1 fails both its checks, app 2 its first check, and app 3 its restart.
case $attempt in
  0.*) outcome=succeeded ;;
  *.app.1.check.[12] | *.app.2.check.1 | *.app.3.restart.1) outcome=failed ;;
  *) outcome=succeeded ;;
esac
echo "$outcome $attempt" >>/srv/fleet-ledger
[ $outcome = succeeded ]
