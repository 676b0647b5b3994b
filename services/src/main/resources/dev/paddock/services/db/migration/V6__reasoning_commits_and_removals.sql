ALTER TABLE stress_samples ADD COLUMN first_answer_s DOUBLE PRECISION;

-- The commit that a resubmission was announced with. Its check says so if it finds another.
ALTER TABLE submissions ADD COLUMN expected_revision TEXT;

-- Whether the policy has removed it as unsafe, and no operator has brought it back since.
ALTER TABLE submissions ADD COLUMN unsafe BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE submissions SET unsafe = TRUE WHERE EXISTS (
    SELECT 1 FROM history removal
    WHERE removal.submission_id = submissions.id AND actor = 'deployment manager' AND event = 'deactivating'
      AND reason LIKE 'family-friendly score %'
      AND NOT EXISTS (SELECT 1 FROM history WHERE submission_id = submissions.id AND event = 'pending' AND position > removal.position));

-- Whether it was a developer who last started it, which earns no grace from the policy. Their token bears their name.
ALTER TABLE submissions ADD COLUMN started_by_developer BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE submissions SET started_by_developer = TRUE WHERE developer || ' (API)' = (
    SELECT requested_by FROM runs WHERE submission_id = submissions.id AND takes_compute ORDER BY id DESC LIMIT 1);
