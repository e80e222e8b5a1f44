"""A customer's rights: a copy of all that is held, and erasure with a preview and a receipt."""

from functools import partial
from urllib.parse import urlencode

from pydantic_core import to_json
from starlette.responses import Response

from bot.console import files, lists
from bot.console.context import PageContext, Pages, found
from bot.parts import privacy as everywhere
from core import audit, identities
from core.customers import privacy
from core.errors import Refused

pages = Pages()


@pages.get("/privacy", role="lead")
def show(visit: PageContext) -> Response:
    return visit.show("privacy", sheet=visit.sheet(partial(lists.receipts, visit.db), 20))


@pages.post("/privacy/find", role="lead")
def find(visit: PageContext) -> Response:
    if "@" not in (who := visit.text("who")) and ":" not in who:
        search = f"/search?{urlencode({'q': who[:200]})}"
        return visit.done("Choose the customer, then “Export or erase” on their page.", search)
    return visit.go(f"/console/customers/{privacy.find(visit.db, who)}/privacy")


@pages.get("/customers/{customer:uuid}/privacy", role="lead")
def preview(visit: PageContext) -> Response:
    customer = found(identities.get(visit.db, visit.ids["customer"]))
    held = privacy.preview(visit.db, customer.id)
    kept = {table: held.pop(table) for table in privacy.KEPT if table in held}
    obstacle, owed = privacy.obstacle(visit.db, customer.id), privacy.owed(visit.db, customer.id)
    return visit.show("privacy_customer", customer=customer, held=held, kept=kept, obstacle=obstacle, owed=owed)


@pages.post("/customers/{customer:uuid}/export", role="lead")
def export(visit: PageContext) -> Response:
    customer_id = visit.ids["customer"]
    held = privacy.export(visit.db, customer_id)
    visit.db.transact(lambda tx: audit.append(tx, customer_id, "customer.exported", visit.person.id))
    return files.download(to_json(held, indent=2, bytes_mode="base64"), f"customer-{customer_id}.json")


@pages.post("/customers/{customer:uuid}/erase", role="lead")
def erase(visit: PageContext) -> Response:
    if visit.text("confirm").lower() != "erase":
        raise Refused("Type the word “erase” to confirm.")
    receipt = everywhere.erase(visit.service, visit.ids["customer"], visit.person.id)
    return visit.done("The customer is erased.", f"/privacy/receipts/{receipt.id}")


@pages.get("/privacy/receipts/{receipt:uuid}", role="lead")
def receipt(visit: PageContext) -> Response:
    matching = lists.receipts(visit.db, 1, 0, str(visit.ids["receipt"]))
    return visit.show("privacy_receipt", receipt=found(next(iter(matching), None)))
