-- A checkpoint's talks become dialogues. Offers stay as they are, since each holds all that its yes needs.
UPDATE cases SET checkpoint = (checkpoint - 'talks') || jsonb_build_object('dialogues', (
    SELECT coalesce(jsonb_object_agg(thread, jsonb_strip_nulls(jsonb_build_object(
        'awaiting', awaiting,
        'stack', CASE WHEN awaiting <> 'request' AND flow IS NOT NULL THEN jsonb_build_array(frame) ELSE '[]'::jsonb END
            || CASE WHEN queued IS NOT NULL THEN jsonb_build_array(queued) ELSE '[]'::jsonb END,
        'last', CASE WHEN awaiting IS NULL AND flow IS NOT NULL THEN frame END))), '{}'::jsonb)
    FROM (
        SELECT key AS thread, value->>'awaiting' AS awaiting, value->>'procedure' AS flow,
            jsonb_build_object('flow', value->>'procedure', 'words', value->>'request', 'slots', jsonb_build_object(
                'orders', CASE WHEN value->>'order_number' IS NOT NULL THEN jsonb_build_array(value->>'order_number') END,
                'reason', reasons->(value->>'cause'),
                'address', value->>'address')) AS frame,
            CASE WHEN value->'queued'->>'procedure' IS NOT NULL THEN jsonb_build_object(
                'flow', value->'queued'->>'procedure', 'words', value->'queued'->>'text', 'slots', jsonb_build_object(
                    'reason', reasons->(value->'queued'->>'cause'), 'address', value->'queued'->>'address')) END AS queued
        FROM jsonb_each(checkpoint->'talks'), (
            SELECT '{"damaged": "damaged", "wrong": "wrong_item", "missing": "not_arrived", "unwanted": "unwanted"}'::jsonb
                AS reasons) AS names) AS talks))
WHERE checkpoint->'talks' IS NOT NULL;
