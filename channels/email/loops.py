"""Brakes for robots that do not say what they are. They count in the database, so they hold across restarts."""

import hashlib
import re

from channels.email.records import Entry
from core.db.database import Reader

PER_HOUR = 10
PER_DAY = 25
REPEATS = 3
REPEATS_AMONG_STRANGERS = 10
MAX_ROUNDS = 24
NEW_ADDRESS_ROUNDS = 8
"""A person may answer from a second address, but not from a new one each time."""
SHORTEST_LIKENESS = 30
"""In letters. Many people write "yes please" or "where is my order" in the same words."""

COUNTS = """SELECT
    (SELECT count(*) FROM mails WHERE address = %(address)s AND kind = 'customer' AND at > now() - INTERVAL '1 hour'),
    (SELECT count(*) FROM mails WHERE address = %(address)s AND kind = 'customer' AND at > now() - INTERVAL '1 day'),
    (SELECT count(*) FROM mails WHERE address = %(address)s AND likeness = %(likeness)s
        AND at > now() - INTERVAL '7 days'),
    (SELECT count(*) FROM (SELECT 1 FROM mails WHERE likeness = %(likeness)s AND at > now() - INTERVAL '1 day'
        LIMIT 100) AS alike),
    (SELECT count(*) FROM mails WHERE kind = 'agent' AND at > now() - INTERVAL '1 hour'),
    EXISTS (SELECT 1 FROM orders WHERE email = %(address)s)"""


def likeness(text: str) -> str | None:
    """Blind to the ticket numbers, times and addresses that a robot fills in."""
    words = (word for word in text[:2000].lower().split() if not re.search(r"[\d@]", word))
    letters = "".join(filter(str.isalpha, "".join(words)))
    return hashlib.sha256(letters.encode()).hexdigest()[:32] if len(letters) >= SHORTEST_LIKENESS else None


def rounds(parent: Entry | None, address: str) -> int:
    if parent is None:
        return 0
    return parent.rounds + (1 if parent.address == address else NEW_ADDRESS_ROUNDS)


def brake(db: Reader, address: str, alike: str | None, chain: int, replies_per_hour: int) -> str | None:
    """Why this mail must get no automatic reply.

    Read this outside a transaction: a count over all mail would make every two of them conflict.
    """
    if chain >= MAX_ROUNDS:
        return "its thread has gone back and forth too often, which may be a loop"
    ((hour, day, own_repeats, repeats, replies, has_ordered),) = db.tuples(
        COUNTS, {"address": address, "likeness": alike}
    )
    if hour >= PER_HOUR or day >= PER_DAY:
        return "this sender has written too often, which may be a loop"
    if own_repeats >= REPEATS or (repeats >= REPEATS_AMONG_STRANGERS and not has_ordered):
        return "the same words keep arriving, which may be a loop"
    if replies >= replies_per_hour and not has_ordered:
        return "the hour's limit on automatic replies was reached (MAIL_REPLIES_PER_HOUR)"
    return None
