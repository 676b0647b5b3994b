-- Portable between SQLite and PostgreSQL. Times are milliseconds since 1970 on the store's clock.
-- A released migration is never edited: add the next version instead.

-- One row. Every transaction that changes a submission takes the next last_change, so changes are in commit order.
CREATE TABLE workspace (
  id          TEXT   NOT NULL PRIMARY KEY,
  last_change BIGINT NOT NULL
);

CREATE TABLE preferences (
  name  TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
);

CREATE TABLE targets (
  name     TEXT NOT NULL PRIMARY KEY,
  settings TEXT NOT NULL -- JSON
);

CREATE TABLE weights (
  id       TEXT    NOT NULL PRIMARY KEY,
  target   TEXT    NOT NULL,
  source   TEXT    NOT NULL,
  plan     TEXT    NOT NULL, -- JSON
  job_name TEXT    NOT NULL,
  deleting BOOLEAN NOT NULL
);

CREATE TABLE submissions (
  id             TEXT    NOT NULL PRIMARY KEY,
  stem           TEXT    NOT NULL,
  version        INTEGER NOT NULL,
  resource_name  TEXT    NOT NULL UNIQUE,
  target         TEXT    NOT NULL,
  spec           TEXT    NOT NULL, -- JSON
  developer      TEXT,
  search_text    TEXT    NOT NULL,
  status         TEXT    NOT NULL,
  protected      BOOLEAN NOT NULL,
  created_at     BIGINT  NOT NULL,
  architecture   TEXT,
  num_parameters BIGINT,
  revision       TEXT,
  runtime        TEXT,
  weights_id     TEXT REFERENCES weights (id),
  manifest       TEXT,
  endpoint       TEXT,
  problem        TEXT, -- JSON
  replicas       INTEGER NOT NULL,
  replaces       TEXT REFERENCES submissions (id),
  answered_at    BIGINT,
  p50_s          DOUBLE PRECISION,
  last_change    BIGINT  NOT NULL,
  UNIQUE (stem, version)
);
CREATE INDEX submissions_by_change ON submissions (last_change);
CREATE INDEX submissions_by_age ON submissions (created_at);
CREATE INDEX submissions_by_status ON submissions (status, created_at);
CREATE INDEX submissions_by_weights ON submissions (weights_id);

CREATE TABLE gpu_claims (
  submission_id TEXT    NOT NULL PRIMARY KEY REFERENCES submissions (id),
  target        TEXT    NOT NULL,
  gpus          INTEGER NOT NULL, -- 0 while it waits
  per_replica   INTEGER NOT NULL,
  turn          BIGINT  NOT NULL,
  asked_at      BIGINT  NOT NULL
);

CREATE TABLE history (
  submission_id TEXT    NOT NULL REFERENCES submissions (id),
  position      INTEGER NOT NULL,
  happened_at   BIGINT  NOT NULL,
  actor         TEXT    NOT NULL,
  event         TEXT    NOT NULL,
  reason        TEXT    NOT NULL,
  PRIMARY KEY (submission_id, position)
);

CREATE TABLE engines (
  id         TEXT    NOT NULL PRIMARY KEY,
  process    TEXT    NOT NULL, -- JSON
  serves_all BOOLEAN NOT NULL,
  seen_at    BIGINT  NOT NULL
);

CREATE TABLE runs (
  id            BIGINT  NOT NULL PRIMARY KEY,
  submission_id TEXT    NOT NULL REFERENCES submissions (id),
  kind          TEXT    NOT NULL,
  takes_compute BOOLEAN NOT NULL,
  state         TEXT    NOT NULL,
  requested_by  TEXT    NOT NULL,
  reason        TEXT    NOT NULL,
  problem       TEXT, -- JSON
  created_at    BIGINT  NOT NULL,
  finished_at   BIGINT,
  not_before    BIGINT  NOT NULL,
  owner         TEXT,
  lease_until   BIGINT  NOT NULL,
  fence         BIGINT  NOT NULL
);
CREATE INDEX runs_by_submission ON runs (submission_id, id);
CREATE INDEX runs_open ON runs (id) WHERE finished_at IS NULL;
CREATE INDEX runs_by_owner ON runs (owner) WHERE owner IS NOT NULL;

CREATE TABLE stages (
  run_id          BIGINT  NOT NULL REFERENCES runs (id),
  position        INTEGER NOT NULL,
  name            TEXT    NOT NULL,
  state           TEXT    NOT NULL,
  failed_attempts INTEGER NOT NULL,
  started_at      BIGINT,
  finished_at     BIGINT,
  progress        TEXT, -- JSON
  PRIMARY KEY (run_id, position)
);

-- Consecutive lines that share everything but their text.
CREATE TABLE log_chunks (
  submission_id TEXT   NOT NULL REFERENCES submissions (id),
  last_sequence BIGINT NOT NULL,
  written_at    BIGINT,
  level         TEXT   NOT NULL,
  run_id        BIGINT,
  stage         TEXT,
  source        TEXT   NOT NULL,
  lines         TEXT   NOT NULL, -- JSON array
  PRIMARY KEY (submission_id, last_sequence)
);

-- How far a job's or server's output has been stored. It moves in the transaction that stores the lines.
CREATE TABLE log_cursors (
  submission_id TEXT   NOT NULL REFERENCES submissions (id),
  source        TEXT   NOT NULL,
  position      TEXT   NOT NULL,
  began_after   BIGINT NOT NULL, -- earlier lines are from a former job or server of the same name
  PRIMARY KEY (submission_id, source)
);

CREATE TABLE stress_rounds (
  submission_id TEXT    NOT NULL REFERENCES submissions (id),
  round         INTEGER NOT NULL,
  planned       INTEGER NOT NULL,
  concurrency   INTEGER NOT NULL,
  PRIMARY KEY (submission_id, round)
);

CREATE TABLE stress_samples (
  submission_id     TEXT             NOT NULL,
  round             INTEGER          NOT NULL,
  request           INTEGER          NOT NULL,
  started_at        BIGINT           NOT NULL,
  latency_s         DOUBLE PRECISION NOT NULL,
  outcome           TEXT             NOT NULL,
  http_status       INTEGER,
  error             TEXT,
  prompt_tokens     INTEGER,
  completion_tokens INTEGER,
  PRIMARY KEY (submission_id, round, request),
  FOREIGN KEY (submission_id, round) REFERENCES stress_rounds (submission_id, round)
);
