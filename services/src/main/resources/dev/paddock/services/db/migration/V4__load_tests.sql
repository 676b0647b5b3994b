ALTER TABLE stress_rounds ADD COLUMN conditions TEXT; -- JSON
ALTER TABLE stress_samples ADD COLUMN first_token_s DOUBLE PRECISION;
ALTER TABLE stress_samples ADD COLUMN inter_token_s DOUBLE PRECISION;
ALTER TABLE stress_samples ADD COLUMN lag_s DOUBLE PRECISION;

-- Lets a reader see which rounds have grown without counting their samples.
ALTER TABLE stress_rounds ADD COLUMN sent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stress_rounds ADD COLUMN grew_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stress_rounds ADD COLUMN ended BOOLEAN NOT NULL DEFAULT TRUE;
UPDATE stress_rounds SET sent = (
    SELECT count(*) FROM stress_samples s WHERE s.submission_id = stress_rounds.submission_id AND s.round = stress_rounds.round);

ALTER TABLE submissions ADD COLUMN profile TEXT; -- JSON
ALTER TABLE submissions ADD COLUMN profile_draft TEXT; -- JSON
