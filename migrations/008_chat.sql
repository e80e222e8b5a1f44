-- The promises and actions that an identity brought to a profile, so that an unlink can give exactly those back.

CREATE TABLE IF NOT EXISTS belongings (
    handle TEXT NOT NULL,
    record_id UUID NOT NULL,
    customer_id UUID NOT NULL,
    PRIMARY KEY (handle, record_id)
);
