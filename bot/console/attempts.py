"""How often anyone may try to sign in. The limits are the same whether or not an address belongs to staff."""

from datetime import timedelta

from core.errors import Refused
from core.limits import Bucket


class Attempts:
    def __init__(self, redis_url: str | None) -> None:
        self._by_client = Bucket("sign-in:client", 30, timedelta(minutes=10), redis_url)
        self._by_email = Bucket("sign-in:email", 5, timedelta(minutes=30), redis_url)

    def count(self, client: str, email: str | None = None) -> None:
        if seconds := self._by_client.take(client) or (email and self._by_email.take(email)):
            raise Refused(f"Too many attempts to sign in. Try again in {int(seconds) // 60 + 1} min.")
