# A run is ended amid two commands, a retry's pause, a wait for a host and an upload. Each way of
# ending it leaves no process, no file, no lock and a true state, also if no worker is there to hear it.
quiet dev up
host_up
slow_link 2020 22 200
home=$(host_disk)/home/ubuntu
truncate -s 4G large.bin

uploading() { [[ -n $(find "$home" -maxdepth 1 -type f -name '.sutler-*' -size +0) ]]; }
under_way() { [[ -e started && -e $home/started ]] && uploading && (($(all_events | grep -c step.retrying) > runs)); }

runs=0
for way in cancel terminate "cancel crash" "terminate crash"; do
  echo "-- $way"
  rm -f started "$home/started"
  run=$("$TOOL" apply -auto-approve -detach 2>/dev/null)
  wait_for 90 under_way
  [[ $way != *crash ]] || crash worker
  temporal workflow "${way% crash}" --address "$(local_stack .temporal.address)" -w "$run" >/dev/null
  quiet dev up
  events $((++runs)) >/dev/null
  all_events | jq -rs 'last | "\(.type) \(.data.status)"'
  echo "processes: $(pgrep -cfx 'sleep 9876')"
  echo "files:" $(ls -A "$home") $(on_host 'find /var/tmp /tmp -mindepth 1') $(ls -A "$SUTLER_HOME/attempts")
  state
done
destroy
