-- What the agent learns from: scores, flags, drafts, saved scenarios, digests and figures.

CREATE INDEX IF NOT EXISTS cases_by_change ON cases (updated_at) WHERE channel <> 'import';
CREATE INDEX IF NOT EXISTS cases_by_opening ON cases (opened_at) WHERE channel <> 'import';
CREATE INDEX IF NOT EXISTS actions_by_settlement ON actions (settled_at) WHERE state = 'done';

-- `seen` is the case's `updated_at` as the judge read it, so any change to the case has its turns scored again.
CREATE TABLE IF NOT EXISTS scores (
    turn_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    judge TEXT NOT NULL,
    groundedness FLOAT8 NOT NULL,
    correctness FLOAT8 NOT NULL,
    compliance FLOAT8 NOT NULL,
    resolution FLOAT8 NOT NULL,
    tone FLOAT8 NOT NULL,
    signals JSONB NOT NULL,
    seen TIMESTAMPTZ NOT NULL,
    scored_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS scores_of_customer ON scores (customer_id);
CREATE INDEX IF NOT EXISTS scores_by_change ON scores (scored_at);

-- A row is written before the model is asked, so that no turn is paid for twice.
CREATE TABLE IF NOT EXISTS opinions (
    turn_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    marks JSONB
);

CREATE TABLE IF NOT EXISTS flags (
    turn_id UUID NOT NULL,
    flagged_by TEXT NOT NULL,
    flagged_by_name TEXT NOT NULL,
    customer_id UUID NOT NULL,
    case_id UUID NOT NULL,
    note TEXT,
    at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (turn_id, flagged_by)
);

CREATE TABLE IF NOT EXISTS drafts (
    id UUID PRIMARY KEY,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    article TEXT,
    version INT4,
    written_by TEXT,
    parts INT4 NOT NULL,
    decided_by TEXT,
    decided_by_name TEXT,
    created_at TIMESTAMPTZ NOT NULL,
    decided_at TIMESTAMPTZ
);

-- A draft's words, each part under the question from whose case it came. Position 0 is the title.
CREATE TABLE IF NOT EXISTS draft_parts (
    draft_id UUID NOT NULL,
    position INT4 NOT NULL,
    message_id UUID NOT NULL,
    customer_id UUID NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (draft_id, position)
);

-- Without a draft, the question is one that an article has come to answer since.
CREATE TABLE IF NOT EXISTS draft_evidence (
    message_id UUID PRIMARY KEY,
    draft_id UUID,
    customer_id UUID NOT NULL,
    case_id UUID NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS evidence_of_draft ON draft_evidence (draft_id, at);

CREATE TABLE IF NOT EXISTS scenarios (
    turn_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    scenario JSONB NOT NULL,
    saved_by TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL
);

-- The unique day is what makes one digest, however many workers run. It holds figures and ids, and no one's words.
CREATE TABLE IF NOT EXISTS digests (
    id UUID PRIMARY KEY,
    day DATE NOT NULL UNIQUE,
    digest JSONB NOT NULL
);

CREATE TABLE IF NOT EXISTS daily_figures (
    zone TEXT NOT NULL,
    day DATE NOT NULL,
    tally JSONB NOT NULL,
    PRIMARY KEY (zone, day)
);
