-- What Slack has sent us, what we have posted there, and how fast we may go on.

-- A customer's message between its acknowledgement and the inbox, while its author and files are looked up.
CREATE TABLE IF NOT EXISTS slack_arrivals (
    key TEXT PRIMARY KEY,
    customer_id UUID,
    event JSONB NOT NULL
);

-- A row is written before Slack is called. While `ts` is null, the outcome is unknown.
-- `about_case` is not called `case_id`, or retention would drop the row while its post still stands in Slack.
CREATE TABLE IF NOT EXISTS slack_posts (
    key TEXT PRIMARY KEY,
    customer_id UUID,
    about_case UUID,
    channel TEXT NOT NULL,
    thread_ts TEXT,
    ts TEXT,
    file_id TEXT,
    fingerprint TEXT,
    attempted_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS slack_posts_of_customer ON slack_posts (customer_id);
CREATE INDEX IF NOT EXISTS slack_posts_of_case ON slack_posts (about_case);

CREATE TABLE IF NOT EXISTS slack_pace (
    bucket TEXT PRIMARY KEY,
    free_at TIMESTAMPTZ NOT NULL
);
