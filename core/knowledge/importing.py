"""Imports files as articles. A file changes only the fields that it has changed since it was last imported."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from core.db.database import Database, Tx, as_json
from core.errors import Refused
from core.knowledge import articles, documents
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
    unread: dict[Path, str] = field(default_factory=dict)
    """Why each file could not be imported."""


class _Change(NamedTuple):
    file: Path
    draft: Draft
    digests: dict[str, str]
    present: Article | None


def import_path(
    db: Database, embedder: Embedder, path: Path, track: Callable[[Sequence[Path]], Iterable[Path]] = iter
) -> Imported:
    """Import a file, or every file under a folder. `track` wraps the list of files, to show progress."""
    result = Imported()
    embedding: deque[tuple[_Change, Future[Prepared]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:  # the next files are embedded while one is stored
        for change in _changes(db, track(_files(path)), result):
            embedding.append((change, pool.submit(Prepared.of, embedder, change.draft)))
            if len(embedding) > _THREADS:
                _store(db, *embedding.popleft(), result)
        while embedding:
            _store(db, *embedding.popleft(), result)
    return result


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


def _changes(db: Database, files: Iterable[Path], result: Imported) -> Iterator[_Change]:
    taken: dict[str, Path] = {}
    for file in files:
        try:
            draft = documents.read(file)
        except Refused as refusal:
            result.unread[file] = str(refusal)
            continue
        if taken.setdefault(draft.id, file) != file:
            result.unread[file] = f"Its id, {draft.id}, is taken by {taken[draft.id]}. Rename one of them."
        elif change := _change(db, file, draft):
            yield change
        else:
            result.unchanged += 1


def _change(db: Database, file: Path, draft: Draft) -> _Change | None:
    digests = {name: hashlib.sha256(to_json(value)).hexdigest()[:16] for name, value in draft}
    before = db.value("SELECT digests FROM article_imports WHERE id = %s", [draft.id]) or {}
    if digests == before:
        return None
    if present := articles.get(db, draft.id, staff=True):
        changed = {name: value for name, value in draft if digests[name] != before.get(name) and (before or value)}
        draft = present.draft.but(**changed)
    return _Change(file, draft, digests, present)


def _store(db: Database, change: _Change, embedded: Future[Prepared], result: Imported) -> None:
    def store(tx: Tx) -> Article:
        tx.run(
            """INSERT INTO article_imports (id, digests) VALUES (%s, %s)
            ON CONFLICT (id) DO UPDATE SET digests = excluded.digests""",
            [change.draft.id, as_json(change.digests)],
        )
        return articles.store(tx, prepared, AUTHOR)

    try:
        prepared = embedded.result()
    except Refused as refusal:
        result.unread[change.file] = str(refusal)
        return
    if db.transact(store, repeatable=True) == change.present:
        result.unchanged += 1
    else:
        result.published += 1
