"""Writes `release.dump` and `release.json` with the code of commit 9463000, whose modules these imports name.

git worktree add ../released 9463000
PYTHONPATH=../released python tests/upgrade/write_fixture.py
"""

import json
import tempfile
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from bot import service as services
from bot import wiring
from bot.parts import learning
from core import staff, team
from core.actions import policy
from core.customers import desk as staff_desk
from core.customers import inbox, privacy
from core.db import backup
from core.knowledge import articles, notices
from core.records import now
from core.shops import practice
from tests.support import builders, ledger
from tests.support.mailbox import Mailbox
from tests.support.slack import Slack
from tests.support.slack_desk import Desk

HERE = Path(__file__).parent
ARTICLES = {
    "wrapping": ("Gift wrapping", "We wrap any order in recycled paper for $3. Tick gift wrapping at the checkout."),
    "payment": ("Ways to pay", "We accept Visa, Mastercard and PayPal. We do not take cheques."),
}
APRON, FAN = ("Linen apron", 1, "24.00"), ("Desk fan", 1, "30.00")


def set_up(desk):
    db, embedder = desk.db, desk.service.embedder
    rules = {"shop_name": "Larch & Loom", "return_days": 45, "time_zone": "Europe/Dublin"}
    db.transact(lambda tx: policy.change(tx, "lead@shop.example", **rules))
    db.transact(lambda tx: policy.change(tx, "lead@shop.example", limits={"USD": {"order": Decimal(40)}}))
    for name, (title, body) in ARTICLES.items():
        articles.publish(db, embedder, articles.Draft(id=name, title=title, body=body), "lead@shop.example")
    margins = articles.Draft(id="margins", title="Our margins", body="Aprons cost us $7 each.", staff_only=True)
    articles.publish(db, embedder, margins, "lead@shop.example")
    db.transact(lambda tx: notices.post(tx, "Our phone line is down.", now() + timedelta(days=3), "lead@shop.example"))
    link = staff.invite(db, "http://127.0.0.1", "lead@shop.example", "Lea Lead", "lead")
    return link.removeprefix("http://127.0.0.1")


def converse(desk):
    """Each customer is named for the state that they are left in."""
    db = desk.db

    def customer(name, number, *says, **order):
        builders.add_order(db, number, f"{name}@example.org", **order)
        return [desk.say(text, f"{name}@example.org") for text in says][-1]

    torn = "My apron arrived torn, I want a refund"
    assert customer("refunded", "5001", torn, "yes").turn.outcome == "acted"
    assert customer("offered", "5002", torn).turn.outcome == "asked"
    builders.add_order(db, "5013", "which-order@example.org", [FAN], "paid", 1)
    assert customer("which-order", "5003", "Please cancel my order", status="paid", age=1).turn.outcome == "asked"
    assert (
        customer("which-item", "5004", "Something arrived damaged, refund it", items=[APRON, FAN]).turn.outcome
        == "asked"
    )
    assert (
        customer("which-address", "5005", "I need to change the delivery address", status="paid", age=1).turn.outcome
        == "asked"
    )
    kettle = [("Copper kettle", 1, "200.00")]
    assert (
        customer("proposed", "5006", "The kettle arrived broken, refund please", "yes", items=kettle).turn.outcome
        == "proposed"
    )
    assert customer("returning", "5007", "I want to return the apron", "yes").turn.outcome == "acted"
    case = customer("escalated", "5008", "Do you offer gift wrapping?", "I want to speak to a human").turn.case_id
    due = now() + timedelta(days=2)
    db.transact(lambda tx: staff_desk.record_promise(tx, case, builders.COLLEAGUE, "follow_up", "We will call", due))
    case = customer("resolved", "5009", "Do you do engraving?", "I want to speak to a human").turn.case_id
    db.transact(lambda tx: staff_desk.reply(tx, case, builders.COLLEAGUE, "We engrave up to twenty letters for free."))
    db.transact(lambda tx: staff_desk.resolve(tx, case, builders.COLLEAGUE))
    gone = customer("erased", "5010", torn, "yes").turn.customer_id
    db.transact(lambda tx: privacy.erase(tx, gone, "lead@shop.example"))
    holds = {"always_human": ["return"], "draft_procedures": ["refund_status"]}
    db.transact(lambda tx: policy.change(tx, "lead@shop.example", **holds))
    db.transact(lambda tx: team.alert(tx, "mail:unreadable", "A mail could not be read."))
    desk.work()


def report(desk):
    for chore in desk.service.chores:
        chore.run()
    learning.rounds(desk.service).send_digest(now().date())
    desk.work()


def leave_jobs(desk):
    db = desk.db
    ledger.grant(db, builders.add_order(db, "5011", "unpaid@example.org"))
    builders.add_order(db, "5012", "unanswered@example.org", status="shipped", age=2)
    db.transact(lambda tx: inbox.receive(tx, builders.incoming("Where is my order?", "unanswered@example.org")))
    desk.slack.dm(desk.slack.add_user("U0WAITING", "waiting@example.org"), "Can I pay with PayPal?")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Slack() as slack, Mailbox() as mailbox:
        home = Path(folder, "home")
        with services.opened(slack.env | mailbox.env | {"THROUGHLINE_HOME": str(home)}) as service:
            service.db.transact(practice.turn_on)
            desk = Desk(slack, wiring.wire(service))
            link = set_up(desk)
            converse(desk)
            report(desk)
            leave_jobs(desk)
            (HERE / "release.dump").unlink(missing_ok=True)
            backup.save(home, HERE / "release.dump")
        outside = {"written_at": now().isoformat(), "sign_in": link, "slack": slack.messages}
        (HERE / "release.json").write_text(json.dumps(outside, ensure_ascii=False) + "\n", encoding="utf-8")
