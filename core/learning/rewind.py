"""An order as it stood at an earlier moment, as far as its dates tell, and moved so that the moment is now."""

from datetime import datetime, timedelta

from core import money
from core.shops.orders import Order, Parcel


def order(stored: Order, then: datetime, shift: timedelta, unrefunded: bool = False) -> Order:
    """An order's record dates no refund or cancellation. `unrefunded` says that they came later."""
    if unrefunded:
        uncancelled = "delivered" if stored.delivered_at else "shipped" if stored.shipped_at else "paid"
        stored = stored.but(refunded=money.ZERO, status=uncancelled if stored.status == "cancelled" else stored.status)

    def moved(at: datetime | None) -> datetime | None:
        return at + shift if at and at <= then else None

    def is_later(at: datetime | None) -> bool:
        return at is not None and at > then

    def parcel(sent: Parcel | None) -> Parcel | None:
        if sent is None or is_later(sent.shipped_at):
            return None
        delivered = sent.delivered and not is_later(sent.delivered_at)
        return sent.but(shipped_at=moved(sent.shipped_at), delivered_at=moved(sent.delivered_at), delivered=delivered)

    status, has_left = stored.status, not is_later(stored.shipped_at)
    if status in ("shipped", "delivered"):
        status = "paid" if not has_left else "shipped" if is_later(stored.delivered_at) else status
    items = tuple(
        item.but(
            parcel=parcel(item.parcel),
            unshipped=item.quantity if not has_left or (item.parcel and not parcel(item.parcel)) else item.unshipped,
        )
        for item in stored.items
    )
    return stored.but(
        status=status,
        items=items,
        tracking=stored.tracking if has_left else None,
        placed_at=stored.placed_at + shift,
        shipped_at=moved(stored.shipped_at),
        delivered_at=moved(stored.delivered_at),
    )
