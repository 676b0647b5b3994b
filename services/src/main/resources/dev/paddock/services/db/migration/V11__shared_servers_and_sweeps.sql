-- What its server is started with room for. Null means what the spec of created_for needs.
ALTER TABLE deployments ADD COLUMN context_tokens INTEGER;
ALTER TABLE deployments ADD COLUMN candidates INTEGER;
-- JSON. Null means that it is sized by the bytes of its files, as every earlier deployment was.
ALTER TABLE deployments ADD COLUMN footprint TEXT;
-- Its key-value cache in tokens: the range of the estimate, and what the server reported.
ALTER TABLE deployments ADD COLUMN cache_low BIGINT;
ALTER TABLE deployments ADD COLUMN cache_high BIGINT;
ALTER TABLE deployments ADD COLUMN cache_tokens BIGINT;

-- What each submission needs of its deployment. One that is torn down has no row.
CREATE TABLE deployment_holds (
    submission TEXT   NOT NULL PRIMARY KEY,
    deployment TEXT   NOT NULL,
    hold       TEXT   NOT NULL, -- server, releasing or weights
    position   BIGINT NOT NULL  -- in the order of joining
);
CREATE INDEX deployment_holds_by_deployment ON deployment_holds (deployment);
INSERT INTO deployment_holds (submission, deployment, hold, position)
    SELECT id, deployment,
        CASE WHEN status IN ('pending', 'deployed') OR id IN (SELECT subject FROM runs WHERE finished_at IS NULL) THEN 'server' ELSE 'weights' END, 1
    FROM submissions WHERE deployment IS NOT NULL AND status <> 'torndown';

-- When each submission used a server, by which its cost is divided.
CREATE TABLE server_shares (
    deployment TEXT   NOT NULL,
    submission TEXT   NOT NULL,
    starts_at  BIGINT NOT NULL,
    ends_at    BIGINT
);
CREATE INDEX server_shares_by_deployment ON server_shares (deployment);
INSERT INTO server_shares (deployment, submission, starts_at) SELECT deployment, submission, 0 FROM deployment_holds WHERE hold = 'server';

-- Runs that have the same one take turns.
ALTER TABLE runs ADD COLUMN resource TEXT;
UPDATE runs SET resource = (SELECT deployment FROM submissions WHERE submissions.id = runs.subject) WHERE finished_at IS NULL;

-- JSON. The model's own, as its check found it, for a submission whose formatter it is.
ALTER TABLE submissions ADD COLUMN chat_template TEXT;

CREATE TABLE sweeps (
    id         BIGINT NOT NULL PRIMARY KEY,
    base       TEXT   NOT NULL, -- the submission that it varies
    fields     TEXT   NOT NULL, -- their paths in a spec, with commas between them
    created_by TEXT   NOT NULL,
    created_at BIGINT NOT NULL,
    kept       TEXT
);

CREATE TABLE sweep_members (
    submission TEXT    NOT NULL PRIMARY KEY,
    sweep      BIGINT  NOT NULL REFERENCES sweeps (id),
    position   INTEGER NOT NULL
);
CREATE INDEX sweep_members_by_sweep ON sweep_members (sweep);
