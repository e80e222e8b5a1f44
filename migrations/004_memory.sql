-- Vectors of each customer's own messages.

CREATE TABLE IF NOT EXISTS memories (
    message_id UUID PRIMARY KEY,
    customer_id UUID NOT NULL,
    model TEXT NOT NULL,
    embedding VECTOR(384) NOT NULL
);
-- only: cockroach
CREATE VECTOR INDEX IF NOT EXISTS memories_nearest ON memories (customer_id, embedding vector_cosine_ops);
CREATE INDEX IF NOT EXISTS memories_of_customer ON memories (customer_id);

-- Resolved cases, which are shared between customers and so hold no text.
CREATE TABLE IF NOT EXISTS patterns (
    case_id UUID PRIMARY KEY,
    category TEXT NOT NULL,
    resolution TEXT NOT NULL,
    model TEXT NOT NULL,
    embedding VECTOR(384) NOT NULL
);
CREATE INDEX IF NOT EXISTS patterns_nearest ON patterns USING hnsw (embedding vector_cosine_ops);
