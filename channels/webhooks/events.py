"""What each webhook means. A shop's is only a hint to read the order again, so their order and number do not matter."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from core import audit, identities
from core.actions import ledger, reconcile
from core.db.database import Tx
from core.records import Record
from core.shops import orders
from core.shops.listing import Amount, Email, Text, order_number

Headers = Mapping[str, str]


class Loose(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class ShopifyOrder(Loose):
    id: Text | None = None


class ShopifyEvent(ShopifyOrder):
    order_id: Text | None = None
    order: ShopifyOrder | None = None


class StripeObject(Loose):
    id: Text = ""
    payment_intent: Text | None = None
    charge: Text | None = None


class StripeEvent(Loose):
    id: Text
    data: dict[Literal["object", "previous_attributes"], StripeObject]


class ShopEvent(Loose):
    order: Text


class CrmEvent(Loose):
    """What is left out stays as it is, and null clears it."""

    model_config = ConfigDict(extra="forbid")  # a misspelt `risk` must not pass for success
    email: Email
    tier: Annotated[Text, Field(max_length=60)] | None = None
    value: Amount | None = None
    risk: Annotated[Literal["low", "medium", "high"], BeforeValidator(lambda v: str(v).strip().lower())] | None = None
    notes: Text | None = None


def shopify(tx: Tx, headers: Headers, body: bytes) -> None:
    event, topic = ShopifyEvent.model_validate_json(body), headers.get("x-shopify-topic", "")
    order = event.id if topic.startswith("orders/") else event.order_id or (event.order and event.order.id)
    numbers = orders.referred_to(tx, "shopify", [f"gid://shopify/Order/{order}"])
    if not order and topic.startswith(("returns/", "reverse_")):  # some name only the return's own parts
        numbers = [action.order_number for action in ledger.awaiting_parcels(tx)]
    _check(tx, numbers, headers.get("x-shopify-webhook-id"))


def stripe(tx: Tx, headers: Headers, body: bytes) -> None:
    event = StripeEvent.model_validate_json(body)
    ids = [name for about in event.data.values() for name in (about.id, about.payment_intent, about.charge) if name]
    _check(tx, orders.referred_to(tx, "stripe", ids), event.id)


def shop(tx: Tx, headers: Headers, body: bytes) -> None:
    _check(tx, orders.referred_to(tx, "http", [order_number(ShopEvent.model_validate_json(body).order)]), None)


def crm(tx: Tx, headers: Headers, body: bytes) -> None:
    event = CrmEvent.model_validate_json(body)
    customer = identities.find_or_add(tx, identities.email_handle(event.email))
    facts = customer.crm.but(**event.model_dump(exclude_unset=True, exclude={"email"}))
    if facts != customer.crm:
        audit.append(tx, customer.id, "crm.changed", "crm", facts)
        identities.update(tx, customer.but(crm=facts))


def _check(tx: Tx, numbers: list[str], delivery: str | None) -> None:
    for number in set(numbers):
        reconcile.queue(tx, number, key=delivery and f"webhook:{delivery[:100]}:{number}")
