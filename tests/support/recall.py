"""Two long support histories, and 200 questions that each have one right message in them."""

import random
from pathlib import Path

import yaml

from core import identities
from core.importers.conversations import past
from core.memory import history
from tests.support.builders import days_ago

EPISODES = yaml.safe_load((Path(__file__).parents[1] / "core" / "memory" / "recall.yaml").read_text())
GOODS = ["kettle", "lamp", "blanket", "tent", "rug", "chair", "knife", "apron", "flask", "backpack", "candle", "boots"]
ROUTINE = [
    ("Where is my {}? It is order {}.", "Your {} left the warehouse yesterday as order {}."),
    ("I would like to return the {} from order {}.", "A label for the {} in order {} is in your inbox."),
    ("Has the refund for the {} in order {} gone through?", "The money for the {} in order {} went back to your card."),
    ("Can I still change the {} in order {}?", "The {} in order {} is already packed, I am afraid."),
]


def hit_rate(db, embedder, routine_conversations, depth=5):
    chance, hits = random.Random(0), []
    for half, email in enumerate(("first@example.org", "second@example.org")):
        episodes = EPISODES[half::2]
        talks = [(episode[0], episode[3]) for episode in episodes]
        for n in range(routine_conversations):
            facts = chance.choice(GOODS), 3000 + n
            talks.append(tuple(words.format(*facts) for words in chance.choice(ROUTINE)))
        days = chance.sample(range(1, 2000), len(talks))
        said = (
            past.PastMessage(
                id=f"{n}-{turn}",
                conversation=str(n),
                email=email,
                at=days_ago(days[n] - turn / 24),
                role=role,
                text=text,
            )
            for n, talk in enumerate(talks)
            for turn, (role, text) in enumerate(zip(("customer", "agent"), talk, strict=True))
        )
        past.store(db, embedder, said)
        customer = identities.find(db, identities.email_handle(email))
        for n, episode in enumerate(episodes):
            for turn, question in ((0, episode[1]), (0, episode[2]), (1, episode[4]), (1, episode[5])):
                found = history.search(db, embedder, customer.id, question, depth)
                hits.append(f"{n}-{turn}" in [each.id for each in found])
    return 100 * sum(hits) / len(hits), len(hits)
