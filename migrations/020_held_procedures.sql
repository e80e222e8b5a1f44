-- Some requests that were one procedure now have their own. Where a lead had held the whole back, a new version of the
-- policy holds its parts too, so that the agent gains no freedom by the upgrade.
INSERT INTO policies (version, policy, author, at)
WITH latest AS (SELECT version, policy FROM policies ORDER BY version DESC LIMIT 1),
splits (whole, part) AS (VALUES
    ('refund', 'faulty_goods'), ('refund', 'forgot_code'), ('refund', 'part_refund'), ('refund', 'price_drop'),
    ('refund', 'replace'), ('return', 'exchange'), ('return', 'return_problem'), ('cancel_order', 'cancel_items'),
    ('order_status', 'delivery_time'), ('order_status', 'order_details'), ('missing_order', 'redelivery'),
    ('refund_status', 'refund_amount'), ('question', 'invoice'), ('question', 'unsubscribe')),
added AS (
    SELECT field, jsonb_agg(part ORDER BY part) AS parts
    FROM latest, splits, (VALUES ('always_human'), ('draft_procedures')) AS lists (field)
    WHERE (policy->field) @> jsonb_build_array(whole) AND NOT (policy->field) @> jsonb_build_array(part)
    GROUP BY field),
changed AS (SELECT jsonb_object_agg(field, (policy->field) || parts) AS fields, count(*) AS lists FROM latest, added)
SELECT version + 1, policy || fields, 'upgrade', now() FROM latest, changed WHERE lists > 0;
