"""Shopify's Admin GraphQL endpoint: its two kinds of token, and the errors that it hides in an HTTP 200."""

from threading import Lock
from time import monotonic
from typing import Any

from core.shops.connector import Denied, NoAnswer, Outcome, Throttled
from core.shops.link import HttpLink, found, patiently
from core.shops.orders import ShopDown
from core.shops.settings import ShopSettings
from core.shops.shopify.queries import VERSION

Json = dict[str, Any]
HIDDEN = Outcome(state="unsure", note="Shopify no longer shows the order. Older ones need the read_all_orders scope.")


class AdminApi:
    def __init__(self, settings: ShopSettings) -> None:
        """With a client's id and secret, tokens are fetched and renewed as they expire."""
        self._link = HttpLink(settings.shopify_store or "", settings.shop_timeout_seconds)
        self._token = settings.shopify_access_token or ""
        client = {"client_id": settings.shopify_client_id, "client_secret": settings.shopify_client_secret}
        self._client = client if settings.shopify_client_id else None
        self._renew_at, self._renewing = 0.0, Lock()

    def query(self, document: str, **variables: Any) -> Json:
        return patiently(lambda: self._send(document, variables, writes=False))

    def mutate(self, document: str, **variables: Any) -> Json:
        """The payload of the document's one mutation."""
        (payload,) = self._send(document, variables, writes=True).values()
        if payload is None:
            raise NoAnswer("the mutation returned nothing")
        return dict(payload)

    def _send(self, document: str, variables: Json, *, writes: bool) -> Json:
        try:
            body = self._post(document, variables, writes)
        except Denied:
            if self._client is None:
                raise
            self._renew_at = 0  # revoked before its time. The request was not run, so it can be sent again.
            body = self._post(document, variables, writes)
        if not (errors := body.get("errors")):
            return dict(body["data"])
        codes = {str(error.get("extensions", {}).get("code", "an error")) for error in errors}
        if "THROTTLED" in codes:
            raise Throttled("too many requests", _refill_seconds(body))
        ran = writes and any((body.get("data") or {}).values())  # a field of its result may be what was denied
        if codes == {"ACCESS_DENIED"} and not ran:
            raise Denied("the app lacks a scope, or access to protected customer data", 30)
        raise (NoAnswer if writes and codes != {"SHOP_INACTIVE"} else ShopDown)(", ".join(sorted(codes)))

    def _post(self, document: str, variables: Json, writes: bool) -> Json:
        headers = {"X-Shopify-Access-Token": self._fresh_token()}
        send = self._link.write if writes else self._link.read
        path = f"/admin/api/{VERSION}/graphql.json"
        return dict(found(send(path, "POST", json={"query": document, "variables": variables}, headers=headers)))

    def _fresh_token(self) -> str:
        with self._renewing:
            if self._client and monotonic() >= self._renew_at:
                form = {"grant_type": "client_credentials", **self._client}
                status, grant = self._link.read("/admin/oauth/access_token", "POST", data=form)
                if status != 200:
                    raise ShopDown(f"the client id and secret were refused (HTTP {status})", 30)
                self._token, self._renew_at = grant["access_token"], monotonic() + 0.9 * grant["expires_in"]
            return self._token


def refusal(errors: list[Json]) -> Outcome | None:
    return Outcome(state="refused", note=f"Shopify: {' '.join(e['message'] for e in errors)}") if errors else None


def _refill_seconds(body: Json) -> float:
    cost = body.get("extensions", {}).get("cost")
    if cost is None:
        return 1
    bucket = cost["throttleStatus"]
    return max(0.05, float(cost["requestedQueryCost"] - bucket["currentlyAvailable"]) / float(bucket["restoreRate"]))
