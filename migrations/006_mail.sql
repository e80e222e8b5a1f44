-- Every mail in or out. `message_id` is the stored message; for a bounce or a complaint, the reply that it is about.

CREATE TABLE IF NOT EXISTS mails (
    key TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    message_id UUID NOT NULL,
    customer_id UUID NOT NULL,
    address TEXT NOT NULL,
    mail_id TEXT,
    provider_id TEXT,
    thread TEXT NOT NULL,
    subject TEXT NOT NULL,
    rounds INT4 NOT NULL,
    likeness TEXT,
    at TIMESTAMPTZ NOT NULL,
    original BYTEA
);
CREATE INDEX IF NOT EXISTS mails_of_message ON mails (message_id);
CREATE INDEX IF NOT EXISTS mails_of_customer ON mails (customer_id);
CREATE INDEX IF NOT EXISTS mails_of_address ON mails (address, at);
CREATE INDEX IF NOT EXISTS mails_by_id ON mails (mail_id);
CREATE INDEX IF NOT EXISTS mails_by_provider_id ON mails (provider_id) WHERE provider_id IS NOT NULL;
CREATE INDEX IF NOT EXISTS mails_alike ON mails (likeness, at) WHERE likeness IS NOT NULL;
CREATE INDEX IF NOT EXISTS mails_automatic ON mails (at) WHERE kind = 'agent';
