"""Erasure across the core and the channels, and the retention period."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from bot.service import Chore, Service
from core import policy
from core.customers import privacy
from core.customers.privacy import Receipt
from core.db.database import Tx
from core.records import now


def attach(service: Service) -> None:
    service.chores.append(Chore("retention", 3600, partial(apply_retention, service)))


def erase(service: Service, customer_id: UUID, actor: str) -> Receipt:
    from channels.slack import erasure
    from core.learning import quotes

    quoted = quotes.of_customer(service.db, customer_id)
    rewritten = quotes.prepare_erasure(service.db, service.embedder, quoted) if quoted else {}

    def everywhere(tx: Tx) -> Receipt:
        erasure.forget(tx, customer_id)
        quotes.erase(tx, customer_id, rewritten)
        return privacy.erase(tx, customer_id, actor)

    return service.db.transact(everywhere)


def apply_retention(service: Service) -> None:
    days = policy.current(service.db).retention_days
    if days is None:
        return
    before = now() - timedelta(days=days)
    while service.db.transact(partial(privacy.expire, before=before)):
        pass
    while dormant := privacy.dormant(service.db, before):
        for customer_id in dormant:
            erase(service, customer_id, "retention")
