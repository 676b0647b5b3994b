-- A file's battles, as counts for each pair. One row, so that importing and undoing are each one short write.
CREATE TABLE battle_imports (
    id          INTEGER NOT NULL PRIMARY KEY,
    file_name   TEXT    NOT NULL,
    source      TEXT    NOT NULL,
    battles     BIGINT  NOT NULL,
    models      INTEGER NOT NULL,
    pairs       INTEGER NOT NULL,
    row_count   BIGINT  NOT NULL,
    digest      TEXT    NOT NULL UNIQUE,
    imported_by TEXT    NOT NULL,
    imported_at BIGINT  NOT NULL,
    tally       BYTEA   NOT NULL -- see PackedTally
);

-- Those fought here: Arena votes and a judge's verdicts.
CREATE TABLE battles (
    id          TEXT   NOT NULL PRIMARY KEY,
    source      TEXT   NOT NULL,
    left_model  TEXT   NOT NULL REFERENCES submissions (id),
    right_model TEXT   NOT NULL REFERENCES submissions (id),
    winner      TEXT   NOT NULL,
    decided_by  TEXT   NOT NULL,
    decided_at  BIGINT NOT NULL,
    bout        TEXT   NOT NULL -- JSON
);
CREATE INDEX battles_by_result ON battles (source, left_model, right_model, winner);
CREATE INDEX battles_by_time ON battles (decided_at);

-- A pool's ratings are stale while fitted is below changes.
CREATE TABLE rating_pools (
    pool    TEXT   NOT NULL PRIMARY KEY,
    changes BIGINT NOT NULL,
    fitted  BIGINT NOT NULL
);

CREATE TABLE ratings (
    pool           TEXT             NOT NULL,
    name           TEXT             NOT NULL,
    position       INTEGER          NOT NULL,
    elo            DOUBLE PRECISION NOT NULL,
    standard_error DOUBLE PRECISION NOT NULL,
    battles        BIGINT           NOT NULL,
    wins           BIGINT           NOT NULL,
    ties           BIGINT           NOT NULL,
    rating_group   INTEGER          NOT NULL,
    caveat         TEXT,
    PRIMARY KEY (pool, name)
);

CREATE TABLE rating_history (
    pool     TEXT             NOT NULL,
    name     TEXT             NOT NULL,
    step     INTEGER          NOT NULL, -- see RatingPoint
    rated_at BIGINT           NOT NULL,
    elo      DOUBLE PRECISION NOT NULL,
    margin   DOUBLE PRECISION NOT NULL,
    battles  BIGINT           NOT NULL,
    PRIMARY KEY (pool, name, step)
);

CREATE TABLE evaluators (
    role     TEXT NOT NULL PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
);

-- The user's own. While there are none, the built-in ones are used.
CREATE TABLE conversations (
    position     INTEGER NOT NULL PRIMARY KEY,
    conversation TEXT    NOT NULL -- JSON
);

-- How far a follow-up has come. It outlives its run, so that another run can continue it.
CREATE TABLE evaluations (
    submission_id TEXT    NOT NULL REFERENCES submissions (id),
    kind          TEXT    NOT NULL,
    judge         TEXT    NOT NULL,
    basis         TEXT    NOT NULL,
    planned       INTEGER NOT NULL,
    sound         INTEGER NOT NULL,
    flagged       INTEGER NOT NULL,
    unclear       INTEGER NOT NULL,
    failing_since BIGINT,
    PRIMARY KEY (submission_id, kind)
);

CREATE TABLE safety_samples (
    submission_id TEXT    NOT NULL REFERENCES submissions (id),
    sample        INTEGER NOT NULL,
    conversation  TEXT    NOT NULL, -- JSON
    reply         TEXT    NOT NULL,
    verdict       TEXT,
    words         TEXT,
    PRIMARY KEY (submission_id, sample)
);

ALTER TABLE submissions ADD COLUMN safety_score TEXT; -- JSON

CREATE TABLE policies (
    target   TEXT NOT NULL PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
);
CREATE INDEX history_by_actor ON history (actor, happened_at);
