"""A customer's profile: their identities, their promises, and mail that was held."""

from starlette.responses import Response

from bot.console import story
from bot.console.context import PageContext, Pages, found
from core import audit, identities, staff
from core.conversations import cases, inbox, messages, promises
from core.customers import linking
from core.db.database import Tx
from core.errors import Refused

pages = Pages()


@pages.get("/customers/{customer:uuid}")
def show(visit: PageContext) -> Response:
    return story.page(visit, visit.ids["customer"], cases.current(visit.db, visit.ids["customer"]))


@pages.post("/customers")
def open_profile(visit: PageContext) -> Response:
    """A buyer who has never written, or anyone else whom staff write to first, gets a profile now."""
    handle = identities.email_handle(staff.address(visit.text("address")))
    customer = visit.db.transact(lambda tx: identities.find_or_add(tx, handle))
    return visit.done("You can write to them here.", f"/customers/{customer.id}")


@pages.post("/identities/link")
def link(visit: PageContext) -> Response:
    handle, address, proof = visit.text("handle"), staff.address(visit.text("address")), visit.text("proof")[:200]
    if not proof:
        raise Refused("Say how you know that they are the same person.")

    def join(tx: Tx) -> identities.Customer:
        found(identities.find(tx, handle))
        return linking.link(tx, handle, address, f"{visit.person.name}: {proof}", visit.person.id)

    return visit.done("Linked. You can undo it here.", f"/customers/{visit.db.transact(join).id}")


@pages.post("/identities/unlink")
def unlink(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: linking.unlink(tx, visit.text("handle"), visit.person.id))
    return visit.done("Unlinked. Its messages are back in a profile of their own.")


@pages.post("/promises/{promise:uuid}/close")
def close_promise(visit: PageContext) -> Response:
    outcomes: tuple[promises.State, ...] = ("kept", "cancelled")
    state = visit.choice("state", outcomes)

    def close(tx: Tx) -> None:
        promise = found(promises.get(tx, visit.ids["promise"]))
        if promise.state != "open":
            raise Refused(f"This promise is already {promise.state}.")
        promises.close(tx, promise.id, state)
        audit.append(tx, promise.customer_id, f"promise.{state}", visit.person.id, {"id": promise.id})

    visit.db.transact(close)
    return visit.done(f"The promise is marked as {state}.")


@pages.post("/messages/{message:uuid}/release")
def release(visit: PageContext) -> Response:
    def let_through(tx: Tx) -> None:
        message = found(messages.get(tx, visit.ids["message"]))
        if message.state != "held":
            raise Refused("This message is no longer held.")
        inbox.release(tx, message)
        audit.append(tx, message.customer_id, "message.released", visit.person.id, {"id": message.id})

    visit.db.transact(let_through)
    return visit.done("Released. The assistant will answer it.")
