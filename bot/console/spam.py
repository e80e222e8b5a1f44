"""The spam list and blocked senders."""

from functools import partial

from starlette.responses import Response

from bot.console.context import PageContext, Pages
from core import identities
from core.conversations import spam

pages = Pages()


@pages.get("/spam")
def show(visit: PageContext) -> Response:
    sheet = visit.sheet(partial(spam.listed, visit.db))
    senders = {message.id: address for message in sheet.rows if (address := identities.address_in(message.handle))}
    blocked = spam.blocked_among(visit.db, list(senders.values()))
    return visit.show("spam", view="messages", sheet=sheet, senders=senders, blocked=blocked)


@pages.get("/spam/blocked")
def show_blocked(visit: PageContext) -> Response:
    return visit.show("spam", view="blocked", sheet=visit.sheet(partial(spam.blocked, visit.db)))


@pages.post("/spam/{message:uuid}/release")
def release(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: spam.release(tx, visit.ids["message"], visit.person))
    return visit.done("It is in the queue.")


@pages.post("/spam/block")
def block(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: spam.block(tx, visit.text("address"), visit.person))
    return visit.done("Blocked. Their mail comes straight here, unless they place an order.")


@pages.post("/spam/unblock")
def unblock(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: spam.unblock(tx, visit.text("address"), visit.person))
    return visit.done("Unblocked.")
