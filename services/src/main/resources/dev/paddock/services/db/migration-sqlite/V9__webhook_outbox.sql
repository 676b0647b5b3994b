-- These rows are messages for the webhook, of which alerts are one kind.
ALTER TABLE alerts RENAME TO outbox;
