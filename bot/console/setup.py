"""The first run: from an empty home to a chat on the shop's site. Only credentials are left to settings."""

from typing import Any
from zoneinfo import available_timezones

from babel.numbers import is_currency
from starlette.responses import Response

from bot import doctor
from bot.console import policy_form
from bot.console.context import PageContext, Pages
from channels.webchat import origins
from channels.webchat.settings import ChatSettings
from core import policy, staff
from core.db import key_values
from core.db.database import Tx
from core.errors import Refused
from core.health import Finding
from core.importers import runs
from core.knowledge import articles, products, sites
from core.learning import backtest
from core.policy import Limits, Policy

pages = Pages()
TRIED = "setup.tried"
UPLOAD = "/setup/upload"


@pages.get("/setup", role="lead")
def checklist(visit: PageContext) -> Response:
    return _checklist(visit, None)


@pages.post("/setup", role="lead")
def check(visit: PageContext) -> Response:
    """`doctor`'s checks call every service, so they run only when asked for."""
    return _checklist(visit, sorted(doctor.findings(visit.service), key=lambda finding: finding.ok))


@pages.get("/setup/shop", role="lead")
def shop(visit: PageContext) -> Response:
    latest = next(iter(policy.versions(visit.db, 1)), None)
    rules = latest.policy if latest else Policy()
    currency, limits = _main_limits(rules)
    return visit.show(
        "setup_shop",
        rules=rules,
        version=latest.version if latest else 0,
        is_new=rules.shop_name == Policy().shop_name,
        currency=currency,
        limits=limits,
        zones=sorted(available_timezones()),
    )


@pages.post("/setup/shop", role="lead")
def save_shop(visit: PageContext) -> Response:
    base, currency = policy_form.base(visit), visit.text("currency").upper()
    amounts = {name: visit.amount(name) for name in Limits.model_fields}
    if not is_currency(currency) or None in amounts.values():
        raise Refused("Give the currency as a code, such as EUR, and all three limits.")
    typed: dict[str, Any] = {
        name: visit.text(name) for name in ("shop_name", "time_zone", "return_days", "refund_days")
    }
    others = {code: limits for code, limits in base.limits.items() if code != _main_limits(base)[0]}
    typed |= {"locale": visit.text("locale") or None, "draft_only": "draft_only" in visit.form}
    edited = policy_form.changed(base, typed | {"limits": others | {currency: amounts}})

    def store(tx: Tx) -> None:
        policy.change(tx, visit.person.id, **policy.rebased(base, edited, policy.current(tx)))
        staff.rename(tx, visit.person.id, visit.text("own_name"))

    visit.db.transact(store)
    return visit.done("Saved.", "/setup/articles")


@pages.get("/setup/articles", role="lead")
def help_centre(visit: PageContext) -> Response:
    facts = _uploads(visit, "site", "articles")
    return visit.show("setup_articles", count=articles.count(visit.db), sites=sites.followed(visit.db), **facts)


@pages.get("/setup/data", role="lead")
def data(visit: PageContext) -> Response:
    return visit.show("setup_data", counts=_counts(visit), **_uploads(visit, "products", "orders", "conversations"))


@pages.post("/setup/site", role="lead")
def import_site(visit: PageContext) -> Response:
    address = visit.text("address")
    address = address if "://" in address else f"https://{address}"
    if not address.lower().startswith(("http://", "https://")) or len(address) > 2000 or "@" in address.split("/")[2]:
        raise Refused("Give the address of a public page, such as https://shop.example/pages/faq.")
    visit.db.transact(lambda tx: runs.start(tx, "site", address, visit.person.id, {}))
    return visit.done("Reading the site.")


@pages.post("/setup/site/stop", role="lead")
def stop_reading(visit: PageContext) -> Response:
    site = visit.choice("site", sites.followed(visit.db))
    visit.db.transact(lambda tx: sites.follow(tx, site, False))
    return visit.done("It is no longer read. Its articles stay.")


@pages.post(UPLOAD, role="lead")
def upload(visit: PageContext) -> Response:
    kinds: tuple[runs.Kind, ...] = ("articles", "products", "orders", "conversations")
    kind, files = visit.choice("kind", kinds), visit.uploads
    if not files or (len(files) > 1 and kind == "orders"):
        raise Refused("Choose one file." if files else "Choose a file.")
    options = {name: visit.text(name) for name in ("currency", "site", "add", "staff") if visit.text(name)}
    for name, allowed in {"dates": ("dmy", "mdy"), "decimal": ("point", "comma")}.items():
        options |= {name: visit.choice(name, allowed)} if visit.text(name) else {}
    title = files[0].name if len(files) == 1 else f"{len(files)} files"
    visit.db.transact(lambda tx: runs.start(tx, kind, title, visit.person.id, options, files))
    return visit.done("Uploaded. It is being read.")


@pages.get("/setup/chat", role="lead")
def chat(visit: PageContext) -> Response:
    settings = visit.service.load(ChatSettings)
    return visit.show("setup_chat", listed=origins.listed(visit.db), settings=settings, url=visit.service.settings.url)


@pages.post("/setup/chat", role="lead")
def allow_sites(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: origins.save(tx, visit.text("sites"), visit.person.id))
    return visit.done("Saved. It applies at once.")


def _main_limits(rules: Policy) -> tuple[str, Limits]:
    """Dollars are there by default, so another currency is the one that the shop chose."""
    return next(iter(sorted(rules.limits.items(), key=lambda each: each[0] == "USD")), ("USD", Limits()))


def _uploads(visit: PageContext, *kinds: runs.Kind) -> dict[str, Any]:
    return {
        "runs": runs.latest(visit.db, kinds),
        "most_bytes": runs.MOST_BYTES,
        "most_files": runs.MOST_FILES,
        "too_large": runs.TOO_LARGE,
    }


def _counts(visit: PageContext) -> dict[str, int]:
    return {
        "products": products.count(visit.db),
        "orders": visit.db.value("SELECT count(*) FROM orders"),
        "conversations": backtest.imported(visit.db),
    }


def _checklist(visit: PageContext, findings: list[Finding] | None) -> Response:
    db, service, env, counts = visit.db, visit.service, visit.service.env, _counts(visit)
    steps = {
        "shop": visit.policy.shop_name != Policy().shop_name,
        "articles": articles.count(db) > 0,
        "data": bool(service.shops) or counts["orders"] > 0,
        "try": key_values.get(db, TRIED),
        "backtest": key_values.get(db, backtest.LATEST),
        "chat": "CHAT_ORIGINS" in env or origins.listed(db),
        "team": len(staff.everyone(db)) > 1,
    }
    return visit.show(
        "setup",
        # What a practice home holds is the sample's, and does not come along.
        done=set() if service.practice else {step for step, holds in steps.items() if holds},
        is_set=set(env),
        shops=service.shops,
        findings=findings,
    )
