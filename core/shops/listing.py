"""An order as a file or a shop's own API lists it, checked before it is believed."""

import unicodedata
from datetime import datetime, tzinfo
from decimal import Decimal
from functools import cache
from typing import Annotated, Self

from babel.numbers import list_currencies
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from core.records import Record
from core.shops.orders import Item, Order, Parcel, Status, Tracking

MAX_ITEMS = 2000


def order_number(text: str) -> str:
    """Shops print "#1001", and customers write it either way."""
    return text.strip().removeprefix("#").strip()


def _number(text: str) -> str:
    if not 0 < len(number := order_number(text)) <= 64:
        raise ValueError("must have from 1 to 64 characters")
    return number


def _email(text: str) -> str:
    name, _, host = text.partition("@")
    if not name or "." not in host or "@" in host or len(text.split()) > 1 or len(text) > 254:
        raise ValueError("is not an e-mail address")
    return text.lower()


_currencies = cache(list_currencies)


def _currency(text: str) -> str:
    if text.upper() not in _currencies():
        raise ValueError("is not a currency code, such as USD")
    return text.upper()


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return unicodedata.normalize("NFC", text)  # a Mac may write an accent apart from its letter


Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), AfterValidator(_storable)]
Email = Annotated[Text, AfterValidator(_email)]
Amount = Annotated[Decimal, Field(ge=0, lt=10**12, decimal_places=18, allow_inf_nan=False)]
_LOOSE = ConfigDict(coerce_numbers_to_str=True)


class ListedTracking(Tracking):
    model_config = _LOOSE
    carrier: Text
    number: Text
    url: Annotated[Text, Field(pattern=r"^https?://")] | None = None


class ListedParcel(Parcel):
    tracking: ListedTracking | None = None


class ListedItem(Item):
    model_config = _LOOSE
    name: Text
    quantity: Annotated[int, Field(ge=0, lt=10**7)]
    price: Amount
    paid: Amount | None = None
    id: Text | None = None
    sku: Text | None = None
    unshipped: Annotated[int, Field(ge=0, lt=10**7)] = 0
    parcel: ListedParcel | None = None


class Listing(Record):
    model_config = _LOOSE
    number: Annotated[Text, AfterValidator(_number)]
    email: Email
    name: Text | None = None
    status: Annotated[Status, BeforeValidator(lambda value: str(value).strip().lower())]
    currency: Annotated[Text, AfterValidator(_currency)]
    total: Amount
    shipping: Amount | None = None
    refunded: Amount | None = None
    items: Annotated[tuple[ListedItem, ...], Field(max_length=MAX_ITEMS)]
    tracking: ListedTracking | None = None
    address: Text | None = None
    placed_at: datetime
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    payment_id: Text | None = None
    """Stripe's id of the payment intent or charge. Another processor's id is ignored."""

    @model_validator(mode="after")
    def _refunded_at_most_in_full(self) -> Self:
        if self.refunded and self.refunded > self.total:
            raise ValueError(f"refunded ({self.refunded}) is more than the total ({self.total})")
        return self

    def order(self, zone: tzinfo) -> Order:
        """A time without an offset is in the shop's zone."""
        fields = self.model_dump(exclude_none=True)
        for dated in (fields, *(item.get("parcel", {}) for item in fields["items"])):
            for name, value in dated.items():
                if isinstance(value, datetime) and value.tzinfo is None:
                    dated[name] = value.replace(tzinfo=zone)
        if self.status == "unpaid" and not (self.shipped_at or self.delivered_at or self.tracking):
            for item, listed in zip(fields["items"], self.items, strict=True):
                item["unshipped"] = listed.unshipped if "unshipped" in listed.model_fields_set else listed.quantity
        if self.payment_id and self.payment_id.startswith(("pi_", "ch_", "py_")):
            fields |= {"system": "stripe", "reference": self.payment_id}
        return Order.model_validate(fields)
