-- Erasure and retention find a customer's rows without reading whole tables.

CREATE INDEX IF NOT EXISTS belongings_of_customer ON belongings (customer_id);
CREATE INDEX IF NOT EXISTS corrections_of_customer ON corrections (customer_id);
CREATE INDEX IF NOT EXISTS draft_evidence_of_customer ON draft_evidence (customer_id);
CREATE INDEX IF NOT EXISTS draft_parts_of_customer ON draft_parts (customer_id);
CREATE INDEX IF NOT EXISTS flags_of_customer ON flags (customer_id);
CREATE INDEX IF NOT EXISTS opinions_of_customer ON opinions (customer_id);
CREATE INDEX IF NOT EXISTS reviews_of_customer ON reviews (customer_id);
CREATE INDEX IF NOT EXISTS scenarios_of_customer ON scenarios (customer_id);
