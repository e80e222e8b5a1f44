"""Imports articles. A file or page changes only the fields that it has changed since it was last imported."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from core.db.database import Database, Reader, Tx, as_json
from core.errors import Refused
from core.knowledge import articles, documents, help_desks
from core.knowledge.articles import Article, Draft, Prepared
from core.knowledge.embeddings import Embedder

AUTHOR = "import"
_THREADS = min(os.cpu_count() or 1, 4)
_ILLUSTRATIONS = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".woff", ".woff2"}
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass
class Imported:
    published: int = 0
    unchanged: int = 0
    unpublished: int = 0
    private: int = 0
    """How many of all that were read are for staff only."""
    unread: dict[Path | str, str] = field(default_factory=dict)
    """Why each file or page could not be imported."""


class Source(NamedTuple):
    where: Path | str
    draft: Draft
    site: str = ""
    """For a page, the address by which its site was imported."""


class _Change(NamedTuple):
    source: Source
    draft: Draft
    digests: dict[str, str]
    present: Article | None


def import_path(
    db: Database, embedder: Embedder, path: Path, track: Callable[[Sequence[Path]], Iterable[Path]] = iter
) -> Imported:
    """Import a file, or every file under a folder. `track` wraps the list of files, to show progress."""
    result = Imported()
    import_sources(db, embedder, _read(db, path, track(_files(path)), result), result)
    return result


def import_sources(db: Database, embedder: Embedder, sources: Iterable[Source], result: Imported) -> None:
    embedding: deque[tuple[_Change, Future[Prepared]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:  # the next articles are embedded while one is stored
        for change in _changes(db, sources, result):
            embedding.append((change, pool.submit(Prepared.of, embedder, change.draft)))
            if len(embedding) > _THREADS:
                _store(db, *embedding.popleft(), result)
        while embedding:
            _store(db, *embedding.popleft(), result)


def addresses(db: Reader, site: str) -> dict[str, str]:
    """The id of each page that has been imported from a site."""
    return dict(db.tuples("SELECT address, id FROM article_imports WHERE site = %s ORDER BY id", [site]))


def ids_of_pages(db: Reader) -> set[str]:
    return {id for (id,) in db.tuples("SELECT id FROM article_imports WHERE site <> ''")}


def unchecked(db: Reader) -> int:
    """How many public articles were last imported by a release that read fewer signs of what is private."""
    sql = """SELECT count(*) FROM article_imports AS i JOIN articles AS a ON a.id = i.id
        JOIN article_versions AS v ON v.id = a.id AND v.version = a.version WHERE site IS NULL AND NOT staff_only"""
    return int(db.value(sql))


def withdraw(tx: Tx, id: str) -> bool:
    """Unpublish an article whose source is gone. It is published again if that comes back."""
    present = articles.get(tx, id, staff=True)
    if present and present.published:
        articles.unpublish(tx, id, AUTHOR)
        tx.run("UPDATE article_imports SET digests = digests || %s WHERE id = %s", [as_json({"gone": ""}), id])
    return bool(present and present.published)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise Refused(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if not file.is_dir()
        and file.suffix.lower() not in _ILLUSTRATIONS
        and not any(part.startswith(_LITTER) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise Refused(f"{path} holds no files to import.")
    return files


def _read(db: Database, root: Path, files: Iterable[Path], result: Imported) -> Iterator[Source]:
    for file in files:
        try:
            if file.suffix.lower() == ".json":
                for draft, remark in help_desks.read(file):
                    result.unread |= {file: remark} if remark else {}
                    yield Source(f"{file}, {draft.title}", draft)
            elif file.stem.lower() in ("index", "_index") and root != file and root != file.parent:
                draft = documents.read(file, "-".join(file.parent.relative_to(root).parts))
                db.transact(partial(_retire_index, draft), repeatable=True)
                yield Source(file, draft)
            else:
                yield Source(file, documents.read(file))
        except Refused as refusal:
            result.unread[file] = str(refusal)


def _retire_index(successor: Draft, tx: Tx) -> None:
    """The first release stored one such page under the id `index`."""
    earlier = articles.get(tx, "index", staff=True)
    legacy = tx.value("SELECT site IS NULL FROM article_imports WHERE id = 'index'")
    if legacy and earlier and (earlier.title == successor.title or earlier.body == successor.body):
        withdraw(tx, "index")


def _changes(db: Database, sources: Iterable[Source], result: Imported) -> Iterator[_Change]:
    taken: dict[str, Path | str] = {}
    for source in sources:
        id = source.draft.id
        if id in taken:
            result.unread[source.where] = f"Its id, {id}, is taken by {taken[id]}. Rename one of them."
            continue
        taken[id] = source.where
        result.private += source.draft.staff_only
        if change := _change(db, source):
            yield change
        else:
            result.unchanged += 1


def _change(db: Database, source: Source) -> _Change | None:
    draft = source.draft
    digests = {name: hashlib.sha256(to_json(value)).hexdigest()[:16] for name, value in draft}
    rows = db.tuples("SELECT digests, site FROM article_imports WHERE id = %s", [draft.id])
    before, site = rows[0] if rows else ({}, None)
    if digests == before:
        if site != source.site:
            db.transact(partial(_record, source, digests), repeatable=True)
        return None
    if present := articles.get(db, draft.id, staff=True):
        changed = {name: value for name, value in draft if digests[name] != before.get(name) and (before or value)}
        draft = present.draft.but(**changed)
    return _Change(source, draft, digests, present)


def _record(source: Source, digests: dict[str, str], tx: Tx) -> None:
    tx.run(
        """INSERT INTO article_imports (id, digests, site, address) VALUES (%s, %s, %s, %s) ON CONFLICT (id)
        DO UPDATE SET digests = excluded.digests, site = excluded.site, address = excluded.address""",
        [source.draft.id, as_json(digests), source.site, str(source.where) if source.site else None],
    )


def _store(db: Database, change: _Change, embedded: Future[Prepared], result: Imported) -> None:
    def store(tx: Tx) -> Article:
        _record(change.source, change.digests, tx)
        return articles.store(tx, prepared, AUTHOR)

    try:
        prepared = embedded.result()
    except Refused as refusal:
        result.unread[change.source.where] = str(refusal)
        if change.draft.staff_only or not change.draft.body:  # what it said before is no longer for customers
            result.unpublished += db.transact(partial(withdraw, id=change.draft.id))
        return
    if db.transact(store, repeatable=True) == change.present:
        result.unchanged += 1
    else:
        result.published += 1
