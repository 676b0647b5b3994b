CREATE TABLE tags (
    submission TEXT NOT NULL REFERENCES submissions (id) ON DELETE CASCADE,
    tag        TEXT NOT NULL,
    PRIMARY KEY (submission, tag)
);
CREATE INDEX tags_by_tag ON tags (tag);

-- The cards that people have taken off the overview. A trouble that comes back has a new key.
CREATE TABLE dismissals (
    card TEXT NOT NULL PRIMARY KEY
);

UPDATE events SET type = 'imported' WHERE type = 'other' AND label IN ('imported', 'battles imported');
UPDATE events SET type = 'answering' WHERE type = 'other' AND label = 'answering';
