"""What can be done for a customer, from a proposal to a ledger row."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, get_args
from uuid import UUID

from core.records import Record

Kind = Literal["refund", "return", "exchange", "replace", "cancel_order", "cancel_items", "change_address", "call"]
PartCause = Literal["postage", "price_drop", "forgotten_code", "keep", "goodwill"]
"""Of a refund that pays for no item in full. Its lines only say which goods it is about."""
Cause = Literal["damaged", "wrong", "missing", "promised", "returned", "unwanted", "other", PartCause]
State = Literal["proposed", "approved", "done", "rejected", "failed", "unknown"]

AGENT = "agent"
"""`decided_by` of what the rules allowed without a person."""


class Line(Record):
    """Some units of one of an order's items."""

    item: int
    """Its position in the order."""
    quantity: int


class NewVariant(Record):
    """What an item is exchanged for, as the catalogue had it at the time."""

    label: str
    sku: str | None = None
    id: str | None = None
    price: Decimal | None = None
    in_stock: bool | None = None

    def among(self, listed: Sequence["NewVariant"]) -> int | None:
        """Its position in a shop's list, by the most exact name that only one there has."""
        for name in ("id", "sku", "label"):
            own = _key(self, name)
            found = [n for n, other in enumerate(listed) if own and own == _key(other, name)]
            if len(found) == 1:
                return found[0]
        return None


def _key(variant: NewVariant, name: str) -> str:
    """Shopify writes an id as a number in its exports, and as a path that ends in it in its API."""
    text: str = getattr(variant, name) or ""
    return text.rpartition("/")[2] if name == "id" else text.casefold()


class Call(Record):
    """A write to the shop's own API, with its URL and body filled in. It holds no credentials."""

    name: str
    label: str
    method: str = "POST"
    url: str
    body: dict[str, Any] = {}  # noqa: RUF012
    needs_approval: bool = True


class Proposal(Record):
    kind: Kind
    order_number: str
    """Empty for a call that is about no order."""
    amount: Decimal | None = None
    """What it pays back. A refund and a cancellation have one."""
    currency: str
    lines: tuple[Line, ...] = ()
    cause: Cause = "other"
    address: str | None = None
    promise_id: UUID | None = None
    variant: NewVariant | None = None
    call: Call | None = None
    follows: UUID | None = None
    """The return or exchange whose arrival led to this."""

    @property
    def is_part_refund(self) -> bool:
        return self.kind == "refund" and self.cause in get_args(PartCause)

    @property
    def claims_lines(self) -> bool:
        """It is the remedy for its lines, so that another would be a second one."""
        return bool(self.lines) and self.kind not in ("change_address", "call") and not self.is_part_refund


class Action(Proposal):
    id: UUID
    customer_id: UUID
    case_id: UUID | None = None
    state: State
    rule: str
    """The name of the rule that allowed it, or that sent it to a person."""
    proven: bool = True
    """False if it was asked for by mail whose sender may be forged."""
    manual: bool = False
    """A task for a person: no connection can do it, or none can tell whether it happened."""
    author: str | None = None
    """The member of staff who started it, if the agent did not."""
    author_name: str | None = None
    reason: str | None = None
    """Why they did."""
    decided_by: str | None = None
    decided_by_name: str | None = None
    note: str | None = None
    """For staff: why it was rejected, why it failed, or why it is a task."""
    reference: str | None = None
    """The shop's id for it."""
    refunded_elsewhere: Decimal = Decimal(0)
    """What the order had been paid back without us, as far as was known when this was put up for a decision."""
    chased: int = 0
    """1 once approvers were reminded, 2 once a lead was told."""
    created_at: datetime
    decided_at: datetime | None = None
    attempted_at: datetime | None = None
    """Written before the shop is called. From then on the shop may have acted."""
    settled_at: datetime | None = None
    arrived_at: datetime | None = None
    """When the goods of a return or an exchange came back."""

    @property
    def stands(self) -> bool:
        """It happened or still may, so it holds its lines."""
        return self.state not in ("rejected", "failed")

    @property
    def under_way(self) -> bool:
        return self.state in ("approved", "unknown")

    @property
    def by_staff(self) -> bool:
        """The customer did not ask the agent for it. Older rows have no author."""
        return self.author is not None or self.rule == "started_by_staff"

    @property
    def is_task(self) -> bool:
        """A person is to do it in the shop, and then say whether they could."""
        return self.manual and self.under_way

    @property
    def awaits_parcel(self) -> bool:
        return self.kind in ("return", "exchange") and self.state == "done" and self.arrived_at is None
