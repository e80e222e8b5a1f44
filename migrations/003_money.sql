-- Orders as the shop last told us, and the action ledger.

CREATE TABLE IF NOT EXISTS orders (
    number TEXT PRIMARY KEY,
    email TEXT NOT NULL,
    placed_at TIMESTAMPTZ NOT NULL,
    reference TEXT,
    record JSONB NOT NULL
);
CREATE INDEX IF NOT EXISTS orders_of_address ON orders (email, placed_at);
CREATE INDEX IF NOT EXISTS orders_by_reference ON orders (reference) WHERE reference IS NOT NULL;

-- A row is written before the shop is called, and its id is the idempotency key.
CREATE TABLE IF NOT EXISTS actions (
    id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    case_id UUID,
    kind TEXT NOT NULL,
    order_number TEXT NOT NULL,
    amount DECIMAL CHECK (amount > 0),
    currency TEXT NOT NULL,
    lines JSONB NOT NULL,
    cause TEXT NOT NULL,
    address TEXT,
    promise_id UUID,
    state TEXT NOT NULL,
    rule TEXT NOT NULL,
    proven BOOL NOT NULL,
    manual BOOL NOT NULL,
    decided_by TEXT,
    decided_by_name TEXT,
    note TEXT,
    reference TEXT,
    refunded_elsewhere DECIMAL NOT NULL DEFAULT 0,
    chased INT4 NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    decided_at TIMESTAMPTZ,
    attempted_at TIMESTAMPTZ,
    settled_at TIMESTAMPTZ,
    arrived_at TIMESTAMPTZ
);
CREATE INDEX IF NOT EXISTS actions_of_customer ON actions (customer_id);
CREATE INDEX IF NOT EXISTS actions_on_order ON actions (order_number);
CREATE INDEX IF NOT EXISTS actions_by_time ON actions (created_at);
CREATE INDEX IF NOT EXISTS actions_by_decision ON actions (decided_at);
CREATE INDEX IF NOT EXISTS actions_open ON actions (state) WHERE state IN ('proposed', 'approved', 'unknown');

-- Refunds made in a shop's own admin, by when we learned of them. They count towards the day's limit.
CREATE TABLE IF NOT EXISTS outside_refunds (
    id UUID PRIMARY KEY,
    currency TEXT NOT NULL,
    amount DECIMAL NOT NULL,
    at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS outside_refunds_by_time ON outside_refunds (at);
