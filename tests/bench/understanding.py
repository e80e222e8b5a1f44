"""How long the local reader takes to load, and to read messages of several sizes."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from core.dialogue import flow_files
from core.knowledge import embeddings
from core.nlu.commands import Background
from core.nlu.local import LocalReader
from tests.support import builders

MESSAGES = {
    "one sentence": "Where is my order?",
    "two sentences": "The mug in order 1001 arrived broken. Can I get a refund please?",
    "two requests": "Please cancel order 1001. Also, do you ship to Norway?",
    "long mail": "We have been redecorating the spare room for some weeks now. " * 12 + "When will the rug be sent?",
    "one megabyte": "Cancel order 1001. Do you ship to Norway? " * 25_000,
}


def main():
    embedder, known = embeddings.load(), Background(orders=[builders.order("1001", items=[("Stoneware mug", 2, "9")])])
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        reader = LocalReader(embedder, flow_files.load(), Path(cache))
        print(json.dumps({"bench": "reader first start", "seconds": round(time.perf_counter() - start, 3)}))
    for name, text in MESSAGES.items():
        times = []
        for _ in range(30):
            start = time.perf_counter()
            reader.read(text, None, known)
            times.append(1000 * (time.perf_counter() - start))
        print(json.dumps({"bench": f"read {name}", "ms": round(statistics.median(times), 2)}))


if __name__ == "__main__":
    main()
