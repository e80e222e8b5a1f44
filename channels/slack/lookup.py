"""Customers, orders and articles, laid out for one member of staff's eyes."""

from collections.abc import Callable
from uuid import UUID

from channels.slack import blocks, cards, forms, home, phrases, posts
from channels.slack.api import Json
from channels.slack.blocks import button, inline
from channels.slack.presses import Buttons, Click
from channels.slack.workspace import Workspace
from core import identities
from core.actions import ledger
from core.conversations import cases, messages, promises
from core.db.database import Reader
from core.errors import Refused
from core.identities import Customer
from core.shops import orders

MOST_MATCHES = 10
HISTORY_CHARACTERS = 40_000
HISTORY_BLOCKS = 95


def customer(workspace: Workspace, query: str) -> list[Json]:
    """By address, or by part of an address or a name."""
    db = workspace.db
    known = identities.find(db, identities.email_handle(query))
    found = [known] if known else _named(db, query)
    workspace.fetch_orders(found[0].email if len(found) == 1 else query.lower() if "@" in query else None)
    if len(found) == 1:
        return _profile(db, found[0])
    if found:
        return [blocks.section(cards.who(each), button("Full history", "history", each.id)) for each in found]
    if bought := orders.of_address(db, query):
        return blocks.titled(
            "This customer has never written. Their orders", map(phrases.order, bought), blocks.SECTION
        )
    raise Refused("No customer matches that.")


def _named(db: Reader, part: str) -> list[Customer]:
    sql = f"""SELECT {identities.COLUMNS} FROM customers c WHERE (strpos(lower(name), %(part)s) > 0
        OR strpos(email, %(part)s) > 0) AND EXISTS (SELECT 1 FROM identities WHERE customer_id = c.id) LIMIT %(most)s"""
    return db.rows(Customer, sql, {"part": part.lower(), "most": MOST_MATCHES})


def _profile(db: Reader, customer: Customer) -> list[Json]:
    theirs = cases.of_customer(db, customer.id, 5)
    links = posts.links(db, [f"case:{case.id}" for case in theirs])
    bought = orders.of_address(db, customer.email) if customer.email else []
    owed = [promise for promise in promises.of_customer(db, customer.id) if promise.state == "open"]
    return [
        blocks.section(cards.who(customer), button("Full history", "history", customer.id)),
        *blocks.titled("Orders", map(phrases.order, bought[:5])),
        *blocks.titled("Promises", map(phrases.promise, owed)),
        *blocks.titled("Refunds and requests", map(phrases.action, ledger.of_customer(db, customer.id)[:5])),
        *(home.case_row(case, {customer.id: customer.label}, links) for case in theirs if case.channel != "import"),
    ]


def order(workspace: Workspace, number: str) -> list[Json]:
    db = workspace.db
    found = orders.get(db, number) or orders.get(db, number.lstrip("#").upper())
    if found is None:
        raise Refused(f"There is no order {number}.")
    actions = ledger.on_order(db, found.number)[-MOST_MATCHES:]
    links = posts.links(db, [f"action:{action.id}" for action in actions])
    owner = identities.find(db, identities.email_handle(found.email))
    buyer = inline(", ".join(filter(None, [found.name, found.email])), 300)
    return [
        blocks.section(
            f"*Order {inline(found.number)}* for {buyer}",
            button("Full history", "history", owner.id) if owner else None,
        ),
        *blocks.words(phrases.order(found)),
        *blocks.titled("Delivery address", [found.address or ""]),
        *(home.action_row(action, {action.customer_id: found.name or found.email}, links) for action in actions),
    ]


def articles(workspace: Workspace, query: str) -> list[Json]:
    found = workspace.library.search(workspace.db, query, staff=True)
    if not found.passages:
        raise Refused("No article matches that.")
    body = [] if found.confident else [blocks.context("Nothing answers this for sure. These are the closest.")]
    for passage in found.passages:
        body += blocks.titled(blocks.link(passage.url, inline(passage.title)), [passage.text])
    return body


def open_history(click: Click) -> None:
    """Newest first, so that what does not fit in a view is the oldest."""
    body: list[Json] = []
    room = HISTORY_CHARACTERS
    for message in reversed(messages.timeline(click.workspace.db, UUID(click.subject), HISTORY_BLOCKS // 2)):
        entry = [blocks.context(blocks.when(message.at), *cards.caption(message)), *blocks.words(message.text, room)]
        if message.role == "agent" and message.turn_id:
            entry[-1] |= {"accessory": button("Flag", "flag", message.turn_id)}
        if room < 100 or len(body) + len(entry) > HISTORY_BLOCKS:
            body.append(blocks.context("Older messages are in the console."))
            break
        body, room = body + entry, max(1, room - len(message.text))
    click.open(forms.notice("History, newest first", body or [blocks.section("There are no messages.")]))


FINDERS: dict[str, Callable[[Workspace, str], list[Json]]] = {"customer": customer, "order": order, "search": articles}
BUTTONS: Buttons = {"history": open_history}
