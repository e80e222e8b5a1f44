"""One-time codes, with which a visitor proves an address. Every address is treated alike, a customer's or not."""

import hmac
import secrets
from datetime import timedelta

from core import letters, wording
from core.customers import identities
from core.db.database import Tx

LIFETIME = timedelta(minutes=10)
TRIES = 3
CODES_PER_HOUR = 3


def send(tx: Tx, handle: str, address: str, language: str | None, shop: str) -> None:
    """Mail a code, unless this address or this visitor has had too many: the tries of all its codes add up."""
    address = address.lower()
    tx.run("DELETE FROM codes WHERE at < now() - %s", [timedelta(hours=1)])
    if tx.value("SELECT count(*) FROM codes WHERE email = %s OR handle = %s", [address, handle]) >= CODES_PER_HOUR:
        return
    code = f"{secrets.randbelow(10**6):06}"
    tx.run("INSERT INTO codes (handle, email, code) VALUES (%s, %s, %s)", [handle, address, code])
    subject = wording.say("identity.code_subject", language, shop=shop)
    text = wording.say("identity.code_mail", language, shop=shop, code=code, minutes=LIFETIME.seconds // 60)
    letters.send(tx, letters.Letter(to=address, subject=subject, text=text))


def redeem(tx: Tx, handle: str, code: str) -> bool:
    """Link the handle to the address if this is its latest code. A wrong code uses up a try."""
    live = tx.tuples(
        """UPDATE codes SET tries = tries + 1 WHERE handle = %(handle)s AND tries < %(tries)s AND at > now() - %(life)s
        AND at = (SELECT max(at) FROM codes WHERE handle = %(handle)s) RETURNING email, code""",
        {"handle": handle, "tries": TRIES, "life": LIFETIME},
    )
    for address, expected in live:
        if hmac.compare_digest(expected.encode(), code.encode()):
            tx.run("UPDATE codes SET tries = %s WHERE handle = %s", [TRIES, handle])
            identities.link(tx, handle, address, proof="mailed code")
            return True
    return False
