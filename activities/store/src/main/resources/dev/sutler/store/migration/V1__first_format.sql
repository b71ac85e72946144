-- A column of bytes holds JSON sealed with the store's key. Times are milliseconds since the epoch.

-- Proof of the key with which this store was made, so that a wrong key is named as such.
CREATE TABLE key_checks (
  id   INTEGER PRIMARY KEY,
  body ${bytes} NOT NULL
);

-- Every write to a stack's rows, in any table, first locks its row here.
CREATE TABLE stacks (
  name           TEXT PRIMARY KEY,
  -- Advances with each change to state; a saved plan names the serial that it was made from.
  serial         BIGINT NOT NULL DEFAULT 0,
  -- A state file has this lineage, and serial plus serial_offset. A push takes both over from its file.
  lineage        TEXT NOT NULL,
  serial_offset  BIGINT NOT NULL DEFAULT 0,
  pushed_serial  BIGINT,
  event_sequence BIGINT NOT NULL DEFAULT 0,
  outputs        ${bytes},
  last_applied   ${bytes},
  -- The worker's disk that has the newest copy of the stack's own folder.
  folder_disk    TEXT
);

-- What steps have written in a stack's own folder. The name is a digest of the path.
CREATE TABLE stack_files (
  stack TEXT NOT NULL REFERENCES stacks (name),
  name  TEXT NOT NULL,
  body  ${bytes} NOT NULL,
  PRIMARY KEY (stack, name)
);

CREATE TABLE instances (
  stack TEXT NOT NULL REFERENCES stacks (name),
  id    TEXT NOT NULL,
  body  ${bytes} NOT NULL,
  PRIMARY KEY (stack, id)
);

-- Kept for good, as a run's id is its idempotency key. The open runs of a stack are its queue, and
-- the first of them that is no plan holds its lock.
CREATE TABLE runs (
  position     ${counter},
  id           TEXT NOT NULL UNIQUE,
  stack        TEXT NOT NULL REFERENCES stacks (name),
  kind         TEXT NOT NULL,
  execution_id TEXT NOT NULL,
  request      ${bytes} NOT NULL,
  phase        TEXT NOT NULL,
  task_queue   TEXT,
  -- Advances whenever a worker takes the run on. A write under an older value is refused.
  fence        BIGINT NOT NULL DEFAULT 0,
  plan_digest  TEXT,
  decision     ${bytes},
  queued_at    BIGINT NOT NULL,
  started_at   BIGINT,
  ended_at     BIGINT,
  ending       ${bytes},
  -- Of its log and documents: 0 while they are kept, 1 while they are being pruned, then 2.
  pruning      INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_stack ON runs (stack, position);
CREATE INDEX open_runs ON runs (stack, position) WHERE ended_at IS NULL;
CREATE INDEX unpruned_runs ON runs (ended_at) WHERE pruning < 2;

-- A run's upload, the chunks of its uploaded folder, and its plan. An upload arrives before its run does.
CREATE TABLE run_documents (
  run_id    TEXT NOT NULL,
  name      TEXT NOT NULL,
  stored_at BIGINT NOT NULL,
  body      ${bytes} NOT NULL,
  PRIMARY KEY (run_id, name)
);

-- The operations of open runs that have begun.
CREATE TABLE operations (
  run_id TEXT NOT NULL REFERENCES runs (id),
  number INTEGER NOT NULL,
  body   ${bytes} NOT NULL,
  PRIMARY KEY (run_id, number)
);

-- The attempts of open runs. A row is written before its attempt may start.
CREATE TABLE attempts (
  run_id    TEXT NOT NULL REFERENCES runs (id),
  operation INTEGER NOT NULL,
  step      INTEGER NOT NULL,
  attempt   INTEGER NOT NULL,
  body      ${bytes} NOT NULL,
  -- How much output is in the log. It has a column of its own because it changes often.
  output    ${bytes},
  PRIMARY KEY (run_id, operation, step, attempt)
);

CREATE TABLE logs (
  position ${counter},
  run_id   TEXT NOT NULL REFERENCES runs (id),
  -- 1 for what a step printed, which may be very much and which a run's table can do without.
  printed  INTEGER NOT NULL,
  body     ${bytes} NOT NULL
);
CREATE INDEX logs_by_run ON logs (run_id, position);

CREATE TABLE outbox (
  position     ${counter},
  stack        TEXT NOT NULL REFERENCES stacks (name),
  body         ${bytes} NOT NULL,
  delivered_at BIGINT
);
CREATE INDEX undelivered_events ON outbox (position) WHERE delivered_at IS NULL;
CREATE INDEX delivered_events ON outbox (delivered_at) WHERE delivered_at IS NOT NULL;

CREATE TABLE leases (
  name       TEXT PRIMARY KEY,
  holder     TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

-- One row for each restore. Serials and event sequences go on from the highest floor, also in stacks
-- that are made later: the lost store may have had them, and used numbers that no backup knows.
CREATE TABLE restores (
  number_floor BIGINT PRIMARY KEY
);
