-- Exchanges, writes to a shop's own API, what a return leads to, and who started a refund and why.

ALTER TABLE actions ADD COLUMN IF NOT EXISTS variant JSONB;
ALTER TABLE actions ADD COLUMN IF NOT EXISTS call JSONB;
ALTER TABLE actions ADD COLUMN IF NOT EXISTS follows UUID;
ALTER TABLE actions ADD COLUMN IF NOT EXISTS author TEXT;
ALTER TABLE actions ADD COLUMN IF NOT EXISTS author_name TEXT;
ALTER TABLE actions ADD COLUMN IF NOT EXISTS reason TEXT;
