"""Imports a help site, and reads it again every day."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import partial
from pathlib import PurePosixPath

import httpx

from core.db import key_values
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.knowledge import chunking, crawler, documents, importing
from core.knowledge.articles import Draft
from core.knowledge.crawler import Crawler, Page
from core.knowledge.embeddings import Embedder
from core.knowledge.importing import Imported, Source

FOLLOWED = "knowledge.sites"
FROM_CONSOLE = "knowledge.site_from_console"
AGAIN_AFTER = timedelta(days=1)
_LINK = re.compile(r"\[[^\[\]]*\]\([^()]*\)")


def import_site(
    db: Database,
    embedder: Embedder,
    site: str,
    track: Callable[[Iterator[Page]], Iterable[Page]] = iter,
    transport: httpx.BaseTransport | None = None,
) -> Imported:
    """The whole site is read before anything is stored, so one that goes down meanwhile changes nothing."""
    known, result = importing.addresses(db, site), Imported()
    drafts: dict[str, Draft] = {}
    gone = []
    with httpx.Client(transport=transport) as client:
        reader = Crawler(client, site)
        for page in track(reader.pages(known)):
            try:
                if page.state == "failed":
                    raise Refused(page.why)
                if page.state == "read" and (draft := _article(page)):
                    drafts[page.url] = draft
                elif page.url in known:
                    gone.append(known[page.url])
            except Refused as refusal:
                result.unread[page.url] = str(refusal)
    _require_whole(site, drafts, known)
    if reader.cut_short:
        result.unread[site] = f"Only its first {crawler.MAX_PAGES:,} pages were read. Give the address of a part of it."
    importing.import_sources(db, embedder, _sources(db, site, drafts, known), result)
    for id in gone:
        result.unpublished += db.transact(partial(importing.withdraw, id=id))
    return result


def followed(db: Reader) -> list[str]:
    return list(key_values.get(db, FOLLOWED) or ())


def is_from_console(db: Reader, site: str) -> bool:
    return bool(key_values.get(db, f"{FROM_CONSOLE}:{site}"))


def follow(tx: Tx, site: str, on: bool, *, from_console: bool = False) -> None:
    """Whether a site that has just been read is read again every day."""
    key_values.put(tx, FOLLOWED, sorted({*followed(tx), site} if on else {*followed(tx)} - {site}))
    key_values.put(tx, f"{FROM_CONSOLE}:{site}", from_console)
    take_turn(tx, site, timedelta())


def take_turn(tx: Tx, site: str, every: timedelta = AGAIN_AFTER) -> bool:
    """True for one worker, once a day."""
    return key_values.due(tx, f"{FOLLOWED}:{site}", every)


def _article(page: Page) -> Draft | None:
    """None for a page that only lists others."""
    path = PurePosixPath(httpx.URL(page.url).path)
    path = path.parent if path.stem == "index" else path
    draft = documents.parse(
        re.sub(r"\.(?:html?|php|aspx?|pdf|md)$", "", path.name) or "index", page.suffix, page.content
    )
    prose = sum(len(piece.text) for piece in chunking.passages(_LINK.sub("", draft.body)))
    return draft.but(url=page.url) if prose > 20 * len(_LINK.findall(draft.body)) or prose > 400 else None


def _require_whole(site: str, drafts: dict[str, Draft], known: dict[str, str]) -> None:
    """A site that is closed for the moment may answer every address with one notice, or with none."""
    if not drafts:
        raise Refused(f"{site} shows no page with text, perhaps because scripts write it. Nothing was changed.")
    bodies = Counter(draft.body for url, draft in drafts.items() if url in known)
    if bodies and max(bodies.values()) > max(len(known) / 2, 1):
        raise Refused(f"{site} shows the same text on most of its pages, as if it were down. Nothing was changed.")


def _sources(db: Reader, site: str, drafts: dict[str, Draft], known: dict[str, str]) -> Iterator[Source]:
    """A page keeps its id. A new one is named by the end of its address, or by all of it if that is taken."""
    taken, bodies = importing.ids_of_pages(db), set()
    for url, draft in sorted(drafts.items(), key=lambda each: each[0] not in known):
        if url not in known and draft.body in bodies:
            continue
        id = known.get(url) or (draft.id if draft.id not in taken else re.sub(r"\W+", "-", url.partition("//")[2]))
        taken.add(id)
        bodies.add(draft.body)
        yield Source(url, draft.but(id=id[:400]), site)
