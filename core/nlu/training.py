"""Learns from the examples once, and keeps what was learnt in the user's cache folder."""

import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from core.errors import Refused
from core.knowledge.embeddings import Embedder, Vector
from core.nlu import evidence, heads, lessons
from core.nlu.heads import Head
from core.nlu.procedures import Procedure

DECAY = {"request": 0.001, "tone": 0.004, "alarm": 0.001}
"""Tone is a matter of degree, so its head is kept from trusting any one example much."""
KEPT = 12
"""How many sets of heads stay in the cache, which all of a user's installations share."""


def learn(embedder: Embedder, procedures: Mapping[str, Procedure], folder: Path) -> dict[str, Head]:
    """The heads by name. They are kept under the model's name and everything else that could change them."""
    sources = [*Path(__file__).parent.glob("*.py"), *(files("kb") / "signals").iterdir()]
    examples = [(name, procedure.is_own, procedure.examples) for name, procedure in procedures.items()]
    recipe = sorted(hashlib.sha256(source.read_bytes()).digest() for source in sources if source.is_file())
    path = folder / f"heads-{_digest(embedder.name, recipe, examples)}.npz"
    try:
        return _unpack(_read(path) or _learn_once(embedder, procedures, path))
    except OSError as error:
        raise Refused(f"Cannot write to {folder} ({error.strerror}). Set XDG_CACHE_HOME to another folder.") from None


def _learn_once(embedder: Embedder, procedures: Mapping[str, Procedure], path: Path) -> dict[str, Any]:
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent / f"{_digest(embedder.name)}.lock"):
        if learnt := _read(path):
            return learnt
        trained = _train(embedder, procedures, path.parent)
        learnt = {f"{name}.{part}": np.asarray(a) for name, head in trained.items() for part, a in vars(head).items()}
        _write(path, learnt)
        for old in sorted(path.parent.glob("heads-*.npz"), key=os.path.getmtime)[:-KEPT]:
            old.unlink(missing_ok=True)
        return learnt


def _train(embedder: Embedder, procedures: Mapping[str, Procedure], folder: Path) -> dict[str, Head]:
    courses = lessons.courses(procedures)
    seen = {text: evidence.of(text) for text in {lesson.text for course in courses.values() for lesson in course}}
    vectors = _vectors(embedder, sorted(seen), folder / f"vectors-{_digest(embedder.name)}.npz")
    requests = courses["request"]
    trained = {"glance": heads.train(requests, [], [seen[lesson.text] for lesson in requests])}
    if own := [lesson for lesson in requests if procedures[lesson.label].is_own]:
        trained["own"] = heads.memorise(own, [vectors[lesson.text] for lesson in own])
    for name, course in courses.items():
        rows = [vectors[lesson.text] for lesson in course]
        trained[name] = heads.train(course, rows, [seen[lesson.text] for lesson in course], DECAY[name])
        if embedder.multilingual:  # English spelling would mislead about other languages
            trained[f"foreign {name}"] = heads.train(course, rows, [])
    return trained


def _vectors(embedder: Embedder, texts: Sequence[str], path: Path) -> dict[str, Vector]:
    """Only examples that this model has not embedded before are embedded."""
    from rich.console import Console
    from rich.progress import track

    stored = _read(path) or {"keys": (), "vectors": ()}
    known = dict(zip(map(str, stored["keys"]), stored["vectors"], strict=True))
    if new := sorted((text for text in texts if _digest(text) not in known), key=len):
        print(f"Learning from {len(new):,} new examples. This happens once.", file=sys.stderr)
        console = Console(stderr=True)
        batches = [new[at : at + 64] for at in range(0, len(new), 64)]
        for batch in track(batches, "Learning", console=console, transient=True, disable=not console.is_terminal):
            known.update(zip(map(_digest, batch), embedder.embed(batch), strict=True))
        _write(path, {"keys": np.array(list(known)), "vectors": np.array(list(known.values()))})
    return {text: known[_digest(text)] for text in texts}


def _unpack(arrays: Mapping[str, Any]) -> dict[str, Head]:
    return {
        name: Head(
            tuple(arrays[f"{name}.labels"].tolist()),
            *(arrays[f"{name}.{part}"] for part in ("meaning", "cues", "spelling", "bias")),
        )
        for name in {key.partition(".")[0] for key in arrays}
    }


def _read(path: Path) -> dict[str, Any] | None:
    """A file that is missing or damaged is made again."""
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    return None


def _write(path: Path, arrays: Mapping[str, Any]) -> None:
    """Readers take no lock, so the file appears whole or not at all."""
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        np.savez(file, **arrays)
    draft.replace(path)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]
