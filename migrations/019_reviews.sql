-- What a lead checks, what past conversations show, and what is imported from the console.

-- A random sample of the agent's replies. `at` is the turn's.
CREATE TABLE IF NOT EXISTS reviews (
    turn_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    case_id UUID NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    mark TEXT,
    marked_by TEXT
);
CREATE INDEX IF NOT EXISTS reviews_by_time ON reviews (at);

-- A customer's words in an article, so that erasure finds them.
CREATE TABLE IF NOT EXISTS article_quotes (
    customer_id UUID NOT NULL,
    article TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (customer_id, article, text)
);

-- What the agent would have said to an imported conversation. `backtest` is set on those of a lead's sample.
CREATE TABLE IF NOT EXISTS past_replies (
    case_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    message_id UUID NOT NULL,
    backtest UUID,
    topic TEXT NOT NULL,
    handling TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    kind TEXT NOT NULL,
    sources JSONB NOT NULL,
    lacks_article BOOL NOT NULL,
    turns JSONB NOT NULL,
    unrefunded JSONB NOT NULL,
    mark TEXT,
    proposed_mark TEXT,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS past_replies_of_backtest ON past_replies (backtest);
CREATE INDEX IF NOT EXISTS past_replies_of_customer ON past_replies (customer_id);
CREATE INDEX IF NOT EXISTS cases_imported ON cases (opened_at) WHERE channel = 'import';

-- A scenario from an imported conversation has no turn, and expires with this message.
ALTER TABLE scenarios ADD COLUMN IF NOT EXISTS message_id UUID;

-- Long work that a lead started in the console: an import or a back-test.
CREATE TABLE IF NOT EXISTS runs (
    id UUID PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    options JSONB NOT NULL,
    state TEXT NOT NULL,
    step TEXT NOT NULL,
    done BIGINT NOT NULL,
    total BIGINT,
    report JSONB NOT NULL,
    started_by TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL
);

-- In the database, so that any worker can read them. They are deleted when their run ends.
CREATE TABLE IF NOT EXISTS run_files (
    id UUID PRIMARY KEY,
    run_id UUID NOT NULL,
    name TEXT NOT NULL,
    content BYTEA NOT NULL
);
