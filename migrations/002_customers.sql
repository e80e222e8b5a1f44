-- Who writes, what they said, and what became of it.

CREATE TABLE IF NOT EXISTS customers (
    id UUID PRIMARY KEY,
    email TEXT UNIQUE,
    name TEXT,
    language TEXT,
    crm JSONB NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

-- `origin_id` is the profile that an identity had before it was linked, and returns to when the link is undone.
CREATE TABLE IF NOT EXISTS identities (
    handle TEXT PRIMARY KEY,
    customer_id UUID NOT NULL,
    origin_id UUID NOT NULL,
    proof TEXT,
    linked_at TIMESTAMPTZ
);
CREATE INDEX IF NOT EXISTS identities_of_customer ON identities (customer_id);

CREATE TABLE IF NOT EXISTS cases (
    id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    handle TEXT NOT NULL,
    channel TEXT NOT NULL,
    state TEXT NOT NULL,
    topic TEXT NOT NULL,
    category TEXT NOT NULL,
    order_number TEXT,
    priority INT4 NOT NULL,
    reason TEXT,
    owner TEXT,
    owner_name TEXT,
    checkpoint JSONB NOT NULL,
    summary TEXT,
    resolution TEXT,
    resolved_by TEXT,
    confirmed BOOL NOT NULL,
    rating INT4,
    reopenings INT4 NOT NULL,
    repeated BOOL NOT NULL,
    opened_at TIMESTAMPTZ NOT NULL,
    updated_at TIMESTAMPTZ NOT NULL,
    escalated_at TIMESTAMPTZ,
    snoozed_until TIMESTAMPTZ,
    resolved_at TIMESTAMPTZ
);
CREATE INDEX IF NOT EXISTS cases_of_customer ON cases (customer_id, opened_at);
CREATE INDEX IF NOT EXISTS cases_unresolved ON cases (state, priority) WHERE state <> 'resolved';

-- The inbox and the transcript. `key` is the channel's own id, which makes a second delivery harmless.
CREATE TABLE IF NOT EXISTS messages (
    id UUID PRIMARY KEY,
    key TEXT UNIQUE,
    customer_id UUID NOT NULL,
    handle TEXT NOT NULL,
    case_id UUID,
    turn_id UUID,
    channel TEXT NOT NULL,
    role TEXT NOT NULL,
    author TEXT,
    subject TEXT,
    text TEXT NOT NULL,
    proven BOOL NOT NULL,
    state TEXT NOT NULL,
    remark TEXT,
    route JSONB NOT NULL,
    tokens JSONB NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS messages_of_customer ON messages (customer_id, at);
CREATE INDEX IF NOT EXISTS messages_of_case ON messages (case_id);
CREATE INDEX IF NOT EXISTS messages_waiting ON messages (customer_id) WHERE state = 'waiting';

-- In the database, so that every replica can serve them.
CREATE TABLE IF NOT EXISTS attachments (
    id UUID PRIMARY KEY,
    message_id UUID NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    content BYTEA NOT NULL
);
CREATE INDEX IF NOT EXISTS attachments_of_message ON attachments (message_id);

CREATE TABLE IF NOT EXISTS turns (
    id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    case_id UUID NOT NULL,
    message_id UUID NOT NULL,
    reply_id UUID,
    channel TEXT NOT NULL,
    intent TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    angry BOOL NOT NULL,
    sources JSONB NOT NULL,
    action JSONB,
    trace JSONB NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS turns_of_customer ON turns (customer_id);
CREATE INDEX IF NOT EXISTS turns_of_case ON turns (case_id);
CREATE INDEX IF NOT EXISTS turns_by_time ON turns (at);

CREATE TABLE IF NOT EXISTS promises (
    id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    message_id UUID,
    kind TEXT NOT NULL,
    order_number TEXT,
    amount DECIMAL,
    text TEXT NOT NULL,
    made_by TEXT NOT NULL,
    made_at TIMESTAMPTZ NOT NULL,
    due_at TIMESTAMPTZ NOT NULL,
    state TEXT NOT NULL,
    chased_at TIMESTAMPTZ
);
CREATE INDEX IF NOT EXISTS promises_of_customer ON promises (customer_id);
CREATE INDEX IF NOT EXISTS promises_due ON promises (due_at) WHERE state = 'open';

CREATE TABLE IF NOT EXISTS codes (
    handle TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL DEFAULT now(),
    email TEXT NOT NULL,
    code TEXT NOT NULL,
    tries INT4 NOT NULL DEFAULT 0,
    PRIMARY KEY (handle, at)
);
