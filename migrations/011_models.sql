-- What language models have cost, and what need not be asked of them again.

CREATE TABLE IF NOT EXISTS model_spending (
    day DATE NOT NULL,
    model TEXT NOT NULL,
    tokens INT8 NOT NULL,
    cost DECIMAL NOT NULL,
    PRIMARY KEY (day, model)
);

-- Answers to impersonal questions. The question is held only as a digest and a vector; `customer_id` first asked it.
CREATE TABLE IF NOT EXISTS model_answers (
    digest TEXT PRIMARY KEY,
    customer_id UUID NOT NULL,
    embedding VECTOR(384) NOT NULL,
    answer JSONB NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS model_answers_of_customer ON model_answers (customer_id);

-- The critic's verdicts, by the SHA-256 of a draft together with its evidence.
CREATE TABLE IF NOT EXISTS model_verdicts (
    digest TEXT PRIMARY KEY,
    customer_id UUID NOT NULL,
    sound BOOL NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS model_verdicts_of_customer ON model_verdicts (customer_id);
