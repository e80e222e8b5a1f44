-- What Slack has sent us, what we have posted there, and how fast we may go on.

-- A customer's message between its acknowledgement and the inbox, while its author and files are looked up.
CREATE TABLE IF NOT EXISTS slack_arrivals (
    key TEXT PRIMARY KEY,
    customer_id UUID NOT NULL,
    event JSONB NOT NULL
);

-- A row is written before Slack is called. While `ts` is null, the outcome is unknown.
CREATE TABLE IF NOT EXISTS slack_posts (
    key TEXT PRIMARY KEY,
    customer_id UUID,
    case_id UUID,
    channel TEXT NOT NULL,
    thread_ts TEXT,
    ts TEXT,
    file_id TEXT,
    fingerprint TEXT,
    attempted_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS slack_posts_of_customer ON slack_posts (customer_id);
CREATE INDEX IF NOT EXISTS slack_posts_of_case ON slack_posts (case_id);

CREATE TABLE IF NOT EXISTS slack_pace (
    bucket TEXT PRIMARY KEY,
    free_at TIMESTAMPTZ NOT NULL
);
