"""`import kb`, `import products` and `search`."""

import logging
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell
from core.errors import Refused

if TYPE_CHECKING:
    from bot.service import Service

Hit = tuple[str, float, str, str]
"""An id, a score, a heading and a text."""


def register(groups: Groups) -> None:
    groups.imports.command("kb")(import_kb)
    groups.imports.command("products")(import_products)
    groups.main.command()(search)


def import_kb(
    source: Annotated[str, typer.Argument(metavar="PATH|URL", help="A file, a folder of files, or a help site.")],
    once: Annotated[bool, typer.Option("--once", help="Do not read the site again every day.")] = False,
) -> None:
    """Import articles from a help site, from Markdown, text, HTML, Word and PDF files, or from a help desk's JSON."""
    from bot import service as services
    from bot.parts import imports
    from bot.progress import progress
    from core.knowledge import importing, sites

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its complaints do not name the file
    is_site = source.lower().startswith(("http://", "https://"))
    with services.opened() as service:
        db = service.db
        if not is_site:
            result = importing.import_path(db, service.embedder, Path(source), lambda f: progress(f, "Importing"))
        else:
            if once:  # even if the site is down
                db.transact(lambda tx: sites.follow(tx, source, False))
            result = sites.import_site(db, service.embedder, source, lambda pages: progress(pages, "Reading"))
            db.transact(lambda tx: sites.follow(tx, source, not once))
    tell("\n".join(imports.articles_report(result)))
    if result.unread:
        raise Refused(f"{len(result.unread)} of the {'pages' if is_site else 'files'} could not be imported.")


def import_products(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            exists=True, dir_okay=False, help="The export, or all its parts. Without one, the connected shop."
        ),
    ] = None,
    site: Annotated[str | None, typer.Option(help="The shop's address, for links to the products.")] = None,
    currency: Annotated[str | None, typer.Option(help="Of the prices, if it is not that of the orders.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Keep offering the products that are not in the files.")] = False,
) -> None:
    """Import the catalogue from Shopify's or WooCommerce's product export, or from the connected shop."""
    from bot import service as services
    from bot.parts import imports
    from core.importers.products import load, sync
    from core.shops.orders import ShopDown
    from core.shops.settings import ShopSettings

    with services.opened() as service:
        if files:
            listed, saved = load.load(service.db, files, site=site, currency=currency, whole=not add)
        elif service.practice or not sync.is_possible(settings := service.load(ShopSettings)):
            raise Refused("Give a product export, or connect a Shopify or WooCommerce shop.")
        else:
            try:
                listed, saved = sync.run(service.db, settings)
            except ShopDown as down:
                raise Refused(f"The catalogue cannot be read: {down}. Nothing was changed.") from None
    tell("\n".join(imports.products_report(listed, saved)))


def search(
    query: Annotated[list[str] | None, typer.Argument(help="Without it, one query per line of standard input.")] = None,
    as_json: Json = False,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most hits for each query.")] = 5,
    customer: Annotated[str | None, typer.Option(metavar="EMAIL", help="Search this customer's history.")] = None,
    staff: Annotated[bool, typer.Option("--staff", help="Include staff-only articles.")] = False,
) -> None:
    """Search the articles, or one customer's history."""
    from bot import service as services

    with services.opened() as service:
        for text in [" ".join(query)] if query else _lines():
            hits, confident = (
                _history(service, customer, text, limit) if customer else _articles(service, text, limit, staff)
            )
            if as_json:
                found = [{"id": id, "score": round(score, 4)} for id, score, _, _ in hits]
                print_json({"query": text, "hits": found, "confident": confident})
            else:
                _show(text, hits, "" if confident or customer else "None of these is a confident match.")


def _lines() -> Iterable[str]:
    return (line.decode("utf-8-sig", "replace").rstrip("\r\n") for line in sys.stdin.buffer)


def _articles(service: "Service", text: str, limit: int, staff: bool) -> tuple[list[Hit], bool]:
    found = service.library.search(service.db, text, limit=limit, staff=staff)
    return [(hit.article, hit.score, hit.title, hit.text) for hit in found.passages], found.confident


def _history(service: "Service", email: str, text: str, limit: int) -> tuple[list[Hit], bool]:
    """The agent never answers from an earlier message alone, so this is never confident."""
    from core import identities
    from core.memory import history

    customer = identities.find(service.db, identities.email_handle(email))
    found = history.search(service.db, service.embedder, customer.id, text, limit) if customer else []
    return [(hit.id, hit.score, f"{hit.at:%Y-%m-%d} {hit.role}", hit.text) for hit in found], False


def _show(query: str, hits: list[Hit], remark: str) -> None:
    print(f"? {query}")
    for id, score, heading, text in hits:
        lines = [textwrap.fill("".join(filter(str.isprintable, line)), 94) for line in text.expandtabs().splitlines()]
        print(f"{score:.2f}  {heading} [{id}]", textwrap.indent("\n".join(lines), " " * 6), sep="\n")
    print(remark if hits else "Nothing found.", flush=True)
