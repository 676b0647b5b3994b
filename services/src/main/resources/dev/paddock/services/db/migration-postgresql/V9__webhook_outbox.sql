-- These rows are messages for the webhook, of which alerts are one kind.
ALTER TABLE alerts RENAME TO outbox;
ALTER INDEX alerts_pkey RENAME TO outbox_pkey;
ALTER SEQUENCE alerts_id_seq RENAME TO outbox_id_seq;
