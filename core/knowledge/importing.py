"""Imports files as articles. A file changes only the fields that it has changed since it was last imported."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic_core import to_json

from core.db.database import Database, Tx, as_json
from core.errors import Refused
from core.knowledge import articles, documents
from core.knowledge.articles import Draft, Prepared
from core.knowledge.embeddings import Embedder

AUTHOR = "import"
_ILLUSTRATIONS = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".woff", ".woff2"}
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass
class Imported:
    published: int = 0
    unchanged: int = 0
    unread: dict[Path, str] = field(default_factory=dict)
    """Why each file could not be imported."""


def import_path(
    db: Database, embedder: Embedder, path: Path, track: Callable[[Sequence[Path]], Iterable[Path]] = iter
) -> Imported:
    """Import a file, or every file under a folder. `track` wraps the list of files, to show progress."""
    result = Imported()
    taken: dict[str, Path] = {}
    for file in track(_files(path)):
        try:
            draft = documents.read(file)
            if taken.setdefault(draft.id, file) != file:
                raise Refused(f"Its id, {draft.id}, is taken by {taken[draft.id]}. Rename one of them.")
            changed = _import(db, embedder, draft)
        except Refused as refusal:
            result.unread[file] = str(refusal)
        else:
            result.published += changed
            result.unchanged += not changed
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


def _import(db: Database, embedder: Embedder, draft: Draft) -> bool:
    digests = {name: hashlib.sha256(to_json(value)).hexdigest()[:16] for name, value in draft}
    before = db.value("SELECT digests FROM article_imports WHERE id = %s", [draft.id]) or {}
    if digests == before:
        return False
    present = articles.get(db, draft.id, staff=True)
    if present:
        changes = {name: value for name, value in draft if digests[name] != before.get(name) and (before or value)}
        draft = present.draft.but(**changes)
    prepared = Prepared.of(embedder, draft)

    def store(tx: Tx) -> bool:
        tx.run(
            """INSERT INTO article_imports (id, digests) VALUES (%s, %s)
            ON CONFLICT (id) DO UPDATE SET digests = excluded.digests""",
            [draft.id, as_json(digests)],
        )
        return articles.store(tx, prepared, AUTHOR) != present

    return db.transact(store, repeatable=True)
