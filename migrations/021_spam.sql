-- The spam list, and the addresses whose mail goes straight to it.

CREATE INDEX IF NOT EXISTS messages_held ON messages (at) WHERE state = 'held';

CREATE TABLE IF NOT EXISTS blocked_senders (
    address TEXT PRIMARY KEY,
    customer_id UUID NOT NULL,
    blocked_by TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS blocked_senders_of_customer ON blocked_senders (customer_id);
