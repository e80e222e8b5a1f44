"""The words that sheets have for how far an order has got, and for whether it was paid."""

import re
from typing import Literal

from core.shops.orders import Status

Payment = Literal["paid", "unpaid", "refunded", "partly refunded"]

_PAYMENTS: dict[Payment, str] = {
    "paid": "paid, authorized, authorised, captured, succeeded, settled, complete, completed, yes, true",
    "unpaid": "unpaid, not paid, pending, pending payment, awaiting payment, on hold, due, failed, expired, "
    "partially paid, cod, cash on delivery, no, false",
    "refunded": "refunded, fully refunded, voided",
    "partly refunded": "partially refunded, partly refunded, partial refund",
}
_STAGES: dict[Status, str] = {
    "paid": "paid, processing, confirmed, unfulfilled, unshipped, not shipped, restocked, packed, ready to ship, "
    "awaiting shipment, awaiting fulfillment, backordered, scheduled, in progress",
    "shipped": "shipped, fulfilled, dispatched, despatched, sent, in transit, out for delivery, complete, completed, "
    "partial, partially shipped, partially fulfilled, returned",
    "delivered": "delivered, collected, picked up",
    "cancelled": "cancelled, canceled",
}
PAYMENT = {word: payment for payment, words in _PAYMENTS.items() for word in words.split(", ")}
STAGE = {word: stage for stage, words in _STAGES.items() for word in words.split(", ")}
STAGE |= {word: "paid" for word, payment in PAYMENT.items() if payment == "unpaid"}
NO_ORDER = ("draft", "checkout draft", "auto draft", "trash")
SETTLED = ("paid", "complete", "completed", "delivered")
"""With cash on delivery, only these say that the money has come."""
_CASH = re.compile(r"\bcod\b|\b(?:cash|pay) (?:on|upon) delivery|nachnahme|contra ?reembolso|à la livraison", re.I)


def word(cell: str) -> str:
    return re.sub(r"[-_ ]+", " ", cell.lower().removeprefix("wc-"))


def is_partial(word: str) -> bool:
    return word.startswith("partial") and word not in PAYMENT


def is_cash_on_delivery(method: str) -> bool:
    return _CASH.search(method) is not None
