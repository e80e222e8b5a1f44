"""How long the planner takes to learn, to load, and to read messages of several sizes."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from core.knowledge import embeddings
from core.nlu import procedures
from core.nlu.plan import Planner

MESSAGES = {
    "one sentence": "Where is my order?",
    "two sentences": "The mug in order 1001 arrived broken. Can I get a refund please?",
    "two requests": "Please cancel order 1001. Also, do you ship to Norway?",
    "long mail": "We have been redecorating the spare room for some weeks now. " * 12 + "When will the rug be sent?",
    "one megabyte": "Cancel order 1001. Do you ship to Norway? " * 25_000,
}


class Timed:
    def __init__(self, model):
        self.name, self.dimensions, self.multilingual = model.name, model.dimensions, model.multilingual
        self.model, self.texts, self.seconds = model, 0, 0.0

    def embed(self, texts):
        start = time.perf_counter()
        vectors = self.model.embed(texts)
        self.texts, self.seconds = self.texts + len(texts), self.seconds + time.perf_counter() - start
        return vectors


def main():
    embedder = Timed(embeddings.load())
    with tempfile.TemporaryDirectory() as cache:
        for start_up in ("first start", "warm start"):
            start = time.perf_counter()
            planner = Planner(embedder, procedures.load(), Path(cache))
            print(json.dumps({"bench": f"planner {start_up}", "seconds": round(time.perf_counter() - start, 3)}))
    for name, text in MESSAGES.items():
        whole, besides = [], []
        for _ in range(30):
            embedder.texts, embedder.seconds, start = 0, 0.0, time.perf_counter()
            planner.plan(text)
            whole.append(1000 * (time.perf_counter() - start))
            besides.append(whole[-1] - 1000 * embedder.seconds)
        figures = {"ms": statistics.median(whole), "ms_besides_embedding": statistics.median(besides)}
        figures = {key: round(value, 2) for key, value in figures.items()}
        print(json.dumps({"bench": f"plan {name}", "embeddings": embedder.texts, **figures}))


if __name__ == "__main__":
    main()
