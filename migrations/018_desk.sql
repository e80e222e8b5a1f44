-- What staff keep on a case, their saved replies, who is looking, and search.

ALTER TABLE cases ADD COLUMN IF NOT EXISTS tags JSONB NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN IF NOT EXISTS alarm TEXT;
ALTER TABLE cases ADD COLUMN IF NOT EXISTS nudge TEXT;
ALTER TABLE cases ADD COLUMN IF NOT EXISTS rated_at TIMESTAMPTZ;
CREATE INDEX IF NOT EXISTS cases_by_tag ON cases USING gin (tags) WHERE tags <> '[]';
CREATE INDEX IF NOT EXISTS messages_drafted ON messages (case_id) WHERE state = 'draft';

CREATE TABLE IF NOT EXISTS saved_replies (
    id UUID PRIMARY KEY,
    title TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS viewers (
    person TEXT NOT NULL,
    case_id UUID NOT NULL,
    name TEXT NOT NULL,
    is_typing BOOL NOT NULL,
    at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (person, case_id)
);

-- `search_words` is in lower case, without accents or apostrophes. The database keeps it, so that it covers old rows
-- and is erased with its source. core/customers/directory.py spells a query in the same way.
-- only: postgres
ALTER TABLE customers ADD COLUMN IF NOT EXISTS search_words TEXT GENERATED ALWAYS AS (
    replace(replace(replace(translate(normalize(regexp_replace(
    lower(normalize(coalesce(name, '') || ' ' || coalesce(email, ''), NFKD)),
    '[\u0300-\u036f''’]', '', 'g'), NFC), 'øłđıς', 'oldiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')) STORED;
-- only: cockroach
ALTER TABLE customers ADD COLUMN IF NOT EXISTS search_words TEXT GENERATED ALWAYS AS (
    regexp_replace(
    lower(unaccent(coalesce(name, '') || ' ' || coalesce(email, ''))),
    '[\x{0300}-\x{036f}''’]', '', 'g')) STORED;
-- only: postgres
ALTER TABLE orders ADD COLUMN IF NOT EXISTS search_words TEXT GENERATED ALWAYS AS (
    replace(replace(replace(translate(normalize(regexp_replace(
    lower(normalize(coalesce(record->>'name', '') || ' ' || email, NFKD)),
    '[\u0300-\u036f''’]', '', 'g'), NFC), 'øłđıς', 'oldiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')) STORED;
-- only: cockroach
ALTER TABLE orders ADD COLUMN IF NOT EXISTS search_words TEXT GENERATED ALWAYS AS (
    regexp_replace(
    lower(unaccent(coalesce(record->>'name', '') || ' ' || email)),
    '[\x{0300}-\x{036f}''’]', '', 'g')) STORED;
-- only: postgres
ALTER TABLE messages ADD COLUMN IF NOT EXISTS search_words TSVECTOR GENERATED ALWAYS AS (
    to_tsvector('simple', regexp_replace(replace(replace(replace(translate(normalize(regexp_replace(
    lower(normalize(coalesce(author, '') || ' ' || coalesce(subject, '') || ' ' || substr(text, 1, 20000), NFKD)),
    '[\u0300-\u036f''’]', '', 'g'), NFC), 'øłđıς', 'oldiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'),
    '[[:punct:]¿¡«»‘“”„–—]', ' ', 'g'))) STORED;
-- only: cockroach
ALTER TABLE messages ADD COLUMN IF NOT EXISTS search_words TSVECTOR GENERATED ALWAYS AS (
    to_tsvector('simple', regexp_replace(regexp_replace(
    lower(unaccent(coalesce(author, '') || ' ' || coalesce(subject, '') || ' ' || substr(text, 1, 20000))),
    '[\x{0300}-\x{036f}''’]', '', 'g'),
    '[[:punct:]¿¡«»‘“”„–—]', ' ', 'g'))) STORED;
CREATE INDEX IF NOT EXISTS messages_by_word ON messages USING gin (search_words);
CREATE INDEX IF NOT EXISTS messages_by_time ON messages (at);
