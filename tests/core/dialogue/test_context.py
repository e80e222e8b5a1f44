from psycopg._queries import MAX_CACHED_STATEMENT_LENGTH

from core.dialogue import context


def test_the_turns_read_is_short_enough_for_psycopg_to_parse_it_once():
    assert len(context.SQL.encode()) <= MAX_CACHED_STATEMENT_LENGTH
