"""Imported conversations, for the back-test and for the drafts that past answers give."""

from collections import Counter
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import yaml

from core.importers.conversations import past
from core.learning import drafts
from tests.support.builders import days_ago

QUESTIONS = yaml.safe_load(Path(__file__).with_name("past_questions.yaml").read_text())


def conversation(*texts, email=None, days=60):
    """The customer and staff speak in turn."""
    name, email = uuid4().hex, email or f"{uuid4().hex[:8]}@example.org"
    return [
        past.PastMessage(
            id=f"{name}-{n}",
            conversation=name,
            email=email,
            at=days_ago(days) + timedelta(minutes=n),
            role="agent" if n % 2 else "customer",
            text=text,
        )
        for n, text in enumerate(texts)
    ]


def store(service, *conversations):
    past.store(service.db, service.embedder, [message for each in conversations for message in each])


def import_questions(service, shop):
    lines = [line for lines in QUESTIONS[shop].values() for line in lines]
    store(service, *(conversation(*line.split(" | "), days=40 + n) for n, line in enumerate(lines)))


def purity(db, shop):
    """A draft is pure if all its questions are of one topic."""
    topic = {line.split(" | ")[0]: name for name, lines in QUESTIONS[shop].items() for line in lines}
    sql = "SELECT text FROM messages WHERE id IN (SELECT message_id FROM draft_evidence WHERE draft_id = %s)"
    found = [Counter(topic[text] for (text,) in db.tuples(sql, [each.id])) for each in drafts.ranked(db, 100, 0)]
    return {
        "drafts": len(found),
        "pure": sum(len(topics) == 1 for topics in found),
        "topics_with_a_pure_draft": len({name for topics in found if len(topics) == 1 for name in topics}),
        "topics_asked_twice": sum(len(lines) > 1 for lines in QUESTIONS[shop].values()),
        "mixed": [sorted(topics) for topics in found if len(topics) > 1],
    }
