"""The embedding model, and keeping the stored vectors, the help sites and the catalogue up to date."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from bot.service import Chore, Service
from core import team
from core.db import key_values
from core.errors import Refused
from core.health import Finding
from core.importers.products import sync
from core.knowledge import articles, importing, products, reembedding, sites, stored_model
from core.knowledge.public_web import PublicOnly
from core.records import Record
from core.shops.orders import ShopDown
from core.shops.settings import ShopSettings

OTHER_MODEL, UNSYNCED = "knowledge:model", "knowledge:products"
UNCHECKED, IMPORT_AGAIN = "knowledge:unchecked", "Run `throughline import kb` on their files again."
SYNC_EVERY = timedelta(hours=1)


class SiteSettings(Record):
    import_private_sites: bool = False


def console_transport(service: Service) -> PublicOnly | None:
    """A lead is not the operator, and must not get the server to read what only it can reach."""
    return None if service.load(SiteSettings).import_private_sites else PublicOnly()


def attach(service: Service) -> None:
    service.chores += [
        Chore("catalogue", 30, partial(_refresh, service)),
        Chore("vectors", 900, partial(_embed_stragglers, service)),
        Chore("help sites", 3600, partial(_read_sites, service)),
        Chore("products", 600, partial(_sync_products, service)),
    ]


def checks(service: Service) -> Iterator[Finding]:
    count, model = articles.count(service.db), service.embedder.name
    fix = "Without articles every question goes to a person. Run `throughline import kb PATH`."
    yield Finding(subject="Articles", ok=count > 0, detail=f"{count} published", fix=fix)
    if unchecked := _unchecked(service):
        yield Finding(subject="Private articles", ok=False, detail=unchecked, fix=IMPORT_AGAIN)
    yield Finding(subject="Products", ok=True, detail=f"{products.count(service.db):,} on sale")
    problem = stored_model.mismatch(service.db, model)
    yield Finding(subject="Embedding model", ok=not problem, detail=problem or model, fix="Check EMBEDDING_MODEL.")


def _refresh(service: Service) -> None:
    """Reads changed articles before a customer has to wait for that."""
    if problem := stored_model.mismatch(service.db, service.embedder.name):
        service.db.transact(lambda tx: team.alert(tx, OTHER_MODEL, problem), repeatable=True)
    service.library.articles(service.db)
    service.library.products(service.db)


def _embed_stragglers(service: Service) -> None:
    """During a change of model, processes that have not been restarted yet go on storing the old one's vectors."""
    if key_values.get(service.db, stored_model.MARK) and not stored_model.mismatch(service.db, service.embedder.name):
        for _ in reembedding.steps(service.db, service.embedder):
            pass


def _unchecked(service: Service) -> str | None:
    count = importing.unchecked(service.db)
    return (
        f"{count} articles were imported before every form of draft and hidden text was recognised" if count else None
    )


def _read_sites(service: Service) -> None:
    unchecked = _unchecked(service)
    _report(service, UNCHECKED, unchecked and f"{unchecked}. {IMPORT_AGAIN}")
    for site in sites.followed(service.db):
        if service.db.transact(partial(sites.take_turn, site=site)):
            try:
                transport = console_transport(service) if sites.is_from_console(service.db, site) else None
                unread = sites.import_site(service.db, service.embedder, site, transport=transport).unread
                problem = next((f"{where} could not be imported: {why}" for where, why in unread.items()), None)
            except Refused as refusal:
                problem = str(refusal)
            _report(service, f"knowledge:{site}", problem)


def _sync_products(service: Service) -> None:
    settings = service.load(ShopSettings)
    if service.practice or not sync.is_possible(settings):
        return
    if service.db.transact(lambda tx: key_values.due(tx, UNSYNCED, SYNC_EVERY)):
        try:
            sync.run(service.db, settings)
            _report(service, UNSYNCED, None)
        except ShopDown as down:
            scope = " Shopify's app needs the scope read_products." if settings.shopify_store else ""
            _report(service, UNSYNCED, f"The shop's catalogue cannot be read: {down}.{scope}")


def _report(service: Service, key: str, problem: str | None) -> None:
    service.db.transact(
        lambda tx: team.alert(tx, key, problem) if problem else team.clear_alert(tx, key), repeatable=True
    )
