CREATE TABLE endpoints (
    name       TEXT    NOT NULL PRIMARY KEY,
    sticky     BOOLEAN NOT NULL,
    gateway_on TEXT,             -- the cluster whose gateway serves it; null where engines do
    is_public  BOOLEAN NOT NULL,
    address    TEXT,             -- where the gateway has it
    problem    TEXT,             -- JSON: why the gateway does not
    removed    BOOLEAN NOT NULL, -- and its route is yet to be seen gone
    rollouts_before INTEGER NOT NULL -- of an earlier endpoint of this name
);

CREATE TABLE endpoint_members (
    endpoint   TEXT    NOT NULL REFERENCES endpoints (name),
    submission TEXT    NOT NULL,
    role       TEXT    NOT NULL, -- member, candidate, standby or retiring
    weight     INTEGER NOT NULL,
    warm_until BIGINT,
    position   INTEGER NOT NULL,
    PRIMARY KEY (endpoint, submission)
);
CREATE INDEX endpoint_members_by_submission ON endpoint_members (submission);

CREATE TABLE rollouts (
    endpoint   TEXT    NOT NULL,
    number     INTEGER NOT NULL,
    submission TEXT    NOT NULL,
    state      TEXT    NOT NULL,
    started_by TEXT    NOT NULL,
    started_at BIGINT  NOT NULL,
    ended_at   BIGINT,
    details    TEXT    NOT NULL, -- JSON: its plan, its present step and its evidence
    PRIMARY KEY (endpoint, number)
);

-- What each engine has counted since its last row. It holds no prompt and no reply.
CREATE TABLE endpoint_traffic (
    endpoint    TEXT   NOT NULL,
    submission  TEXT   NOT NULL,
    recorded_at BIGINT NOT NULL,
    requests    BIGINT NOT NULL,
    errors      BIGINT NOT NULL,
    micros      BIGINT NOT NULL, -- the latencies of the replies, added up
    histogram   TEXT   NOT NULL
);
CREATE INDEX endpoint_traffic_by_time ON endpoint_traffic (endpoint, recorded_at);

-- Who may still send requests to a deployment. Its server is not removed until they have let go.
CREATE TABLE route_claims (
    holder     TEXT NOT NULL, -- an engine's router, or the gateway route of an endpoint
    deployment TEXT NOT NULL,
    left_at    BIGINT,        -- when a gateway route stopped naming it
    PRIMARY KEY (holder, deployment)
);
CREATE INDEX route_claims_by_deployment ON route_claims (deployment);

CREATE TABLE routers (
    id      TEXT   NOT NULL PRIMARY KEY,
    seen_at BIGINT NOT NULL
);
