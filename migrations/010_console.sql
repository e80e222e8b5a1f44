-- Who may use the console, and what they have sent from it.

CREATE TABLE IF NOT EXISTS staff (
    email TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    added_at TIMESTAMPTZ NOT NULL,
    signed_in_at TIMESTAMPTZ
);

-- Sign-in links and sessions. Only a digest is kept, so a copy of this table signs nobody in.
CREATE TABLE IF NOT EXISTS staff_tokens (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    email TEXT NOT NULL,
    landing TEXT,
    expires_at TIMESTAMPTZ NOT NULL
);

-- The primary key is what sends a correction only once.
CREATE TABLE IF NOT EXISTS corrections (
    article TEXT NOT NULL,
    version INT4 NOT NULL,
    customer_id UUID NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (article, version, customer_id)
);

CREATE INDEX IF NOT EXISTS cases_resolved ON cases (resolved_at) WHERE state = 'resolved';
-- For corrections. Only turns that cite an article, and replies that reached nobody, pay for these.
CREATE INDEX IF NOT EXISTS messages_unsent ON messages (id) WHERE state IN ('draft', 'discarded', 'failed');
CREATE INDEX IF NOT EXISTS turns_by_source ON turns USING gin (sources) WHERE sources <> '[]';
