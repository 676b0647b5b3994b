-- Runs and logs belong to a subject, which need not be a submission. SQLite drops a foreign key only with its table.
CREATE TABLE new_runs (
    id BIGINT NOT NULL PRIMARY KEY,
    subject TEXT NOT NULL,
    target TEXT NOT NULL,
    target_kind TEXT NOT NULL,
    kind TEXT NOT NULL,
    purpose TEXT NOT NULL,
    parameters TEXT,
    state TEXT NOT NULL,
    requested_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    problem TEXT,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    not_before BIGINT NOT NULL,
    owner TEXT,
    lease_until BIGINT NOT NULL,
    fence BIGINT NOT NULL
);
INSERT INTO new_runs (id, subject, target, target_kind, kind, purpose, parameters, state, requested_by, reason, problem, created_at, finished_at, not_before, owner, lease_until, fence)
    SELECT id, submission_id, target, target_kind, kind, purpose, parameters, state, requested_by, reason, problem, created_at, finished_at, not_before, owner, lease_until, fence FROM runs;

CREATE TABLE new_stages (
    run_id BIGINT NOT NULL REFERENCES new_runs (id),
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    failed_attempts INTEGER NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    progress TEXT,
    reported_s DOUBLE PRECISION,
    PRIMARY KEY (run_id, position)
);
INSERT INTO new_stages (run_id, position, name, title, state, failed_attempts, started_at, finished_at, progress, reported_s)
    SELECT run_id, position, name, title, state, failed_attempts, started_at, finished_at, progress, reported_s FROM stages;

CREATE TABLE new_log_chunks (
    subject TEXT NOT NULL,
    last_sequence BIGINT NOT NULL,
    written_at BIGINT,
    level TEXT NOT NULL,
    run_id BIGINT,
    stage TEXT,
    source TEXT NOT NULL,
    lines TEXT NOT NULL,
    about TEXT,
    PRIMARY KEY (subject, last_sequence)
);
INSERT INTO new_log_chunks (subject, last_sequence, written_at, level, run_id, stage, source, lines, about)
    SELECT submission_id, last_sequence, written_at, level, run_id, stage, source, lines, about FROM log_chunks;

CREATE TABLE new_log_cursors (
    subject TEXT NOT NULL,
    source TEXT NOT NULL,
    position TEXT NOT NULL,
    began_after BIGINT NOT NULL,
    PRIMARY KEY (subject, source)
);
INSERT INTO new_log_cursors (subject, source, position, began_after)
    SELECT submission_id, source, position, began_after FROM log_cursors;

DROP TABLE stages;
DROP TABLE runs;
DROP TABLE log_chunks;
DROP TABLE log_cursors;
ALTER TABLE new_runs RENAME TO runs;
ALTER TABLE new_stages RENAME TO stages;
ALTER TABLE new_log_chunks RENAME TO log_chunks;
ALTER TABLE new_log_cursors RENAME TO log_cursors;

CREATE INDEX runs_by_submission ON runs (subject, id);
CREATE INDEX runs_open ON runs (id) WHERE finished_at IS NULL;
CREATE INDEX runs_by_owner ON runs (owner) WHERE owner IS NOT NULL;
CREATE INDEX log_chunks_by_age ON log_chunks (written_at) WHERE written_at IS NOT NULL;
