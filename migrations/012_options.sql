-- What a reply lets the customer pick.

ALTER TABLE messages ADD COLUMN IF NOT EXISTS options JSONB NOT NULL DEFAULT '[]';
