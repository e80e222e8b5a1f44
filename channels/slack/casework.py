"""A case's buttons and forms. Nothing reaches a customer but through Reply, or Send and Edit on a draft."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import cast
from zoneinfo import ZoneInfo

from channels.slack import blocks, cards, forms, news, phrases
from channels.slack.api import Json
from channels.slack.presses import Buttons, Click, Forms, Press, Submission
from core import identities, policy
from core.agent import briefing
from core.conversations import cases, desk, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.errors import Refused
from core.learning import flags, saved
from core.records import now
from core.shops import orders

SNOOZES = {"1": "1 hour", "4": "4 hours", "24": "1 day", "72": "3 days", "168": "1 week"}
PROMISES: dict[promises.Kind, str] = {"follow_up": "A follow-up", "refund": "A refund", "replacement": "A replacement"}


def act(operation: Callable[..., Case | Message], press: Press, *arguments: object, **options: object) -> None:
    done = press.do(operation, *arguments, **options)
    case_id = done.id if isinstance(done, Case) else done.case_id
    press.workspace.db.transact(lambda tx: news.hurry(tx, str(case_id)), repeatable=True)


def open_reply(click: Click, suggested: bool = False) -> None:
    workspace, case = click.workspace, _case(click)
    text = briefing.of_case(workspace.db, workspace.library, case).suggested_reply if suggested else None
    click.open(_reply_form(click, case, text or ""))


def _reply_form(press: Press, case: Case, text: str, warning: str | None = None) -> Json:
    db = press.workspace.db
    last, customer = messages.last_word(db, case.customer_id, case.id), identities.get(db, case.customer_id)
    if last is None or customer is None:
        raise Refused("This customer has no message to reply to.")
    way = phrases.CHANNELS[messages.answer(last, "", case.id).channel]
    body = [blocks.section(f"This goes to *{blocks.inline(customer.label)}* by {way}.")]
    if case.with_person and case.owner != press.person.id:
        body.append(
            blocks.section(
                f":warning: {cards.person(case.owner, case.owner_name)} has this case. Sending takes it over."
            )
        )
    if warning:
        body.append(blocks.section(f":warning: *Not sent yet.* {warning}"))
    body += [*blocks.titled("Their last message", [last.text], blocks.SECTION), *forms.text("text", "Your reply", text)]
    return forms.form("reply", case.id, "Reply to the customer", "Send", body, seen=str(last.id), owner=case.owner)


def reply(submission: Submission) -> Json | None:
    """A reply that was overtaken while it was being written is shown to its writer again."""
    db, case, carried = submission.workspace.db, _case(submission), submission.carried
    last = messages.last_word(db, case.customer_id, case.id)
    if not messages.by_key(db, f"staff:{carried['nonce']}"):
        if last and str(last.id) != carried["seen"]:
            return _reply_form(submission, case, submission["text"], "The customer has written again.")
        if case.owner not in (None, carried["owner"], submission.person.id):
            return _reply_form(submission, case, submission["text"], "A colleague got there first.")
    act(desk.reply, submission, submission["text"], key=carried["nonce"])
    return None


def open_draft(click: Click) -> None:
    draft = messages.get(click.workspace.db, click.subject)
    if draft is None or draft.state != "draft":
        raise Refused("This draft was already sent or discarded.")
    body = [
        *forms.text("text", f"Reply, by {phrases.CHANNELS[draft.channel]}", draft.text),
        blocks.context("If you change it, it goes out in your name, and the agent will not act on an offer in it."),
    ]
    click.open(forms.form("edit_draft", draft.id, "Edit the reply", "Send", body))


def send_edited(submission: Submission) -> None:
    act(desk.send_draft, submission, submission["text"])


def open_snooze(click: Click) -> None:
    body = [
        forms.choice("hours", "For how long?", SNOOZES, "24"),
        blocks.context("It wakes sooner if the customer writes."),
    ]
    click.open(forms.form("snooze", _case(click).id, "Snooze", "Snooze", body))


def snooze(submission: Submission) -> None:
    act(desk.snooze, submission, now() + timedelta(hours=int(submission["hours"])))


def open_promise(click: Click) -> None:
    case = _case(click)
    body = [
        *forms.text("text", "What did you promise?"),
        forms.choice("kind", "It is", cast(dict[str, str], PROMISES), "follow_up"),
        forms.day("due", "Due by the end of", (now() + timedelta(days=2)).date().isoformat()),
        forms.line("order", "Order", case.order_number or "", optional=True),
        forms.line("amount", "Amount, for a refund", optional=True),
        blocks.context("This is only recorded. Nothing is sent to the customer."),
    ]
    click.open(forms.form("record_promise", case.id, "Record a promise", "Record", body))


def record_promise(submission: Submission) -> Json:
    db = submission.workspace.db
    due = datetime.combine(date.fromisoformat(submission["due"]), time(23, 59), ZoneInfo(policy.current(db).time_zone))
    if due < now():
        raise forms.BadField("due", "That day has passed.")
    number, amount = submission["order"].strip(" #") or None, forms.amount(submission["amount"])
    customer = identities.get(db, _case(submission).customer_id)
    order = orders.get(db, number) if number else None
    if number and not (order and customer and order.email.lower() == customer.email):
        raise forms.BadField("order", f"This customer has no order {number}.")
    submission.do_once(desk.record_promise, submission["kind"], submission["text"], due, number, amount)
    db.transact(lambda tx: news.redraw(tx, desk.existing(tx, submission.subject)), repeatable=True)
    return forms.notice("Recorded", [blocks.section(f"The team is reminded if it is not kept by {blocks.when(due)}.")])


def flag(click: Click) -> None:
    click.do(flags.add)
    keep = blocks.button("Save as a scenario", "save_scenario", click.subject)
    body = [blocks.section("The reply is flagged.", keep), *forms.text("note", "What was wrong with it?")]
    click.open(forms.form("flag", click.subject, "Flagged", "Save", body))


def save_scenario(click: Click) -> None:
    click.do(saved.save)
    click.open(forms.notice("Saved", blocks.words("The simulation fails until the agent answers this differently.")))


def explain_flag(submission: Submission) -> None:
    submission.do(flags.add, submission["note"])


def _case(press: Press) -> Case:
    case = cases.get(press.workspace.db, press.subject)
    if case is None:
        raise Refused("This case no longer exists.")
    return case


BUTTONS: Buttons = {
    "claim": partial(act, desk.claim),
    "take_over": partial(act, desk.claim, take_over=True),
    "resolve": partial(act, desk.resolve),
    "hand_back": partial(act, desk.hand_back),
    "send_draft": partial(act, desk.send_draft),
    "discard_draft": partial(act, desk.discard_draft),
    "edit_draft": open_draft,
    "reply": open_reply,
    "reply_suggested": partial(open_reply, suggested=True),
    "snooze": open_snooze,
    "record_promise": open_promise,
    "flag": flag,
    "save_scenario": save_scenario,
}
FORMS: Forms = {
    "reply": reply,
    "edit_draft": send_edited,
    "snooze": snooze,
    "record_promise": record_promise,
    "flag": explain_flag,
}
