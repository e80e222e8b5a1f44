-- Articles, what is derived from them for search, and temporary notices.

CREATE TABLE IF NOT EXISTS article_versions (
    id TEXT NOT NULL,
    version INT4 NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    questions JSONB NOT NULL,
    staff_only BOOL NOT NULL,
    url TEXT,
    author TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (id, version)
);

-- The version of each article that is published, cut into pieces, with its hashed words.
CREATE TABLE IF NOT EXISTS articles (
    id TEXT PRIMARY KEY,
    version INT4 NOT NULL,
    model TEXT NOT NULL,
    pieces JSONB NOT NULL,
    words BYTEA NOT NULL
);

-- One vector for each piece, made by the article's model.
CREATE TABLE IF NOT EXISTS article_vectors (
    article TEXT NOT NULL,
    piece INT4 NOT NULL,
    embedding VECTOR(384) NOT NULL,
    PRIMARY KEY (article, piece)
);
CREATE INDEX IF NOT EXISTS article_vectors_nearest ON article_vectors USING hnsw (embedding vector_cosine_ops);

-- A digest of each field as its file last gave it, so that an import leaves later edits alone.
CREATE TABLE IF NOT EXISTS article_imports (
    id TEXT PRIMARY KEY,
    digests JSONB NOT NULL
);

CREATE TABLE IF NOT EXISTS notices (
    id UUID PRIMARY KEY,
    text TEXT NOT NULL,
    questions JSONB NOT NULL,
    author TEXT NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX IF NOT EXISTS notices_standing ON notices (expires_at);
