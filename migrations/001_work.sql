-- The queue and what every process shares.

CREATE EXTENSION IF NOT EXISTS vector;

CREATE TABLE IF NOT EXISTS marks (
    name TEXT PRIMARY KEY,
    value JSONB NOT NULL
);

-- One row per transaction, to tell whether a commit with an unknown outcome happened.
CREATE TABLE IF NOT EXISTS receipts (
    id UUID PRIMARY KEY,
    at TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE TABLE IF NOT EXISTS jobs (
    id UUID PRIMARY KEY,
    kind TEXT NOT NULL,
    payload JSONB NOT NULL,
    customer_id UUID,
    lane TEXT,
    key TEXT UNIQUE,
    priority INT4 NOT NULL,
    run_at TIMESTAMPTZ NOT NULL,
    claims INT4 NOT NULL DEFAULT 0,
    failures INT4 NOT NULL DEFAULT 0,
    error TEXT,
    dead BOOL NOT NULL DEFAULT false,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS jobs_runnable ON jobs (kind, run_at) WHERE NOT dead;
CREATE INDEX IF NOT EXISTS jobs_in_lane ON jobs (lane, created_at) WHERE lane IS NOT NULL;

-- What a person must see: mail that could not be read, a reply that bounced, a silent channel.
CREATE TABLE IF NOT EXISTS alerts (
    id UUID PRIMARY KEY,
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    customer_id UUID,
    case_id UUID,
    at TIMESTAMPTZ NOT NULL,
    cleared_at TIMESTAMPTZ
);
CREATE INDEX IF NOT EXISTS alerts_of_customer ON alerts (customer_id);
CREATE UNIQUE INDEX IF NOT EXISTS alerts_standing ON alerts (key) WHERE cleared_at IS NULL;

CREATE TABLE IF NOT EXISTS channel_health (
    name TEXT PRIMARY KEY,
    good_at TIMESTAMPTZ NOT NULL,
    failed_at TIMESTAMPTZ,
    error TEXT
);

CREATE TABLE IF NOT EXISTS policies (
    version INT4 PRIMARY KEY,
    policy JSONB NOT NULL,
    author TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL
);

-- One hash chain per customer, and one for the shop. The primary key is also the customer's lock.
CREATE TABLE IF NOT EXISTS audit (
    chain UUID NOT NULL,
    seq BIGINT NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    event TEXT NOT NULL,
    actor TEXT NOT NULL,
    digest TEXT NOT NULL,
    hash TEXT NOT NULL,
    salt TEXT,
    details TEXT,
    PRIMARY KEY (chain, seq)
);
