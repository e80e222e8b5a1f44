"""What can be done to an order, from a proposal to a ledger row."""

from datetime import datetime
from decimal import Decimal
from typing import Literal
from uuid import UUID

from core.records import Record

Kind = Literal["refund", "return", "cancel_order", "change_address"]
Cause = Literal["damaged", "wrong", "missing", "promised", "returned", "unwanted", "other"]
State = Literal["proposed", "approved", "done", "rejected", "failed", "unknown"]

AGENT = "agent"
"""`decided_by` of what the rules allowed without a person."""


class Line(Record):
    """Some units of one of an order's items."""

    item: int
    """Its position in the order."""
    quantity: int


class Proposal(Record):
    kind: Kind
    order_number: str
    amount: Decimal | None = None
    """What it pays back. A refund and a cancellation have one."""
    currency: str
    lines: tuple[Line, ...] = ()
    cause: Cause = "other"
    address: str | None = None
    promise_id: UUID | None = None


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
    """When the goods of a return came back."""

    @property
    def stands(self) -> bool:
        """It happened or still may, so it holds its lines."""
        return self.state not in ("rejected", "failed")

    @property
    def under_way(self) -> bool:
        return self.state in ("approved", "unknown")

    @property
    def is_task(self) -> bool:
        """A person is to do it in the shop, and then say whether they could."""
        return self.manual and self.under_way

    @property
    def awaits_parcel(self) -> bool:
        return self.kind == "return" and self.state == "done" and self.arrived_at is None
