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
