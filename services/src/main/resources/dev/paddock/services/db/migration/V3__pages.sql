-- An imported submission has the target 'imported'. A page has no times, so its runs and its history hold 0 for them.
ALTER TABLE submissions ADD COLUMN reported TEXT; -- JSON
ALTER TABLE stages ADD COLUMN reported_s DOUBLE PRECISION;
ALTER TABLE log_chunks ADD COLUMN about TEXT; -- the other submission that these lines belong to

CREATE TABLE pages (
    submission_id TEXT NOT NULL PRIMARY KEY REFERENCES submissions (id),
    digest        TEXT NOT NULL,
    rounds        TEXT NOT NULL -- JSON
);
