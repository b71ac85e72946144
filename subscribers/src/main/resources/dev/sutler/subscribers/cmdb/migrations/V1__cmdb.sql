-- The same text serves SQLite and PostgreSQL. Times are the events' own, in ISO 8601 and UTC, so
-- that a replay gives the same rows. docs/subscribers.md describes each column.

-- What exists now.
CREATE TABLE cmdb_instances (
  stack          TEXT    NOT NULL,
  instance_id    TEXT    NOT NULL,
  address        TEXT    NOT NULL,
  type           TEXT    NOT NULL,
  provider_id    TEXT,
  status         TEXT    NOT NULL,
  taint_cause    TEXT,
  replaced_by    TEXT,
  host           TEXT,
  port           INTEGER,
  login          TEXT,
  attributes     TEXT    NOT NULL DEFAULT '{}',
  truncated      BOOLEAN NOT NULL DEFAULT FALSE,
  created_at     TEXT    NOT NULL,
  updated_at     TEXT    NOT NULL,
  run_id         TEXT    NOT NULL,
  correlation_id TEXT,
  actor          TEXT,
  PRIMARY KEY (stack, instance_id)
);

-- Every run and resource event, once. Its key is what drops repeats.
CREATE TABLE cmdb_history (
  event_id    TEXT   PRIMARY KEY,
  stack       TEXT   NOT NULL,
  sequence    BIGINT NOT NULL,
  time        TEXT   NOT NULL,
  type        TEXT   NOT NULL,
  address     TEXT,
  instance_id TEXT,
  run_id      TEXT   NOT NULL,
  actor       TEXT,
  event       TEXT   NOT NULL
);
CREATE INDEX cmdb_history_by_stack ON cmdb_history (stack, sequence);
CREATE INDEX cmdb_history_by_instance ON cmdb_history (instance_id);

-- Records that could not be used.
CREATE TABLE cmdb_set_aside (
  kafka_partition INTEGER NOT NULL,
  kafka_offset    BIGINT  NOT NULL,
  reason          TEXT    NOT NULL,
  record          TEXT    NOT NULL,
  PRIMARY KEY (kafka_partition, kafka_offset)
);

-- Where to go on, committed with the rows above.
CREATE TABLE cmdb_offsets (
  kafka_partition INTEGER PRIMARY KEY,
  next_offset     BIGINT  NOT NULL
);

-- One row. Each database has a group of its own, or two of them would get half the stacks each.
CREATE TABLE cmdb_group (name TEXT NOT NULL);
INSERT INTO cmdb_group (name) VALUES ('${group}');
