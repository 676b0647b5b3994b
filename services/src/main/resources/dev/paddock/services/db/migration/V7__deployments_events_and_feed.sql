-- A submission's server becomes a record of its own, under the name that it already has on its target.
CREATE TABLE deployments (
    name          TEXT    NOT NULL PRIMARY KEY,
    target        TEXT    NOT NULL,
    created_for   TEXT    NOT NULL, -- the submission whose log takes its output
    weights_id    TEXT REFERENCES weights (id),
    replicas      INTEGER NOT NULL,
    manifest      TEXT,
    endpoint      TEXT,
    answered_at   BIGINT,
    failed_checks INTEGER NOT NULL,
    problem       TEXT -- JSON
);
CREATE INDEX deployments_by_weights ON deployments (weights_id);
INSERT INTO deployments (name, target, created_for, weights_id, replicas, manifest, endpoint, answered_at, failed_checks, problem)
    SELECT resource_name, target, id, weights_id, replicas, manifest, endpoint, answered_at, 0, CASE WHEN status = 'deployed' THEN problem END
    FROM submissions WHERE target <> 'imported';

ALTER TABLE submissions ADD COLUMN deployment TEXT REFERENCES deployments (name);
ALTER TABLE submissions ADD COLUMN target_kind TEXT NOT NULL DEFAULT 'imported';
UPDATE submissions SET
    deployment = resource_name,
    problem = CASE WHEN status <> 'deployed' THEN problem END,
    target_kind = CASE WHEN target = '(sample)' THEN 'sample' WHEN target = 'local' OR target LIKE 'local@%' THEN 'local' ELSE 'cluster' END
    WHERE target <> 'imported';
CREATE INDEX submissions_by_deployment ON submissions (deployment);

CREATE TABLE deployment_claims (
    deployment  TEXT    NOT NULL PRIMARY KEY REFERENCES deployments (name),
    target      TEXT    NOT NULL,
    gpus        INTEGER NOT NULL, -- 0 while it waits
    per_replica INTEGER NOT NULL,
    turn        BIGINT  NOT NULL,
    asked_at    BIGINT  NOT NULL
);
INSERT INTO deployment_claims (deployment, target, gpus, per_replica, turn, asked_at)
    SELECT s.deployment, c.target, gpus, per_replica, turn, asked_at FROM gpu_claims c JOIN submissions s ON s.id = c.submission_id;
DROP TABLE gpu_claims;
ALTER TABLE deployment_claims RENAME TO gpu_claims;

-- Which engine checks the health of a target's deployments. The lease lasts as long as that engine lives.
CREATE TABLE monitors (
    target TEXT NOT NULL PRIMARY KEY,
    engine TEXT NOT NULL
);

-- A run has a subject of any type, and carries what the engine needs to know of it.
ALTER TABLE runs ADD COLUMN target TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN target_kind TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN purpose TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN parameters TEXT; -- JSON
UPDATE runs SET
    target = (SELECT target FROM submissions WHERE id = submission_id),
    target_kind = (SELECT target_kind FROM submissions WHERE id = submission_id),
    purpose = CASE WHEN takes_compute THEN 'deploy' WHEN kind IN ('safety', 'battles', 'profile') THEN 'follow_up' ELSE 'maintain' END,
    parameters = CASE WHEN kind = 'scale' AND finished_at IS NULL
        THEN '{"replicas":' || (SELECT replicas FROM submissions WHERE id = submission_id) || '}' END;
ALTER TABLE runs DROP COLUMN takes_compute;

ALTER TABLE stages ADD COLUMN title TEXT NOT NULL DEFAULT '';
UPDATE stages SET title = CASE
    WHEN name = 'ModelChecker' THEN 'Check'
    WHEN name IN ('VLLMUploader', 'MKMLizer') THEN 'Upload'
    WHEN name IN ('VLLMTemplater', 'MKMLTemplater', 'MKMLKubeTemplater') THEN 'Template'
    WHEN name IN ('VLLMDeployer', 'MKMLDeployer', 'ISVCDeployer') THEN 'Deploy'
    WHEN name = 'StressChecker' THEN 'Stress'
    WHEN name IN ('SafetyScorer', 'OfflineFamilyFriendlyScorer') THEN 'Safety'
    WHEN name = 'BattleJudge' THEN 'Battles'
    WHEN name = 'Profiler' THEN 'Profile'
    WHEN name = 'ServiceScaler' THEN 'Scale'
    WHEN name IN ('ServiceDeleter', 'MKMLDeleter', 'ISVCDeleter', 'VLLMDeleter') THEN 'Release'
    WHEN name IN ('WeightsDeleter', 'MKMLModelDeleter', 'VLLMModelDeleter') THEN 'Drop weights'
    WHEN name = 'OfflineFamilyFriendlyTriggerPipeline' THEN 'Queue safety'
    WHEN name = 'TriggerMKMLProfilingPipeline' THEN 'Queue profile'
    ELSE name END;

DROP INDEX submissions_by_weights;
DROP INDEX submissions_by_change;
ALTER TABLE submissions DROP COLUMN weights_id;
ALTER TABLE submissions DROP COLUMN replicas;
ALTER TABLE submissions DROP COLUMN manifest;
ALTER TABLE submissions DROP COLUMN endpoint;
ALTER TABLE submissions DROP COLUMN answered_at;
ALTER TABLE submissions DROP COLUMN last_change;

-- One history for every subject and for the workspace. Code goes by the type, and people read the label.
CREATE TABLE events (
    id          BIGINT NOT NULL PRIMARY KEY,
    subject     TEXT,   -- null for the workspace's own
    target      TEXT,
    happened_at BIGINT, -- null for what an imported page tells
    actor       TEXT   NOT NULL,
    type        TEXT   NOT NULL,
    label       TEXT   NOT NULL,
    reason      TEXT   NOT NULL
);
INSERT INTO events (id, subject, target, happened_at, actor, type, label, reason)
    SELECT row_number() OVER (ORDER BY position), NULL, target, happened_at, actor, 'other', event, reason FROM workspace_history;
INSERT INTO events (id, subject, target, happened_at, actor, type, label, reason)
    SELECT (SELECT count(*) FROM workspace_history) + row_number() OVER (ORDER BY position, submission_id),
        submission_id, target, nullif(happened_at, 0), actor,
        CASE
            WHEN event = 'failed' AND actor <> 'engine' AND happened_at > 0 THEN 'cancelled'
            WHEN event IN ('pending', 'deployed', 'failed', 'inactive', 'torndown', 'protected', 'unprotected', 'deactivating',
                'tearing down', 'blocked', 'not answering') THEN replace(event, ' ', '_')
            WHEN event IN ('not scored', 'not profiled', 'battles stopped') THEN 'follow_up_failed'
            ELSE 'other' END,
        event, reason
    FROM history JOIN submissions ON id = submission_id;
CREATE INDEX events_by_subject ON events (subject, id);
CREATE INDEX events_by_time ON events (happened_at);
CREATE INDEX events_by_actor ON events (actor, happened_at);
DROP TABLE history;
DROP TABLE workspace_history;
ALTER TABLE alerts RENAME COLUMN position TO id;

-- The feed. Writers only append, so none waits for another.
CREATE TABLE changes (
    stamp      BIGINT NOT NULL,
    topic      TEXT   NOT NULL,
    subject    TEXT,
    changed_at BIGINT NOT NULL
);
CREATE INDEX changes_by_stamp ON changes (stamp);
ALTER TABLE workspace RENAME COLUMN last_change TO pruned_stamp;
UPDATE workspace SET pruned_stamp = 0;

-- A pool's version is now its changes plus its number of battles, so that a vote does not write the pool's row.
UPDATE rating_pools SET fitted = fitted + (
    SELECT coalesce(sum(battles), 0) FROM battle_counts
    WHERE pool IN (source, 'mixed') OR (pool = 'people' AND source IN ('arena', 'api')));

-- The rounds that a page prints.
CREATE TABLE reported_rounds (
    submission_id TEXT NOT NULL PRIMARY KEY REFERENCES submissions (id),
    rounds        TEXT NOT NULL -- JSON
);
INSERT INTO reported_rounds (submission_id, rounds) SELECT submission_id, rounds FROM pages WHERE rounds <> '[]';
ALTER TABLE pages DROP COLUMN rounds;

ALTER TABLE battles RENAME COLUMN bout TO replies;
ALTER TABLE open_bouts RENAME COLUMN bout TO replies;
ALTER TABLE open_bouts RENAME TO open_pairs;
