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
from core.customers import directory
from core.db.database import Reader
from core.errors import Refused
from core.identities import Customer
from core.shops import orders

MOST_MATCHES = 10
HISTORY_CHARACTERS = 40_000
HISTORY_BLOCKS = 95


def customer(workspace: Workspace, query: str) -> list[Json]:
    """By address, order, or words of a name."""
    db = workspace.db
    found = directory.people(db, query, MOST_MATCHES)
    workspace.fetch_orders(found[0].email if len(found) == 1 else query.lower() if "@" in query else None)
    found = found or directory.people(db, query, MOST_MATCHES)
    if not found:
        raise Refused("No customer matches that.")
    if len(found) > 1:
        return [_match(each) for each in found]
    if customer_id := found[0].customer_id:
        return _profile(db, directory.named(db, [customer_id])[customer_id])
    bought = map(phrases.order, orders.of_address(db, found[0].email or ""))
    return [_match(found[0]), *blocks.titled("This customer has never written. Their orders", bought, blocks.SECTION)]


def _match(match: directory.Match) -> Json:
    history = button("Full history", "history", match.customer_id) if match.customer_id else None
    return blocks.section(inline(", ".join(filter(None, [match.name, match.email])) or match.label, 300), history)


def mentions(workspace: Workspace, query: str) -> list[Json]:
    found = directory.mentions(workspace.db, query, MOST_MATCHES)
    if not found:
        raise Refused("No message or note matches that.")
    return [
        blocks.section(
            f"*{inline(each.customer)}*, {blocks.when(each.at)}\n{inline(each.text, 300)}",
            button("Full history", "history", each.customer_id),
        )
        for each in found
    ]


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
    matches = directory.numbered(db, number)
    if not matches:
        raise Refused(f"There is no order {number}.")
    if len(matches) > 1:
        raise Refused(f"Which order? There are {', '.join(each.number for each in matches)}.")
    found = matches[0]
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


FINDERS: dict[str, Callable[[Workspace, str], list[Json]]] = {
    "customer": customer,
    "order": order,
    "messages": mentions,
    "search": articles,
}
BUTTONS: Buttons = {"history": open_history}
