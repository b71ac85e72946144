-- A row of stacks is one workspace. The default one has the stack's name, and any other is named
-- STACK/WORKSPACE, here and in the tables that refer to it. The default workspace's row also stands
-- for the stack as a whole: every write locks it, it numbers the events, and the outbox names it.

-- 1 once the workspace is deleted. The row stays for its runs, and so that its serial never repeats.
-- 2 for a tombstone: a row that is no workspace, and only holds the runs of a deleted stack.
ALTER TABLE stacks ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

-- 1 for a state that was written without regard to workspaces, until a user says whose it is.
ALTER TABLE stacks ADD COLUMN unassigned INTEGER NOT NULL DEFAULT 0;
UPDATE stacks SET unassigned = 1;

-- A workspace's large values. SQLite copies a whole row to change it, and each write changes the
-- row of stacks.
CREATE TABLE stack_values (
  name         TEXT PRIMARY KEY REFERENCES stacks (name),
  outputs      ${bytes},
  last_applied ${bytes}
);
INSERT INTO stack_values SELECT name, outputs, last_applied FROM stacks;
ALTER TABLE stacks DROP COLUMN outputs;
ALTER TABLE stacks DROP COLUMN last_applied;

-- How folders find their stacks. Each key is a digest, made without credentials. A stack that init
-- has only named has no row in stacks yet.

-- The stack that has taken the place of a Terraform backend.
CREATE TABLE stack_backends (
  backend TEXT PRIMARY KEY,
  stack   TEXT NOT NULL
);

-- The stacks that have been used from a folder of a git repository.
CREATE TABLE stack_checkouts (
  checkout TEXT NOT NULL,
  stack    TEXT NOT NULL,
  PRIMARY KEY (checkout, stack)
);

-- The state files that were moved into workspaces which have since been deleted. They are stale.
CREATE TABLE retired_states (
  lineage TEXT NOT NULL,
  serial  BIGINT NOT NULL,
  PRIMARY KEY (lineage, serial)
);

-- The marks that moved folders have replaced. A folder that still has one is a copy.
CREATE TABLE superseded_marks (
  mark TEXT PRIMARY KEY
);

-- How far Kafka had come in each partition of the topic of events, by which a loss of its data is
-- told. It describes Kafka and not the store, so no backup holds it.
CREATE TABLE kafka_partitions (
  kafka_partition INTEGER PRIMARY KEY,
  topic_id        TEXT NOT NULL,
  end_offset      BIGINT NOT NULL
);

-- Where Kafka put a delivered event.
ALTER TABLE outbox ADD COLUMN kafka_partition INTEGER;
ALTER TABLE outbox ADD COLUMN kafka_offset BIGINT;

-- The tokens of the HTTP API, by the SHA-256 of their secrets. What a token may do is in its body.
-- A revoked token keeps only its digest, so that no restore brings it back.
CREATE TABLE tokens (
  digest TEXT PRIMARY KEY,
  name   TEXT UNIQUE,
  body   ${bytes}
);

-- A workspace's history: one row for each run or edit that changed its state, numbered without a gap.
-- The last is the present state. Each other has only what the next one replaced.
CREATE TABLE state_versions (
  stack       TEXT NOT NULL REFERENCES stacks (name),
  number      BIGINT NOT NULL,
  -- The id of the run or edit.
  author      TEXT NOT NULL,
  -- What made it, who and when. Null once its pruning has begun.
  body        ${bytes},
  -- As a state file had them. These three are set when the next version begins.
  lineage     TEXT,
  serial      BIGINT,
  replaced_at BIGINT,
  -- Null unless the next version changed them.
  outputs     ${bytes},
  PRIMARY KEY (stack, number)
);
CREATE INDEX replaced_versions ON state_versions (replaced_at) WHERE replaced_at IS NOT NULL;

-- The instances that the next version changed, as this version had them.
CREATE TABLE replaced_instances (
  stack   TEXT NOT NULL REFERENCES stacks (name),
  version BIGINT NOT NULL,
  id      TEXT NOT NULL,
  -- 1 if the body is a managed instance, so that they can be counted without being opened.
  managed INTEGER NOT NULL,
  -- Null if the version had no such instance.
  body    ${bytes},
  PRIMARY KEY (stack, version, id)
);

-- What drift checks have found of an instance. It is kept beside the state, so that a check makes no plan stale.
CREATE TABLE drift (
  stack    TEXT NOT NULL REFERENCES stacks (name),
  instance TEXT NOT NULL,
  body     ${bytes} NOT NULL,
  PRIMARY KEY (stack, instance)
);

-- What an instance's repeatable uploads left on its host. It is kept beside the state, which no plan need load it with.
CREATE TABLE uploads (
  stack    TEXT NOT NULL REFERENCES stacks (name),
  instance TEXT NOT NULL,
  body     ${bytes} NOT NULL,
  PRIMARY KEY (stack, instance)
);

-- On whose word, and with which environment, Sutler starts a workspace's runs by itself.
CREATE TABLE standing_permits (
  stack   TEXT NOT NULL REFERENCES stacks (name),
  purpose TEXT NOT NULL,
  body    ${bytes} NOT NULL,
  PRIMARY KEY (stack, purpose)
);

-- A workspace's schedules. Temporal's Schedules are kept in step with these rows.
CREATE TABLE schedules (
  stack  TEXT NOT NULL REFERENCES stacks (name),
  name   TEXT NOT NULL,
  -- 0 until Temporal has been told of the last change.
  synced INTEGER NOT NULL,
  -- Null once it is deleted, until Temporal has been told.
  body   ${bytes},
  PRIMARY KEY (stack, name)
);

-- When a workspace is destroyed. A workflow's timer is kept in step with each row.
CREATE TABLE expiries (
  stack      TEXT PRIMARY KEY REFERENCES stacks (name),
  -- Null once it is cleared, until Temporal has been told.
  expires_at BIGINT,
  -- When the timer is due to look again: 0 after a change, and null once it has ended.
  check_at   BIGINT,
  body       ${bytes}
);
CREATE INDEX expiries_by_check ON expiries (check_at);

-- Each sutler_signal's report and bindings. A row stays until its signal is destroyed, so a signal that an edit takes
-- out of the state and another puts back has lost neither.
CREATE TABLE signals (
  stack    TEXT NOT NULL REFERENCES stacks (name),
  id       TEXT NOT NULL,
  -- The instance that it is, and the SHA-256 of its secret. Both are null while it is not in the state.
  instance TEXT,
  digest   TEXT,
  body     ${bytes} NOT NULL,
  PRIMARY KEY (stack, id)
);
CREATE INDEX signals_by_instance ON signals (stack, instance);
CREATE INDEX signals_by_digest ON signals (digest);

-- The steps of open runs that wait for a signal, and the workflows to tell of its report.
CREATE TABLE signal_waits (
  run_id      TEXT NOT NULL,
  operation   INTEGER NOT NULL,
  step        INTEGER NOT NULL,
  signal_id   TEXT NOT NULL,
  workflow_id TEXT NOT NULL,
  -- 1 while a report has come of which the workflow has not been told.
  undelivered INTEGER NOT NULL,
  PRIMARY KEY (run_id, operation, step)
);
CREATE INDEX signal_waits_by_signal ON signal_waits (signal_id);
CREATE INDEX signal_waits_undelivered ON signal_waits (undelivered);

-- The workspaces whose outputs a workspace's last apply read, with digests of those that it uses.
CREATE TABLE stack_reads (
  stack          TEXT NOT NULL REFERENCES stacks (name),
  upstream       TEXT NOT NULL,
  -- The upstream's serial when its outputs were last compared, or -1. The serial advances in the transaction that
  -- changes them, so a difference is a trigger that no crash can lose.
  checked_serial BIGINT NOT NULL,
  body           ${bytes} NOT NULL,
  PRIMARY KEY (stack, upstream)
);
CREATE INDEX stack_reads_by_upstream ON stack_reads (upstream);

-- The workspaces that are applied again when an output that they use has changed.
CREATE TABLE followers (
  stack       TEXT PRIMARY KEY REFERENCES stacks (name),
  -- 1 from a restore until the workspace's next apply.
  suspended   INTEGER NOT NULL,
  -- When a worker last tried to start the run in the body. Both are null unless a run is yet to be queued.
  starting_at BIGINT,
  body        ${bytes}
);

-- For each of a workspace's outputs, the run or edit that last changed it.
CREATE TABLE output_authors (
  stack TEXT PRIMARY KEY REFERENCES stacks (name),
  body  ${bytes} NOT NULL
);
