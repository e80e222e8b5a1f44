"""Connects the ledger to the shops that are configured. A practice home connects to none."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING
from uuid import UUID

from bot.service import Chore, Service
from bot.worker import WorkerPool
from core import health, policy
from core.actions import ledger, reconcile
from core.actions.live import Live
from core.actions.settle import Settler
from core.health import Finding
from core.shops import orders
from core.shops.connector import Connector
from core.shops.orders import ShopDown
from core.shops.settings import ShopSettings

if TYPE_CHECKING:
    from channels.email.reading import Mail
    from channels.email.settings import MailSettings


def attach(service: Service) -> None:
    from channels.webhooks import routes

    settings, db = service.load(ShopSettings), service.db
    settler = Settler(db, service.shops, grace=timedelta(seconds=6 * settings.shop_timeout_seconds), api=service.calls)
    reconciler = reconcile.Reconciler(db, service.shops)
    handlers = {ledger.SETTLE: settler.run_job, reconcile.CHECK: reconciler.run_job}
    service.pools.append(WorkerPool("shops", handlers, threads=4, attempts=6, give_up=settler.give_up))
    service.chores.append(Chore("reconcile", 60 * settings.reconcile_minutes, reconciler.schedule))
    service.chores += [Chore(shop.title, 60, partial(watch, service, shop)) for shop in service.shops.values()]
    service.routers.append(routes.router(db, settings))


def order_refresher(service: Service) -> Callable[[UUID | str], None]:
    """What Slack and the console call with an action's id just before `approvals.approve`, outside the transaction."""
    return partial(Live(service.shops).before_approval, service.db)


def read_mail(raw: bytes, settings: "MailSettings | None" = None) -> "Mail | None":
    """As from its author, who is not the sender of a contact form's mail."""
    from channels.email import mime, opening, threads
    from channels.email.settings import MailSettings

    try:
        opened = opening.opened(raw, settings or MailSettings(), opening.Arrival())
    except mime.Unreadable:
        return None
    return opened.mail.but(
        sender=opened.author.address, name=opened.author.name, subject=threads.topic(opened.mail.subject)
    )


def watch(service: Service, shop: Connector) -> None:
    """A revoked token or a long outage is noticed even while no customer writes."""
    try:
        shop.ping()
        health.report(service.db, shop.title)
    except ShopDown as down:
        health.report(service.db, shop.title, str(down))
    service.db.transact(lambda tx: health.watch(tx, shop.title, silent_for=None, failing_for=timedelta(minutes=5)))


def checks(service: Service) -> Iterator[Finding]:
    if not service.shops:
        practice = "This is a practice home: actions use pretend money, and no real shop is contacted."
        none = "None is connected, so each approved action becomes a task for a person."
        yield Finding(subject="Shop", ok=True, detail=practice if service.practice else none)
    rules = policy.current(service.db)
    yield from _limits(service, rules)
    trusted = rules.trusted_systems
    for shop in service.shops.values():
        try:
            shop.ping()
            off = f"Every action goes for approval until a lead runs `throughline autonomy {shop.name} on`."
            detail = f"Connected. {'Autonomy is on.' if shop.name in trusted else off}"
            yield Finding(subject=shop.title, ok=True, detail=detail)
            yield from shop.permissions()
        except ShopDown as down:
            fix = "Check its address, credentials and permissions: see docs/shops.md."
            yield Finding(subject=shop.title, ok=False, detail=f"Not working: {down}.", fix=fix)


def _limits(service: Service, rules: policy.Policy) -> Iterator[Finding]:
    currency = orders.usual_currency(service.db)
    if currency and currency not in rules.limits:
        detail = f"Most orders are in {currency}, which has no limits, so every refund waits for approval."
        fix = f"Set limits for {currency} on the console's Policy page. To approve every refund, set them to 0."
        yield Finding(subject="Refund limits", ok=False, detail=detail, fix=fix)
