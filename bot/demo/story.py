"""Plays the stories on a running sample shop, and prints them."""

from email.message import EmailMessage
from queue import Empty
from uuid import uuid4

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.demo import sample
from bot.demo.post import Post, text_of
from bot.service import Service
from core import audit_check, identities, money
from core.actions import approvals, ledger
from core.agent import briefing
from core.conversations.inbox import Incoming
from core.errors import Refused
from core.memory import summaries
from core.shops.actions import Action
from core.team import Person

APPROVER = Person(id="demo", name="the demo's approver", may_approve=True)
PATIENCE_SECONDS = 60


class Stage:
    def __init__(self) -> None:
        self.console = Console(width=min(Console().width, 100), highlight=False)

    def narrate(self, text: str) -> None:
        self.console.print(Text(f"\n{text}", "bold"))

    def show(self, title: str, text: str, colour: str) -> None:
        self.console.print(Panel(Text(text.strip()), title=Text(title), title_align="left", border_style=colour))

    def mail(self, mail: EmailMessage) -> None:
        self.show(f"Mail to {mail['To']}: {mail['Subject']}", text_of(mail), "green")


def play(service: Service, post: Post, stage: Stage) -> None:
    story, db = sample.shop()["story"], service.db
    address = story["email"]
    name = sample.names()[address]
    stage.narrate(f"1. {name}'s order never arrived. She has asked three times, and was promised a refund.")
    earlier = sample.shop()["history"][address]
    lines = [f"{days} days ago, {channel}, {author or name}: {text}" for days, channel, author, text in earlier]
    stage.show("Before", "\n".join(lines), "bright_black")

    stage.narrate("2. Nobody issued it. She mails a fourth time, with no order number, to the real SMTP listener.")
    stage.show(f"Mail from {address}: {story['subject']}", story["mail"], "cyan")
    post.write(name, address, story["subject"], story["mail"])
    stage.mail(_next(post))

    stage.narrate("3. A promised refund needs a person. The team gets this card in Slack and in the console.")
    action = _pending(service, address)
    stage.show("Approval", _card(service, action), "yellow")

    stage.narrate("4. An approver clicks Approve twice. The second click changes nothing.")
    for _ in range(2):
        try:
            db.transact(lambda tx: approvals.approve(tx, action.id, APPROVER))
        except Refused as refusal:
            stage.console.print(Text(f"Second click: {refusal}"))
    stage.mail(_next(post))

    stage.narrate("5. Later she opens the chat, which knows all this.")
    stage.show("Chat", _chat(service, name, identities.email_handle(address), story["chat"]), "green")

    report = audit_check.verify(db)
    paid = " ".join(summaries.describe(each) for each in ledger.on_order(db, action.order_number))
    stage.narrate(f"The ledger: {paid} The audit log {report.fault or 'verifies'}.")


def play_second(service: Service, post: Post, stage: Stage) -> None:
    sample.load_second_story(service.db)
    story = sample.shop()["second_story"]
    name, address, subject = story["name"], story["email"], story["subject"]
    stage.narrate(f"6. {name} asks two things in one mail, about two orders, and names neither.")
    stage.show(f"Mail from {address}: {subject}", story["mail"], "cyan")
    post.write(name, address, subject, story["mail"])
    stage.mail(offer := _next(post))

    stage.narrate("7. She agrees. The new size is in stock at the same price, so the exchange needs no approver.")
    stage.show(f"Mail from {address}: {offer['Subject']}", story["answer"], "cyan")
    post.write(name, address, offer["Subject"], story["answer"], answering=offer)
    for _ in ("under way", "done"):
        stage.mail(_next(post))

    stage.narrate("8. A visitor asks about the same product, and the catalogue answers.")
    stage.show("Chat", "\n\n".join(_chat(service, "Visitor", "visitor:demo", text) for text in story["chat"]), "green")


def leave_one_waiting(post: Post) -> None:
    """Another broken promise, for the newcomer to decide."""
    pending = sample.shop()["story"]["pending"]
    post.write(sample.names()[pending["email"]], pending["email"], pending["subject"], pending["mail"])
    _next(post)


def _chat(service: Service, name: str, handle: str, text: str) -> str:
    incoming = Incoming(key=str(uuid4()), channel="chat", handle=handle, text=text)
    return f"{name}: {text}\n\nAgent: {service.agent.respond(service.db, incoming).text}"


def _next(post: Post) -> EmailMessage:
    try:
        return post.arrived.get(timeout=PATIENCE_SECONDS)
    except Empty:
        raise Refused("The story stopped: the reply did not arrive.") from None


def _pending(service: Service, address: str) -> Action:
    customer = identities.find(service.db, identities.email_handle(address))
    for action in ledger.of_customer(service.db, customer.id) if customer else ():
        return action
    raise Refused("The story stopped: no refund was proposed.")


def _card(service: Service, action: Action) -> str:
    facts = briefing.of_action(service.db, service.library, action)
    amount = money.spoken(action.amount or money.ZERO, action.currency)
    lines = [f"Refund {amount} to {facts.customer.label} for order {action.order_number}?", f"Why you: {facts.why}"]
    lines += [f"Promised on {promise.made_at:%B %-d}: “{promise.text}”" for promise in facts.promises]
    lines.append(f"Contacts about this order: {facts.signals.contacts}. Churn risk: {facts.signals.churn_risk}.")
    if not action.proven:
        lines.append("The mail's sender is not proven. A refund goes only to the original payment.")
    return "\n".join([*lines, "", "[ Approve ]  [ Reject ]"])
