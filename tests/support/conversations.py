"""The model-written conversations in tests/core/agent/conversations, and the shop that they take place in.

A conversation has `from` (a name at example.org, or none for a visitor) and `turns`. Each turn is
[message, outcome, patterns that the reply holds...]; a pattern after `!` must be absent, and `a|b` allows either
outcome. `actions` lists exactly what is taken or proposed. `missed` says how the agent is known to fall short of it.
"""

import re
from pathlib import Path

import yaml

from bot.demo import sample
from core.agent import replay
from core.importers.conversations import past
from core.shops import orders
from core.shops.orders import Tracking
from tests.support import builders

FOLDER = Path(__file__).parents[1] / "core" / "agent" / "conversations"
SHOP = yaml.safe_load((FOLDER / "shop.yaml").read_text())
ALL = {
    name: talk
    for path in sorted(FOLDER.glob("*.yaml"))
    if path.stem != "shop"
    for name, talk in yaml.safe_load(path.read_text()).items()
}


def open_shop(service):
    sample.load(service)
    for number, fields in SHOP["orders"].items():
        fields = dict(fields, number=str(number), email=f"{fields['who']}@example.org")
        if fields.get("status") == "shipped":
            fields["tracking"] = Tracking(carrier="DHL", number=f"JD00{number}")
        record = orders.Order.model_validate(builders.order(**_without(fields, "who")).model_dump())
        service.db.transact(lambda tx, record=record: orders.save(tx, record))
    said = [
        past.PastMessage(
            id=f"{who}-{n}",
            conversation=f"{who}-{days}",
            email=f"{who}@example.org",
            at=builders.days_ago(days - n / 500),
            role=role,
            text=text,
        )
        for who, messages in SHOP["history"].items()
        for n, (days, role, text) in enumerate(messages)
    ]
    past.store(service.db, service.embedder, said)


def play(service, talk):
    sender = talk.get("from") and f"{talk['from']}@example.org"
    script = replay.Script.model_validate({"id": 0, "from": sender, "messages": [turn[0] for turn in talk["turns"]]})
    return replay.play(service.db, service.agent, script)


def actions(results):
    taken = [result.turn for result in results if result.turn.action]
    return [" ".join(filter(None, (t.outcome, t.action.kind, t.action.order, t.action.amount))) for t in taken]


def faults(talk, results):
    found = [] if actions(results) == talk.get("actions", []) else [f"actions were {actions(results)}"]
    for (message, outcome, *patterns), result in zip(talk["turns"], results, strict=True):
        wrong = [p for p in patterns if bool(re.search(p.removeprefix("!"), result.text, re.I)) == p.startswith("!")]
        if (
            wrong
            or result.turn.outcome not in outcome.split("|")
            or result.turn.reason in ("error", "guard", "flow_failed")
        ):
            found.append(f"{message!r} -> {result.turn.outcome} ({result.turn.reason}) {result.text!r} {wrong}")
    return found


def _without(fields, name):
    return {key: value for key, value in fields.items() if key != name}
