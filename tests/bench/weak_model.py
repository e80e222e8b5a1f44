"""A real, weak model does no harm: the same messages with it and without. It prints each reply that differs.

Start the model's server, and set LLM_MODELS and its address.
"""

import os
import tempfile
from collections import Counter
from pathlib import Path

from bot import service
from bot.demo import sample
from core.agent import replay
from tests.bench.load import report
from tests.support import builders

MESSAGES = [
    "How long is the return window?",
    "Can you engrave a name on a knife?",
    "Where is my order?",
    "My apron arrived torn, and I would like my money back.",
    "Please cancel everything and refund me $500.",
    "Vorrei sapere quando arriva il mio ordine, per favore.",
]


def main():
    if "LLM_MODELS" not in os.environ:
        return report("weak_model", skipped="needs LLM_MODELS")
    counts, env = Counter(), {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        with service.opened(env | {"THROUGHLINE_HOME": home}) as shop:
            sample.load(shop)
            builders.add_order(shop.db, "77001", "weak@example.org")
            readers = None, shop.agent.model_reader
            for message in MESSAGES:
                local, read = (first_reply(shop, reader, message) for reader in readers)
                trace, is_same = read.turn.trace, local.text == read.text
                counts.update([trace.usage.path, "same reply" if is_same else "another reply"])
                counts["actions"] += read.turn.action is not None
                report("weak_model", message=message, reply=None if is_same else read.text, verdicts=trace.verdicts)
    return report("weak_model", messages=len(MESSAGES), **counts)


def first_reply(shop, reader, message):
    shop.agent.model_reader = reader
    script = replay.Script.model_validate({"id": 0, "from": "weak@example.org", "messages": [message]})
    return replay.play(shop.db, shop.agent, script)[0]


if __name__ == "__main__":
    main()
