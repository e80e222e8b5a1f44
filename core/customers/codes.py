"""One-time codes, with which a visitor proves an address. Every address is treated alike, a customer's or not."""

import hmac
import secrets
from datetime import timedelta

from core import identities, letters, wording
from core.conversations import cases, desk
from core.customers import linking
from core.db.database import Reader, Tx
from core.records import now

PROOF = "mailed code"
LIFETIME = timedelta(minutes=10)
TRIES = 3
CODES_PER_HOUR = 3
CODES_PER_DAY = 6
"""The tries of all codes add up, so these two are what stops a patient guesser."""
DAY = timedelta(days=1)


def may_send(db: Reader, handle: str, address: str) -> bool:
    """False if this address or this visitor has had too many codes."""
    sql = "SELECT at FROM codes WHERE (email = %s OR handle = %s) AND at > %s"
    sent = db.tuples(sql, [address.strip().lower(), handle, now() - DAY])
    return len(sent) < CODES_PER_DAY and sum(now() - at < timedelta(hours=1) for (at,) in sent) < CODES_PER_HOUR


def send(tx: Tx, handle: str, address: str, language: str | None, shop: str) -> None:
    """Mail a code if `may_send` allows it."""
    if not may_send(tx, handle, address):
        return
    address, code = address.strip().lower(), f"{secrets.randbelow(10**6):06}"
    tx.run("INSERT INTO codes (handle, at, email, code) VALUES (%s, %s, %s, %s)", [handle, now(), address, code])
    subject = wording.say("identity.code_subject", language, shop=shop)
    text = wording.say("identity.code_mail", language, shop=shop, code=code, minutes=LIFETIME.seconds // 60)
    letters.send(tx, letters.Letter(to=address, subject=subject, text=text, awaited_by=handle))


def report_unsent(tx: Tx, handle: str, address: str) -> None:
    """Tell the visitor, who would otherwise wait for it."""
    customer = identities.find(tx, handle)
    if customer and not customer.email and (case := cases.current(tx, customer.id)) and not case.with_person:
        desk.tell(tx, customer, case.id, wording.say("widget.code_not_sent", customer.language, address=address))


def redeem(tx: Tx, handle: str, code: str) -> bool:
    """Link the handle to the address if this is its latest code. A wrong code uses up a try."""
    live = tx.tuples(
        """UPDATE codes SET tries = tries + 1 WHERE handle = %(handle)s AND tries < %(tries)s AND at > %(since)s
        AND at = (SELECT max(at) FROM codes WHERE handle = %(handle)s) RETURNING email, code""",
        {"handle": handle, "tries": TRIES, "since": now() - LIFETIME},
    )
    for address, expected in live:
        if hmac.compare_digest(expected.encode(), code.encode()):
            tx.run("UPDATE codes SET tries = %s WHERE handle = %s", [TRIES, handle])
            linking.link(tx, handle, address, proof=PROOF)
            return True
    return False


def asked_for(db: Reader, handle: str) -> set[str]:
    """The addresses that this visitor has lately claimed."""
    return {address for (address,) in db.tuples("SELECT email FROM codes WHERE handle = %s", [handle])}


def forget(tx: Tx) -> None:
    tx.run("DELETE FROM codes WHERE at < %s", [now() - DAY])
