# Sutler for a team, on one machine. Run deploy/init first; docs/how-to/deployment.md has the rest.
# People and services then need only SUTLER_URL and SUTLER_TOKEN: the database and the key stay with the workers.
name: sutler

x-sutler: &sutler
  image: sutler:0.2.0
  # worker-1 builds it for all.
  pull_policy: never
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-kafka: &kafka
  SUTLER_KAFKA_BOOTSTRAP_SERVERS: kafka:19092

x-worker: &worker
  <<: *sutler
  command: [worker]
  stop_grace_period: 2m
  secrets: [store-key]
  environment:
    <<: *kafka
    TEMPORAL_ADDRESS: temporal:7233
    SUTLER_UI_URL: http://localhost:${TEMPORAL_UI_PORT:-18233}
    SUTLER_DATABASE_URL: postgres://sutler:${STORE_PASSWORD:?run deploy/init}@postgres:5432/sutler
    SUTLER_KEY_FILE: /run/secrets/store-key
    # Never publish this port: in clear, it is only for the proxy on this machine.
    SUTLER_API_ADDRESS: 0.0.0.0:8700
    SUTLER_API_ALLOW_PLAINTEXT: "true"
    # The default serves only this file's containers. Without one, each worker would hand out its own name.
    SUTLER_SIGNAL_URL: ${SUTLER_SIGNAL_URL:-http://api:8700}
    SUTLER_CATALOG: /etc/sutler/catalog
    SUTLER_SECRETS: /etc/sutler/secrets
    SUTLER_GIT_PREFIXES: ${SUTLER_GIT_PREFIXES:-}
    SUTLER_ALLOW_FILES: ${SUTLER_ALLOW_FILES:-}
    SUTLER_MINIMUM_APPROVAL: ${SUTLER_MINIMUM_APPROVAL:-}
    SUTLER_REMOTE_STATE_READERS: ${SUTLER_REMOTE_STATE_READERS:-}
    SUTLER_SEPARATE_APPROVER: ${SUTLER_SEPARATE_APPROVER:-}
    SUTLER_DEFAULT_TTL: ${SUTLER_DEFAULT_TTL:-}
    SUTLER_MAXIMUM_TTL: ${SUTLER_MAXIMUM_TTL:-}
  depends_on:
    postgres: {condition: service_healthy}
    kafka: {condition: service_healthy}
    temporal-namespace: {condition: service_completed_successfully}

x-proxy: &proxy
  image: haproxy:3.2
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on: [worker-1, worker-2]

x-subscriber: &subscriber
  <<: *sutler
  depends_on:
    kafka: {condition: service_healthy}

services:
  postgres:
    image: postgres:17.6
    restart: unless-stopped
    command: [postgres, -c, max_connections=250]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/init}
      STORE_PASSWORD: ${STORE_PASSWORD:?run deploy/init}
      CMDB_PASSWORD: ${CMDB_PASSWORD:?run deploy/init}
      TEMPORAL_PASSWORD: ${TEMPORAL_PASSWORD:?run deploy/init}
    ports: ["127.0.0.1:5432:5432"]
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      # Over TCP, which the server opens only once the databases are made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      start_period: 1m

  temporal-schema:
    image: &temporal-tools temporalio/admin-tools:${TEMPORAL_VERSION:-1.31.0}
    environment:
      SQL_PASSWORD: ${TEMPORAL_PASSWORD:?run deploy/init}
    entrypoint: [sh, /deploy/schema.sh]
    volumes: [&temporal-files "./deploy/temporal:/deploy:ro"]
    depends_on:
      postgres: {condition: service_healthy}

  temporal:
    image: temporalio/server:${TEMPORAL_VERSION:-1.31.0}
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${TEMPORAL_PASSWORD:?run deploy/init}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /deploy/dynamic-config.yaml
    ports: ["127.0.0.1:${TEMPORAL_PORT:-17233}:7233"]
    volumes: [*temporal-files]
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 5s
      start_period: 2m

  temporal-namespace:
    image: *temporal-tools
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [sh, /deploy/namespace.sh]
    volumes: [*temporal-files]
    depends_on:
      temporal: {condition: service_healthy}

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      # Without it, browsers drop the cookie that approving over plain HTTP needs.
      TEMPORAL_CSRF_COOKIE_INSECURE: "true"
    ports: ["127.0.0.1:${TEMPORAL_UI_PORT:-18233}:8080"]
    depends_on:
      temporal: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/"]
      interval: 10s

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      CLUSTER_ID: c3V0bGVyLWNvbXBvc2UtMQ
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:${KAFKA_PORT:-19094}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # There is no replica to fall back on, so what is acknowledged must be on the disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    ports: ["127.0.0.1:${KAFKA_PORT:-19094}:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "localhost:19092", --list]
      interval: 20s
      start_period: 2m

  worker-1:
    <<: *worker
    build: .
    hostname: worker-1
    ports: ["127.0.0.1:9464:9464"]
    volumes:
      - worker-1:/var/lib/sutler
      - &catalog ./deploy/private/catalog:/etc/sutler/catalog:ro
      - &secrets ./deploy/private/secrets:/etc/sutler/secrets:ro

  worker-2:
    <<: *worker
    hostname: worker-2
    ports: ["127.0.0.1:9465:9464"]
    volumes:
      - worker-2:/var/lib/sutler
      - *catalog
      - *secrets

  api:
    <<: *proxy
    ports: ["127.0.0.1:${API_PORT:-18700}:8700"]
    volumes: [&proxy-file "./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]

  # The only port that other machines reach.
  api-tls:
    <<: *proxy
    profiles: [tls]
    environment:
      CERTIFICATE: /etc/sutler/tls/api.pem
    ports: ["0.0.0.0:${API_TLS_PORT:-8443}:8443"]
    volumes:
      - *proxy-file
      - ./deploy/private/tls:/etc/sutler/tls:ro

  cmdb:
    <<: *sutler
    command: [subscribe, cmdb]
    environment:
      <<: *kafka
      SUTLER_CMDB_URL: postgres://cmdb:${CMDB_PASSWORD:?run deploy/init}@postgres:5432/cmdb
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}

  slack:
    <<: *subscriber
    profiles: [slack]
    command: [subscribe, slack]
    environment:
      <<: *kafka
      SUTLER_SLACK_URL: ${SUTLER_SLACK_URL:-}

  teams:
    <<: *subscriber
    profiles: [teams]
    command: [subscribe, teams]
    environment:
      <<: *kafka
      SUTLER_TEAMS_URL: ${SUTLER_TEAMS_URL:-}

  webhook:
    <<: *subscriber
    profiles: [webhook]
    command: [subscribe, webhook]
    environment:
      <<: *kafka
      SUTLER_WEBHOOK_URL: ${SUTLER_WEBHOOK_URL:-}
      SUTLER_WEBHOOK_TYPES: ${SUTLER_WEBHOOK_TYPES:-}
      SUTLER_WEBHOOK_SECRET: ${SUTLER_WEBHOOK_SECRET:-}

secrets:
  store-key:
    file: deploy/private/store.key

volumes:
  postgres:
  kafka:
  worker-1:
  worker-2:
