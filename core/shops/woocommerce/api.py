"""WooCommerce's REST API: its two ways to send a key, and its messages, which are HTML."""

from typing import Any

from core.shops.link import HttpLink, found
from core.shops.settings import ShopSettings
from core.text import html

Json = dict[str, Any]


class RestApi(HttpLink):
    def __init__(self, settings: ShopSettings) -> None:
        key, secret = settings.woocommerce_key, settings.woocommerce_secret
        in_query = {"params": {"consumer_key": key, "consumer_secret": secret}}  # some hosts strip the header
        credentials: Json = in_query if settings.woocommerce_auth == "query" else {"auth": (key, secret)}
        super().__init__(f"{settings.woocommerce_url}/wp-json/wc/v3", settings.shop_timeout_seconds, **credentials)

    def get(self, path: str) -> Json | None:
        answer = self.read(path)
        return None if answer[0] in (400, 404) else dict(found(answer))

    def orders_of(self, email: str) -> list[Json]:
        """The search matches any part of any address field, so each result is compared again."""
        listed = found(self.read("orders", params={"search": email, "per_page": 50}))
        return [shown for shown in listed if belongs_to(shown, email)]


def belongs_to(shown: Json, email: str) -> bool:
    return bool(shown["billing"]["email"].lower() == email.lower())


def message(status: int, body: Json | None) -> str:
    return f"WooCommerce: {plain((body or {}).get('message', f'HTTP {status}'))}"


def plain(markup: str) -> str:
    return " ".join(html.to_text(markup).split())
