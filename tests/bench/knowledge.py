"""Import and search at 35 and 5,000 articles, with the real model and database."""

import json
import statistics
import tempfile
import time
import tomllib
from itertools import cycle, islice
from pathlib import Path

from bot import service as services
from core.knowledge import chunking, documents, importing
from core.knowledge.search import Library

ROOT = Path(__file__).parents[2]
SAMPLE = sorted((ROOT / "kb" / "articles").iterdir())
QUESTIONS = [row[0] for row in tomllib.loads((ROOT / "tests/core/knowledge/questions.toml").read_text())["answerable"]]
GOODS = "kettle lamp tent scarf skillet blanket backpack jacket candle teapot hammock".split()  # noqa: SIM905


def write(folder, count):
    """35 of the sample shop's articles, then notes of one passage each about numbered products."""
    for file in SAMPLE[:35]:
        (folder / file.name).write_bytes(file.read_bytes())
    texts = [piece.text for file in SAMPLE for piece in chunking.passages(documents.read(file).body)]
    for number, (good, text) in enumerate(islice(zip(cycle(GOODS), cycle(texts)), count - 35)):
        (folder / f"note-{number}.md").write_text(f"# The HP-{number} {good}\n\n{text.split('. ')[0]}.\n")


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def measure(service, folder, count):
    db, embedder = service.db, service.embedder
    write(folder, count)
    figures = {
        "import_s": timed(importing.import_path, db, embedder, folder),
        "import_again_s": timed(importing.import_path, db, embedder, folder),
    }
    library, asked = Library(embedder), list(zip(QUESTIONS, embedder.embed(QUESTIONS), strict=True))
    figures["first_search_ms"] = 1000 * timed(library.search, db, *asked[0])
    for name, work in (("search", library.search), ("notices", library.notices)):
        times = [1000 * timed(work, db, *question) for question in asked * 5]
        figures |= {f"{name}_p50_ms": statistics.median(times), f"{name}_p95_ms": statistics.quantiles(times, n=20)[-1]}
    sizes = {"bench": "knowledge", "articles": count, "vectors": db.value("SELECT count(*) FROM article_vectors")}
    return sizes | {name: round(value, 2) for name, value in figures.items()}


if __name__ == "__main__":
    for count in (35, 5000):
        with (
            tempfile.TemporaryDirectory() as home,
            tempfile.TemporaryDirectory() as folder,
            services.opened({"THROUGHLINE_HOME": home}) as service,
        ):
            print(json.dumps(measure(service, Path(folder), count)), flush=True)
