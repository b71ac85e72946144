# Starts PostgreSQL on loopback until the sourcing shell ends, and exports SUTLER_TEST_POSTGRES_URL. Needs root.
postgres_folder=$(mktemp -d)
postgres_port=25432
chown postgres "$postgres_folder"
while [[ -n $(ss -Htan "sport = :$postgres_port") ]]; do postgres_port=$((postgres_port + 1)); done

pg_ctl() {
  local programs=(/usr/lib/postgresql/*/bin/pg_ctl)
  (cd "$postgres_folder" && runuser -u postgres -- "${programs[-1]}" --silent -D data "$@" >/dev/null)
}

postgres_up() { pg_ctl start -l log -o "-h 127.0.0.1 -p $postgres_port -k $postgres_folder -c fsync=${POSTGRES_FSYNC:-off}"; }

trap 'pg_ctl stop -m immediate; rm -rf "$postgres_folder"' EXIT
pg_ctl init -o '--no-sync --auth=trust --encoding=UTF8 --locale=C.UTF-8'
postgres_up
export SUTLER_TEST_POSTGRES_URL="jdbc:postgresql://127.0.0.1:$postgres_port/postgres?user=postgres"
