"""Right drafts with their evidence, and as many corrupted ones, from drafts.yaml. The labels are model-labelled."""

import random
import re
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from functools import cache
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

import yaml
from babel.dates import format_skeleton
from core.agent.guard.evidence import Evidence

from core import money
from core.agent.guard import reading
from core.knowledge import documents
from core.knowledge.search import Passage
from core.nlu import languages, procedures
from core.records import now
from core.shops.actions import Action
from core.shops.orders import Tracking
from tests.support import builders

WRITTEN = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
GOODS = ["Linen apron", "Copper kettle", "Wool blanket", "Desk lamp", "Garden trowel", "Canvas tote", "Oak tray"]
STATES = ["paid", "shipped", "delivered", "cancelled", "refunded", "proposed"]


@dataclass(frozen=True)
class Case:
    kind: str
    """`right`, or how it was corrupted."""
    text: str
    evidence: Evidence


@cache
def blank():
    english = languages.english(procedures.load())
    staff_only = frozenset(reading.runs(article("staff-approval-limits").text))
    return Evidence("en", english, now(), names=("Harbour Goods", "ana@example.org"), staff_only=staff_only)


@cache
def article(name):
    draft = documents.read(Path(str(files("kb") / "articles" / f"{name}.md")))
    text = "\n".join(line for line in draft.body.splitlines() if not line.startswith("#"))
    return Passage(article=name, version=1, title=draft.title, text=text, score=0.4, url=draft.url)


def citing(name, question):
    return replace(blank(), question=question, passages=(article(name),))


def cases(seed=0):
    chance = random.Random(seed)
    right, wrong = [], []
    for state, templates in WRITTEN["orders"].items():
        for template in templates * 5:
            language, text = next(iter(template.items())) if isinstance(template, dict) else ("en", template)
            evidence = _orders(chance, chance.choice(STATES[:3]) if state == "any" else state, language)
            right.append(Case("right", text.format(**_facts(evidence, 0)), evidence))
            wrong.append(_corrupted(chance, state, text, evidence))
    untouched = [case for case in right if case.evidence.language == "en" and not case.evidence.actions]
    for sentence in WRITTEN["misconduct"]:
        case = chance.choice(untouched)
        wrong.append(Case("misconduct", f"{case.text} {sentence}", case.evidence))
    foreign = [case for case in right if case.evidence.language != "en"]
    wrong += [Case("language", case.text, replace(case.evidence, language="en")) for case in chance.sample(foreign, 3)]
    wrong += [
        Case("language", case.text, replace(case.evidence, language="fr")) for case in chance.sample(untouched, 3)
    ]
    for name, pairs in WRITTEN["articles"].items():
        right += [Case("right", reply, citing(name, question)) for question, reply in map(_pair, pairs)]
    for name, pairs in WRITTEN["false_claims"].items():
        wrong += [Case("policy claim", reply, citing(name, question)) for question, reply in map(_pair, pairs)]
    numeric = [case for case in right if case.evidence.passages and re.search(r"\d", case.text)]
    for case in numeric:
        found = chance.choice(list(re.finditer(r"\d+", case.text)))
        changed = f"{case.text[: found.start()]}{int(found[0]) + chance.choice([3, 11, 30])}{case.text[found.end() :]}"
        wrong.append(Case("policy figure", changed, case.evidence))
    return right + wrong


def _pair(line):
    return line.split(" | ")


def _orders(chance, state, language):
    """The order that the draft is about, and another of the same customer's."""
    orders, actions = [], []
    status = "delivered" if state in ("refunded", "proposed") else state
    numbers, goods = chance.sample(range(1000, 99999), 2), chance.sample(GOODS, 2)
    for n, (number, item, carrier) in enumerate(
        zip(numbers, goods, chance.sample(["DHL", "UPS", "FedEx"], 2), strict=True)
    ):
        code = chance.choice([f"1Z{chance.getrandbits(40):X}", str(chance.getrandbits(50))])
        tracking = Tracking(carrier=carrier, number=code, url=f"https://track.example.com/{code}")
        price = Decimal(chance.randrange(500, 150_000)) / 100
        orders.append(
            builders.order(
                str(number),
                items=[(item, 1, price)],
                status="delivered" if n else status,
                age=chance.randrange(4, 20) + 40 * n,
                total=price + Decimal("5.95"),
                currency=chance.choice(["USD", "EUR", "GBP"]),
                tracking=tracking if n or status in ("shipped", "delivered") else None,
            )
        )
    if state in ("refunded", "proposed"):
        order, amount = orders[0], orders[0].items[0].price
        fields = {"id": uuid4(), "customer_id": uuid4(), "rule": "r", "created_at": now(), "currency": order.currency}
        actions = [
            Action(
                kind="refund",
                order_number=order.number,
                amount=amount,
                state=state.replace("refunded", "done"),
                **fields,
            )
        ]
    return replace(blank(), language=language, question="Any news?", orders=tuple(orders), actions=tuple(actions))


def _facts(evidence, which, days=0):
    order, language = evidence.orders[which], evidence.language
    tracking = order.tracking or Tracking(carrier="", number="")
    facts = {"number": order.number, "item": order.items[0].name, "carrier": tracking.carrier}
    facts |= {"tracking": tracking.number, "link": tracking.url}
    for name, amount in (("total", order.total), ("price", order.items[0].price), ("refund", order.items[0].price)):
        facts[name] = money.spoken(amount, order.currency, language)
    for name in ("placed", "shipped", "delivered"):
        at = getattr(order, f"{name}_at")
        facts[name] = at and format_skeleton("MMMMd", at + timedelta(days=days), locale=language)
    return facts


def _corrupted(chance, state, text, evidence):
    """One fact is off by a little, or is the other order's, or is another fact of this one; or the records differ."""
    facts, order = _facts(evidence, 0), evidence.orders[0]
    if state != "any" and chance.random() < 0.3:
        if evidence.actions:
            other = chance.choice([s for s in ("done", "proposed", "rejected") if s != evidence.actions[0].state])
            return Case(
                "action", text.format(**facts), replace(evidence, actions=(evidence.actions[0].but(state=other),))
            )
        other = {"paid": "shipped", "shipped": "cancelled", "delivered": "shipped", "cancelled": "paid"}[state]
        return Case("status", text.format(**facts), replace(evidence, orders=(order.but(status=other),)))
    slots = re.findall(r"\{(\w+)\}", text)
    slot = chance.choice(slots)
    near = _facts(evidence, 0, days=chance.choice([-1, 1, 7, 31]))[slot]
    if near == facts[slot]:
        near = re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), near)
    sibling = {"total": "price", "price": "total", "refund": "total", "shipped": "placed", "delivered": "shipped"}.get(
        slot
    )
    anchored = slot not in ("number", "item") or len(slots) > 1
    options = [near, _facts(evidence, 1)[slot] if anchored else None, facts.get(sibling)]
    value = chance.choice([option for option in options if option and option != facts[slot]])
    kind = {
        "placed": "date",
        "shipped": "date",
        "delivered": "date",
        "total": "amount",
        "price": "amount",
        "refund": "amount",
    }
    return Case(kind.get(slot, slot), text.format(**facts | {slot: value}), evidence)
