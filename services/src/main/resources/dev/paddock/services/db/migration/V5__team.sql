-- Who did what that concerns no one submission.
CREATE TABLE workspace_history (
    position    BIGINT NOT NULL PRIMARY KEY,
    happened_at BIGINT NOT NULL,
    actor       TEXT   NOT NULL,
    event       TEXT   NOT NULL,
    target      TEXT,
    reason      TEXT   NOT NULL
);
CREATE INDEX history_by_time ON history (happened_at);

CREATE TABLE read_only_targets (
    name TEXT NOT NULL PRIMARY KEY
);

ALTER TABLE engines ADD COLUMN duty TEXT; -- JSON

CREATE TABLE tokens (
    digest     TEXT   NOT NULL PRIMARY KEY,
    created_at BIGINT NOT NULL,
    token      TEXT   NOT NULL -- JSON, without the secret
);

CREATE TABLE idempotency_keys (
    actor         TEXT NOT NULL,
    name          TEXT NOT NULL,
    digest        TEXT NOT NULL, -- of the request
    submission_id TEXT NOT NULL REFERENCES submissions (id),
    PRIMARY KEY (actor, name)
);
CREATE INDEX submissions_by_developer ON submissions (developer, status);

-- Blind pairs that have been handed out, and await their vote.
CREATE TABLE open_bouts (
    id        TEXT   NOT NULL PRIMARY KEY,
    issued_at BIGINT NOT NULL,
    bout      TEXT   NOT NULL -- JSON
);
CREATE INDEX open_bouts_by_age ON open_bouts (issued_at);

-- The battles table, counted, so that a fit costs the same after a hundred million votes.
CREATE TABLE battle_counts (
    source      TEXT   NOT NULL,
    left_model  TEXT   NOT NULL,
    right_model TEXT   NOT NULL,
    winner      TEXT   NOT NULL,
    battles     BIGINT NOT NULL,
    PRIMARY KEY (source, left_model, right_model, winner)
);
INSERT INTO battle_counts
    SELECT source, left_model, right_model, winner, count(*) FROM battles GROUP BY source, left_model, right_model, winner;
DROP INDEX battles_by_result;
DROP INDEX battles_by_time;
CREATE INDEX battles_by_time ON battles (decided_at) WHERE source <> 'api';

-- What the webhook has yet to be told.
CREATE TABLE alerts (
    position   BIGINT NOT NULL PRIMARY KEY,
    raised_at  BIGINT NOT NULL,
    not_before BIGINT NOT NULL,
    message    TEXT   NOT NULL
);

-- For the retention of logs.
CREATE INDEX log_chunks_by_age ON log_chunks (written_at) WHERE written_at IS NOT NULL;

-- All that the table filters and sorts by, so that neither reads the wide rows.
CREATE INDEX submissions_for_table
    ON submissions (created_at, version, id, stem, status, developer, num_parameters, p50_s, search_text);
