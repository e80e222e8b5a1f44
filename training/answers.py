"""Trains `core.knowledge.adapter` on the questions and answers of `kb/corpus/answers`."""

from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from core.knowledge.adapter import SHARPNESS
from core.knowledge.embeddings import Embedder
from core.nlu.corpus import Example
from core.nlu.requests import is_asking
from core.text import sentences
from training.variations import UNMARKED, Message

HIDDEN, EPOCHS, BATCH = 768, 24, 512
SCALE = 20
"""A unit vector's parts are this much smaller than what a layer is made for."""


def load() -> dict[str, dict[str, list[str]]]:
    """Each topic's lines, under `Q`, `A` and `Label`."""
    topics: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"Q": [], "A": [], "Label": []})
    for file in sorted((files("kb") / "corpus" / "answers").iterdir(), key=str):
        for block in f"\n{file.read_text('utf-8')}".split("\n## ")[1:]:
            name, *lines = filter(None, block.splitlines())
            for kind, _, text in (line.partition(": ") for line in lines):
                topics[name][kind].append(text)
    return topics


def messages() -> list[Message]:
    """For the tagger: the questions of one sentence, on topics that cannot be a request about an order."""
    return [
        (Example((label, UNMARKED), ((text, None),)),)
        for topic in load().values()
        for label in topic["Label"]
        for text in topic["Q"]
        if len(sentences.split(text)) == 1 and is_asking(text)
    ]


def train(embedder: Embedder, path: Path) -> None:
    """A question is drawn to its topic's answers, and away from all others."""
    torch.manual_seed(0)
    topics = load()

    def embedded(kind: str) -> tuple[Any, Any]:
        lines = [(text, number) for number, topic in enumerate(topics.values()) for text in topic[kind]]
        return torch.tensor(embedder.embed([text for text, _ in lines])), torch.tensor([number for _, number in lines])

    (questions, asked), (answers, given) = embedded("Q"), embedded("A")
    inner, outer = torch.nn.Linear(embedder.dimensions, HIDDEN), torch.nn.Linear(HIDDEN, embedder.dimensions)
    torch.nn.init.zeros_(outer.weight)
    torch.nn.init.zeros_(outer.bias)
    optimiser = torch.optim.AdamW([*inner.parameters(), *outer.parameters()], 3e-3, weight_decay=0.1)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(questions)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / len(batches))
    for batch in batches:
        hidden = functional.dropout(inner(functional.dropout(SCALE * questions[batch], 0.25)).relu(), 0.2)
        adapted = functional.normalize(questions[batch] + outer(hidden) / SCALE)
        wanted = functional.normalize((asked[batch, None] == given).float(), p=1)
        functional.cross_entropy(SHARPNESS * adapted @ answers.T, wanted).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    weights = {
        "inner": inner.weight * SCALE,
        "inner_bias": inner.bias,
        "outer": outer.weight / SCALE,
        "outer_bias": outer.bias / SCALE,
        "answers": torch.stack([answers[given == number].mean(0) for number in range(len(topics))]),
    }
    halved: dict[str, Any] = {name: each.detach().half().numpy() for name, each in weights.items()}
    np.savez(path, topics=np.array(list(topics)), **halved)
