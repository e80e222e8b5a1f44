"""A chat with the real agent as any customer. Each message replays the whole conversation, which is rolled back."""

from functools import partial
from uuid import uuid4

from starlette.responses import Response

from bot.console import setup
from bot.console.context import PageContext, Pages
from core import identities, staff
from core.agent.finish import Result
from core.agent.turn import Agent
from core.conversations import cases
from core.conversations.inbox import Incoming
from core.db import key_values
from core.db.database import Rehearsal, rehearse
from core.errors import Refused
from core.learning import stage
from core.shops import orders

pages = Pages()
MOST_MESSAGES, LONGEST = 20, 2000


@pages.get("/setup/try", role="lead")
def blank(visit: PageContext) -> Response:
    return _show(visit, visit.query.get("who", "").strip().lower()[:254], [], [])


@pages.post("/setup/try", role="lead")
def say(visit: PageContext) -> Response:
    who = visit.text("who") and staff.address(visit.text("who"))
    said = [text for text in (*visit.form.getlist("said"), visit.text("pick") or visit.text("text")) if text.strip()]
    if not said or len(said) > MOST_MESSAGES or max(map(len, said)) > LONGEST:
        raise Refused(f"A test has 1 to {MOST_MESSAGES} messages, of up to {LONGEST:,} characters each.")
    results = rehearse(
        visit.db, partial(_converse, agent=stage.isolated(visit.service.agent, reads_shop=True), who=who, said=said)
    )
    visit.db.transact(lambda tx: key_values.put(tx, setup.TRIED, True), repeatable=True)
    return _show(visit, who, said, results)


def _converse(db: Rehearsal, agent: Agent, who: str, said: list[str]) -> list[Result]:
    db.transact(stage.lift_pauses)
    handle = identities.email_handle(who) if who else f"visitor:{uuid4()}"
    return [agent.respond(db, Incoming(key=str(uuid4()), channel="api", handle=handle, text=text)) for text in said]


def _show(visit: PageContext, who: str, said: list[str], results: list[Result]) -> Response:
    db = visit.db
    buyers = db.tuples("SELECT email FROM orders ORDER BY placed_at DESC LIMIT 50")
    customer = identities.find(db, identities.email_handle(who)) if who else None
    case = cases.current(db, customer.id) if customer else None
    return visit.show(
        "setup_try",
        who=who,
        exchanges=list(zip(said, results, strict=True)),
        buyers=list(dict.fromkeys(email for (email,) in buyers)),
        orders=orders.of_address(db, who)[:5] if who else [],
        with_person=bool(case and case.with_person),
        longest=LONGEST,
    )
