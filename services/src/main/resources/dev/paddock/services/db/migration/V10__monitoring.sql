-- In these tables, a deployment is an owned one's name or a watched one's origin/name. Empty text means the target.

CREATE TABLE monitored (
    target     TEXT    NOT NULL,
    deployment TEXT    NOT NULL,
    url        TEXT,
    model      TEXT,
    ca_file    TEXT,
    send_key   BOOLEAN NOT NULL,
    probe      BOOLEAN NOT NULL,
    added_at   BIGINT  NOT NULL,
    gone_at    BIGINT,
    status     TEXT,   -- JSON
    read_until BIGINT, -- how far its metrics have been read, from either source
    PRIMARY KEY (target, deployment)
);

CREATE TABLE target_looks (
    target        TEXT   NOT NULL PRIMARY KEY,
    looked_at     BIGINT NOT NULL,
    failing_since BIGINT
);

-- Fresh points, a row each, until they are packed into blocks. Times are in seconds.
CREATE TABLE metric_ticks (
    target     TEXT   NOT NULL,
    deployment TEXT   NOT NULL,
    taken_s    BIGINT NOT NULL,
    points     BYTEA  NOT NULL
);
CREATE INDEX metric_ticks_by_deployment ON metric_ticks (target, deployment, taken_s);

CREATE TABLE metric_blocks (
    target     TEXT    NOT NULL,
    deployment TEXT    NOT NULL,
    step_s     INTEGER NOT NULL,
    starts_s   BIGINT  NOT NULL,
    points     BYTEA   NOT NULL,
    PRIMARY KEY (target, deployment, step_s, starts_s)
);
CREATE INDEX metric_blocks_by_age ON metric_blocks (step_s, starts_s);

CREATE TABLE test_traffic (
    target     TEXT   NOT NULL,
    deployment TEXT   NOT NULL,
    starts_at  BIGINT NOT NULL,
    ends_at    BIGINT NOT NULL,
    PRIMARY KEY (target, deployment, starts_at)
);

CREATE TABLE alerts (
    id              BIGINT NOT NULL PRIMARY KEY,
    rule            TEXT   NOT NULL,
    target          TEXT   NOT NULL,
    deployment      TEXT   NOT NULL,
    submission      TEXT,
    cause           TEXT   NOT NULL,
    next_step       TEXT   NOT NULL,
    since           BIGINT NOT NULL,
    resolved_at     BIGINT,
    notified_at     BIGINT,
    acknowledgement TEXT
);
CREATE UNIQUE INDEX alerts_open ON alerts (target, deployment, rule) WHERE resolved_at IS NULL;
CREATE INDEX alerts_by_deployment ON alerts (target, deployment, since);

CREATE TABLE silences (
    target     TEXT   NOT NULL,
    deployment TEXT   NOT NULL,
    rule       TEXT   NOT NULL, -- empty for every rule
    ends_at    BIGINT NOT NULL,
    actor      TEXT   NOT NULL,
    reason     TEXT   NOT NULL,
    PRIMARY KEY (target, deployment, rule)
);

CREATE TABLE alert_settings (
    target     TEXT NOT NULL,
    deployment TEXT NOT NULL,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    PRIMARY KEY (target, deployment, name)
);

-- Each stretch of time for which a deployment held the same GPUs.
CREATE TABLE gpu_usage (
    target     TEXT    NOT NULL,
    deployment TEXT    NOT NULL,
    gpu_type   TEXT    NOT NULL, -- empty until a pod has shown it
    gpus       INTEGER NOT NULL,
    starts_at  BIGINT  NOT NULL,
    ends_at    BIGINT
);
CREATE INDEX gpu_usage_by_deployment ON gpu_usage (target, deployment);
CREATE INDEX gpu_usage_by_end ON gpu_usage (ends_at);
INSERT INTO gpu_usage (target, deployment, gpu_type, gpus, starts_at)
    SELECT target, deployment, '', gpus, asked_at FROM gpu_claims WHERE gpus > 0;

CREATE TABLE gpu_prices (
    gpu_type TEXT             NOT NULL PRIMARY KEY,
    price    DOUBLE PRECISION NOT NULL
);
