"""Imports, searches and whole turns in a small shop and in one of 5,000 articles and 50,000 variants."""

import csv
import json
import statistics
import tempfile
import time
import tomllib
from contextlib import ExitStack
from itertools import cycle, islice, product
from pathlib import Path
from uuid import uuid4

from bot import service as services
from core.importers.products import load
from core.knowledge import answers, chunking, documents, importing
from core.knowledge.search import Library
from tests.support import builders

ROOT = Path(__file__).parents[2]
SAMPLE = sorted((ROOT / "kb" / "articles").iterdir())
QUESTIONS = [row[0] for row in tomllib.loads((ROOT / "tests/core/knowledge/questions.toml").read_text())["answerable"]]
GOODS = "kettle lamp tent scarf skillet blanket backpack jacket candle teapot hammock".split()  # noqa: SIM905
COLUMNS = ["Handle", "Title", "Body (HTML)", "Type", "Option1 Name", "Option1 Value", "Option2 Name", "Option2 Value"]
COLUMNS += ["Variant SKU", "Variant Inventory Qty", "Variant Price"]


def write(folder, count):
    """35 of the sample shop's articles, then notes of one passage each about numbered products."""
    for file in SAMPLE[:35]:
        (folder / file.name).write_bytes(file.read_bytes())
    texts = [piece.text for file in SAMPLE for piece in chunking.passages(documents.read(file).body)]
    for number, (good, text) in enumerate(islice(zip(cycle(GOODS), cycle(texts)), count - 35)):
        (folder / f"note-{number}.md").write_text(f"# The HP-{number} {good}\n\n{text.split('. ')[0]}.\n")


def write_products(file, variants):
    """Ten variants to a product, in Shopify's export. Returns questions about some of them."""
    makes = [
        "".join(parts).title() for parts in product("bdfgklmnprstvz", ["ar", "el", "im", "on", "ur"], "aeiou", "lnsx")
    ]
    titles = [f"{make} {good}" for make, good in islice(product(makes, GOODS), variants // 10)]
    about = "<p>Made of steel and oak for daily use.</p><ul><li>Weighs 800 g</li><li>Wipe it clean</li></ul>"
    with file.open("w", newline="") as sheet:
        rows = csv.writer(sheet)
        rows.writerow(COLUMNS)
        for title, size, colour in product(titles, ("S", "M", "L", "XL", "XXL"), ("Red", "Blue")):
            handle, kind = title.lower().replace(" ", "-"), title.split()[1]
            rows.writerow(
                [handle, title, about, kind, "Size", size, "Colour", colour, f"{handle}-{size}-{colour}", 3, 25]
            )
    forms = ["How much is the {}?", "Is the {} in stock in blue?", "What is the {} made of?"]
    asked = [form.format(title) for form, title in zip(cycle(forms), titles[:: len(titles) // 30])]
    return asked + [f"Do you sell a {good}?" for good in GOODS]


def percentiles(name, work, inputs):
    times = [1000 * timed(work, each) for each in inputs]
    return {f"{name}_p50_ms": statistics.median(times), f"{name}_p95_ms": statistics.quantiles(times, n=20)[-1]}


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def measure(service, folder, count, variants):
    db, embedder = service.db, service.embedder
    write(folder, count)
    figures = {
        "import_s": timed(importing.import_path, db, embedder, folder),
        "import_again_s": timed(importing.import_path, db, embedder, folder),
    }
    library, asked = Library(embedder), list(zip(QUESTIONS, embedder.embed(QUESTIONS), strict=True))
    figures["first_search_ms"] = 1000 * timed(library.search, db, *asked[0])
    for name, work in (("search", library.search), ("notices", library.notices)):
        figures |= percentiles(name, lambda question, work=work: work(db, *question), asked * 5)
    of_products = write_products(folder / "products.csv", variants)
    figures["import_products_s"] = timed(load.load, db, [folder / "products.csv"])
    figures["first_answer_ms"] = 1000 * timed(answers.answer, db, service.library, answers.Question(text="Returns?"))
    sizes = {
        "bench": "knowledge",
        "articles": count,
        "variants": variants,
        "vectors": db.value("SELECT count(*) FROM article_vectors"),
    }
    print(json.dumps(sizes | {name: round(value, 2) for name, value in figures.items()}), flush=True)
    return of_products


def compare_turns(subject, shops):
    """The shops take turns, since a shared machine's speed drifts. Each is a service with its questions."""

    def turn(service, text):
        return timed(service.agent.respond, service.db, builders.incoming(text, f"{uuid4().hex}@example.org"))

    rounds = zip(*([(service, text) for text in questions * 2] for service, questions in shops), strict=False)
    times = [[1000 * turn(*each) for each in together] for together in rounds]
    small, large = (round(statistics.median(each), 1) for each in zip(*times, strict=True))
    print(json.dumps({"bench": "knowledge", "turn_about": subject, "small_p50_ms": small, "large_p50_ms": large}))


def main():
    with ExitStack() as stack:
        shops = []
        for count, variants in ((35, 300), (5000, 50_000)):
            home, folder = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2))
            service = stack.enter_context(services.opened({"THROUGHLINE_HOME": home}))
            shops.append((service, measure(service, Path(folder), count, variants)))
        compare_turns("articles", [(service, QUESTIONS) for service, _ in shops])
        compare_turns("products", shops)


if __name__ == "__main__":
    main()
