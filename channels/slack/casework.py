"""A case's buttons and forms. Nothing reaches a customer but through Reply, or Send and Edit on a draft."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import cast
from uuid import UUID
from zoneinfo import ZoneInfo

from channels.slack import blocks, cards, forms, news, phrases
from channels.slack.api import Json
from channels.slack.presses import Buttons, Click, Forms, Press, Submission
from core import identities, policy, team
from core.actions import kinds
from core.agent import briefing
from core.agent.reasoning.outgoing import other_language
from core.conversations import cases, desk, messages, offer_edits, promises, saved_replies, spam
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.customers import directory
from core.db.database import Tx
from core.errors import Refused
from core.learning import flags, saved
from core.records import now
from core.shops import orders
from core.team import Person

NEWER = ":warning: The customer has written since"
OFFER_CHOICES = {
    "unchanged": "I have not changed the offer",
    "keep": "It still says the same, so keep the offer",
    "end": "End the offer, and give me the case",
}
RECIPIENTS = {"all": "All of them", "customer": "The customer alone"}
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
    way = phrases.way(messages.answer(last, "", case.id).channel)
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
    if language := press.workspace.has_model and other_language(db, customer):
        ways = {"translated": f"Translate it into {language}", "written": "Send it as written"}
        chosen = press["language"] if isinstance(press, Submission) else None
        body.append(forms.choice("language", "Language", ways, chosen or "translated"))
    if others := last.route.get("copied"):
        chosen = press["copy"] if isinstance(press, Submission) else None
        body.append(blocks.section(f"They also wrote to {blocks.inline(', '.join(others), 2500)}."))
        body.append(forms.choice("copy", "Send it to", RECIPIENTS, chosen or "all"))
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
    translate = submission["language"] == "translated"
    copy = last.route.get("copied", ()) if last and submission["copy"] == "all" else ()
    act(desk.reply, submission, submission["text"], key=carried["nonce"], copy=copy, translate=translate)
    return None


def open_saved_reply(click: Click) -> None:
    titles = {str(each.id): each.title for each in saved_replies.everything(click.workspace.db)}
    if not titles:
        raise Refused("There are no saved replies yet. Write them in the console.")
    click.open(
        forms.form("saved_reply", _case(click).id, "Saved reply", "Next", [forms.choice("reply", "Which?", titles)])
    )


def fill_saved_reply(submission: Submission) -> Json:
    db, case = submission.workspace.db, _case(submission)
    chosen = next((each for each in saved_replies.everything(db) if str(each.id) == submission["reply"]), None)
    if chosen is None:
        raise Refused("This saved reply was deleted.")
    customer = directory.named(db, [case.customer_id])[case.customer_id]
    values = saved_replies.values(db, customer, case.order_number, submission.person)
    return _reply_form(submission, case, chosen.filled(values))


def send_draft(click: Click) -> None:
    """A draft that the customer has overtaken is shown beside what they wrote."""
    draft = _draft(click)
    if _said_since(click, draft.customer_id, draft.at):
        click.open(_draft_form(click, draft, draft.text))
    else:
        act(desk.send_draft, click)


def open_draft(click: Click) -> None:
    draft = _draft(click)
    click.open(_draft_form(click, draft, draft.text))


def _draft_form(press: Press, draft: Message, text: str) -> Json:
    db = press.workspace.db
    seen, case = messages.count_said(db, draft.customer_id), cases.get(db, draft.case_id) if draft.case_id else None
    body = [
        *blocks.titled(NEWER, _said_since(press, draft.customer_id, draft.at), blocks.SECTION),
        *forms.text("text", f"Reply, by {phrases.way(draft.channel)}", text),
    ]
    if case and (offer := offer_edits.offer_in(draft, case)):
        body.append(forms.choice("offer", f"It offers: {kinds.describe(offer)}", OFFER_CHOICES, "unchanged"))
    return forms.form("edit_draft", draft.id, "Edit the reply", "Send", body, seen=seen)


def send_edited(submission: Submission) -> Json | None:
    keep = {"keep": True, "end": False}.get(submission["offer"])
    try:
        act(desk.send_draft, submission, submission["text"], seen=submission.carried.get("seen"), keep_offer=keep)
    except desk.Unseen:
        return _draft_form(submission, _draft(submission), submission["text"])
    except offer_edits.Undecided as question:
        raise forms.BadField("offer" if submission["offer"] else "text", str(question)) from None
    return None


def resolve(click: Click) -> None:
    """The card does not show what the customer has added since, so anything unanswered is shown first."""
    if form := _resolve_form(click):
        click.open(form)
    else:
        act(desk.resolve, click)


def _resolve_form(press: Press) -> Json | None:
    db, case = press.workspace.db, _case(press)
    seen = messages.count_said(db, case.customer_id)
    answered = [message.at for message in messages.of_case(db, case.id) if message.role == "staff"]
    newer = _said_since(press, case.customer_id, max([case.escalated_at or case.opened_at, *answered]))
    body = blocks.titled("Nobody has answered this", newer, blocks.SECTION)
    return forms.form("resolve", case.id, "Resolve?", "Resolve", body, seen=seen) if newer else None


def resolve_as_seen(submission: Submission) -> Json | None:
    try:
        act(desk.resolve, submission, seen=submission.carried["seen"])
    except Refused as refusal:
        again = _resolve_form(submission) if isinstance(refusal, desk.Unseen) else None
        return again or forms.notice("Not resolved", blocks.words(str(refusal)))
    return None


def _said_since(press: Press, customer_id: UUID, moment: datetime) -> list[str]:
    said = messages.timeline(press.workspace.db, customer_id)
    return [message.text or "(a file)" for message in said if message.role == "customer" and message.at > moment][-5:]


def _draft(press: Press) -> Message:
    draft = messages.get(press.workspace.db, press.subject)
    if draft is None or draft.state != "draft":
        raise Refused("This draft was already sent or discarded.")
    return draft


def open_assign(click: Click) -> None:
    click.open(forms.form("assign", _case(click).id, "Assign", "Assign", [forms.colleague("to", "To whom?")]))


def assign(submission: Submission) -> None:
    try:
        colleague = submission.workspace.people.colleague({"id": submission["to"]}, None)
    except Refused:
        raise forms.BadField("to", "Choose someone who is in the team's channel.") from None
    act(desk.assign, submission, colleague)


def open_tags(click: Click) -> None:
    case = _case(click)
    body = [forms.line("tags", "Tags", ", ".join(case.tags), optional=True, hint="With commas between them.")]
    click.open(forms.form("tags", case.id, "Tags", "Save", body, before=case.tags))


def save_tags(submission: Submission) -> None:
    act(desk.tag, submission, submission["tags"], submission.carried["before"])


def open_note(click: Click) -> None:
    body = [*forms.text("text", "Your note"), blocks.context("Only the team sees it, here and in the console.")]
    click.open(forms.form("note", _case(click).id, "Private note", "Add", body))


def add_note(submission: Submission) -> None:
    def add(tx: Tx, case_id: str, person: Person) -> None:
        note = desk.note(tx, case_id, person, submission["text"])
        team.message_changed(tx, note.id, UUID(case_id), note.customer_id)

    submission.do_once(add)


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
    click.open(
        forms.notice("Saved", blocks.words("The simulation fails until the assistant answers this differently."))
    )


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
    "resolve": resolve,
    "spam": partial(act, spam.mark),
    "hand_back": partial(act, desk.hand_back),
    "send_draft": send_draft,
    "discard_draft": partial(act, desk.discard_draft),
    "edit_draft": open_draft,
    "reply": open_reply,
    "reply_suggested": partial(open_reply, suggested=True),
    "saved_reply": open_saved_reply,
    "assign": open_assign,
    "tags": open_tags,
    "note": open_note,
    "snooze": open_snooze,
    "record_promise": open_promise,
    "flag": flag,
    "save_scenario": save_scenario,
}
FORMS: Forms = {
    "reply": reply,
    "edit_draft": send_edited,
    "saved_reply": fill_saved_reply,
    "resolve": resolve_as_seen,
    "assign": assign,
    "tags": save_tags,
    "note": add_note,
    "snooze": snooze,
    "record_promise": record_promise,
    "flag": explain_flag,
}
