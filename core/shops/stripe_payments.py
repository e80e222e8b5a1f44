"""Stripe, which refunds imported orders that carry a payment id. It knows nothing of parcels."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import httpx
import stripe

from core.health import Finding
from core.shops import link
from core.shops.actions import Action
from core.shops.connector import Connector, Denied, NoAnswer, Outcome, Throttled, by_hand
from core.shops.orders import Order, ShopDown
from core.shops.settings import ShopSettings

OUR_ID = "throughline_action"
ZERO_DECIMAL = {"BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF"}
IN_DOUBT = {"UGX", "BHD", "JOD", "KWD", "OMR", "TND"}
"""A wrong guess at the unit of these would pay ten or a hundred times too much."""


class _LimitedClient(stripe.HTTPClient):
    """The library's own clients read an answer of any size, for any length of time."""

    name = "httpx"

    def __init__(self, timeout: float) -> None:
        super().__init__()
        self._client, self._timeout = httpx.Client(timeout=timeout), timeout

    def request(
        self, method: str, url: str, headers: Mapping[str, str] | None, post_data: Any = None, **_: Any
    ) -> tuple[str, int, Mapping[str, str]]:
        deadline = time.monotonic() + self._timeout
        try:
            with self._client.stream(method, url, headers=headers, content=post_data or None) as response:
                content = link.body(response, link.LARGEST_ANSWER, deadline, stripe.APIConnectionError)
        except httpx.HTTPError as error:
            raise stripe.APIConnectionError(type(error).__name__) from None  # type: ignore[no-untyped-call]
        return content.decode(errors="replace"), response.status_code, response.headers


class Stripe(Connector):
    name, title = "stripe", "Stripe"
    keyed = ("refund",)
    lists_orders = False

    def __init__(self, settings: ShopSettings) -> None:
        key, url, timeout = settings.stripe_api_key or "", settings.stripe_api_url, settings.shop_timeout_seconds
        stripe.enable_telemetry = False
        http = _LimitedClient(timeout)
        self._api = stripe.StripeClient(key, base_addresses={"api": url}, max_network_retries=0, http_client=http).v1
        self._breaker = link.Breaker(timeout)

    def read(self, order: Order) -> Order | None:
        refunds = self._refunds(order)
        if refunds is None or order.currency in IN_DOUBT:
            return None if refunds is None else order
        # The stored figure never goes down here, so ours are left out while they may still fail.
        paid = [r for r in refunds if r.status == "succeeded" or (r.status == "pending" and not _our_id(r))]
        return order.but(refunded=max(order.refunded, sum(r.amount for r in paid) * _unit(order.currency)))

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind != "refund" or not action.amount:
            return by_hand("Only Stripe is connected for this order, and it can only refund.")
        minor = action.amount / _unit(action.currency)
        if action.currency in IN_DOUBT or minor % 1:
            return by_hand(f"Refunds in {action.currency} are made by hand in Stripe.")
        if self._currency_paid(order) != action.currency:
            return by_hand(f"The payment in Stripe is not in {action.currency}.")
        request: stripe.params.RefundCreateParams = {"amount": int(minor), "metadata": {OUR_ID: str(action.id)}}
        request["payment_intent" if _is_intent(order) else "charge"] = order.reference or ""
        try:
            with self._calling(NoAnswer):
                return _outcome(self._api.refunds.create(request, {"idempotency_key": str(action.id)}))
        except (stripe.InvalidRequestError, stripe.CardError) as error:
            return Outcome(state="refused", note=f"Stripe: {error.user_message}")

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        return next((_outcome(r) for r in self._refunds(order) or () if _our_id(r) == str(action.id)), None)

    def ping(self) -> None:
        with self._calling(ShopDown):
            self._api.refunds.list({"limit": 1})

    def permissions(self) -> Iterator[Finding]:
        probes: dict[str, Callable[[], object]] = {
            "write refunds": lambda: self._api.refunds.create({}),  # it names no payment, so it can only be refused
            "read payments": lambda: self._api.payment_intents.list({"limit": 1}),
        }
        for right, probe in probes.items():
            ok = True
            try:
                with self._calling(ShopDown):
                    probe()
            except (Denied, stripe.InvalidRequestError) as error:
                ok = not isinstance(error, Denied)
            detail = "Allowed." if ok else "Not allowed, so refunds go to a person."
            fix = "Let the key write Charges and Refunds, and read PaymentIntents."
            yield Finding(subject=f"Stripe: {right}", ok=ok, detail=detail, fix=fix)

    def _currency_paid(self, order: Order) -> str:
        with self._calling(ShopDown):
            payments = self._api.payment_intents if _is_intent(order) else self._api.charges
            return payments.retrieve(order.reference or "").currency.upper()

    def _refunds(self, order: Order) -> list[stripe.Refund] | None:
        """None if Stripe has no such payment."""
        request: stripe.params.RefundListParams = {"limit": 100}
        request["payment_intent" if _is_intent(order) else "charge"] = order.reference or ""
        try:
            with self._calling(ShopDown):
                return list(self._api.refunds.list(request).auto_paging_iter())
        except stripe.InvalidRequestError:
            return None

    @contextmanager
    def _calling(self, unanswered: type[ShopDown]) -> Iterator[None]:
        """Lets through only the errors with which Stripe turns a request down for good."""
        with self._breaker.guard():
            try:
                yield
            except stripe.RateLimitError:
                raise Throttled("too many requests") from None
            except (stripe.AuthenticationError, stripe.PermissionError) as error:
                raise Denied(f"the key was refused (HTTP {error.http_status})", 30) from None
            except stripe.StripeError as error:
                if isinstance(error, stripe.InvalidRequestError | stripe.CardError):
                    raise
                cause = error.user_message if isinstance(error, stripe.APIConnectionError) else type(error).__name__
                raise unanswered(f"no answer: {cause}") from None


def _is_intent(order: Order) -> bool:
    return (order.reference or "").startswith("pi_")


def _unit(currency: str) -> Decimal:
    return Decimal(1) if currency.upper() in ZERO_DECIMAL else Decimal("0.01")


def _our_id(refund: stripe.Refund) -> str | None:
    return refund.metadata[OUR_ID] if refund.metadata and OUR_ID in refund.metadata else None


def _outcome(refund: stripe.Refund) -> Outcome:
    if refund.status in ("failed", "canceled"):
        why = getattr(refund, "failure_reason", None) or refund.status
        return Outcome(state="refused", reference=refund.id, note=f"Stripe could not pay it: {why}.")
    paid = refund.amount * _unit(refund.currency)
    return Outcome(state="done" if refund.status == "succeeded" else "pending", reference=refund.id, amount=paid)
