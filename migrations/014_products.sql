-- The shop's products, with their variants inside.

CREATE TABLE IF NOT EXISTS products (
    handle TEXT PRIMARY KEY,
    product JSONB NOT NULL,
    digest TEXT NOT NULL,
    visible BOOL NOT NULL,
    as_of TIMESTAMPTZ NOT NULL,
    words BYTEA NOT NULL
);

-- The SKUs and titles by which an order's line finds its product.
CREATE TABLE IF NOT EXISTS product_keys (
    key TEXT NOT NULL,
    handle TEXT NOT NULL,
    PRIMARY KEY (key, handle)
);
CREATE INDEX IF NOT EXISTS product_keys_of_product ON product_keys (handle);

-- Vectors of each passage's heading and sentences. An article without them is cut and embedded again before it is used.
ALTER TABLE articles ADD COLUMN IF NOT EXISTS details BYTEA;

-- Where an article was imported from: a help site's address, or empty for a file. Unknown for the earliest imports.
ALTER TABLE article_imports ADD COLUMN IF NOT EXISTS site TEXT;
ALTER TABLE article_imports ADD COLUMN IF NOT EXISTS address TEXT;
