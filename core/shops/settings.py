"""Which shops are connected. What is not set is off."""

import re
from ipaddress import ip_address
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.records import CommaList, Record


def _url(text: str) -> str:
    """Credentials go with every request, so only loopback may do without TLS."""
    parts = urlsplit(text if "://" in text else f"https://{text}")
    if not parts.hostname or parts.query or parts.username or parts.port == 0 or parts.scheme not in ("http", "https"):
        raise ValueError("is not a web address, such as https://shop.example")
    if parts.scheme == "http" and not _is_loopback(parts.hostname):
        raise ValueError("must start with https://")
    return parts.geturl().rstrip("/")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _store(text: str) -> str:
    parts = urlsplit(_url(text if "." in text or ":" in text else f"{text}.myshopify.com"))
    if not (parts.hostname or "").endswith(".myshopify.com") and not _is_loopback(parts.hostname or ""):
        raise ValueError("must be the store's own name, such as example.myshopify.com")
    return f"{parts.scheme}://{parts.netloc}"


def _https(url: str) -> str:
    if not url.startswith("https://"):
        raise ValueError("must start with https://, as WooCommerce accepts its keys in no other way")
    return url


def origin(url: str) -> str:
    """The scheme, host and port, spelt one way. Raises ValueError for a URL without them, or with a user in it."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc, re.ASCII):
        raise ValueError("is not a web address, such as https://api.shop.example")
    usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}".lower()


def _host(text: str) -> str:
    if urlsplit(url := _url(text)).path:
        raise ValueError("must name hosts without a path, such as api.shop.example")
    return origin(url)


def _headers(text: object) -> object:
    if not isinstance(text, str):
        return text
    headers: dict[str, dict[str, str]] = {}
    for entry in filter(str.strip, text.split(";")):
        if not (match := re.fullmatch(r"\s*([^\s=]+)\s*=\s*([\w-]+):\s*([!-~][ -~]*?)\s*", entry, re.ASCII)):
            raise ValueError("must be written as api.shop.example=Authorization: Bearer KEY, with ; between hosts")
        headers.setdefault(_host(match[1]), {})[match[2]] = match[3]
    return headers


Url = Annotated[str, AfterValidator(_url)]
Key = Annotated[str, Field(pattern=r"^[!-~]+$")]
Secret = Annotated[str, Field(min_length=16)]

_NEEDS = {
    "shopify_access_token": ("shopify_store",),
    "shopify_client_id": ("shopify_store", "shopify_client_secret"),
    "woocommerce_url": ("woocommerce_key", "woocommerce_secret"),
    "woocommerce_key": ("woocommerce_url",),
    "shop_api_url": ("shop_api_token",),
    "shop_api_token": ("shop_api_url",),
    "stripe_webhook_secret": ("stripe_api_key",),
}


class ShopSettings(Record):
    shopify_store: Annotated[str, AfterValidator(_store)] | None = None
    shopify_access_token: Key | None = None
    shopify_client_id: Key | None = None
    shopify_client_secret: Key | None = None
    shopify_webhook_secret: Secret | None = None

    woocommerce_url: Annotated[Url, AfterValidator(_https)] | None = None
    woocommerce_key: Key | None = None
    woocommerce_secret: Key | None = None
    woocommerce_auth: Literal["header", "query"] = "header"
    woocommerce_delivered_statuses: CommaList = ("delivered",)

    stripe_api_key: Key | None = None
    stripe_api_url: Url = "https://api.stripe.com"
    stripe_webhook_secret: Secret | None = None

    shop_api_url: Url | None = None
    shop_api_token: Key | None = None
    shop_webhook_secret: Secret | None = None

    flow_api_hosts: Annotated[CommaList, AfterValidator(lambda hosts: tuple(map(_host, hosts)))] = ()
    flow_api_headers: Annotated[dict[str, dict[str, str]], BeforeValidator(_headers)] = {}  # noqa: RUF012

    crm_webhook_secret: Secret | None = None
    shop_timeout_seconds: Annotated[float, Field(gt=0, le=120)] = 10
    reconcile_minutes: Annotated[float, Field(gt=0, le=1440)] = 5

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for name, others in _NEEDS.items():
            for other in others:
                if getattr(self, name) and not getattr(self, other):
                    raise ValueError(f"{other.upper()}: is needed with {name.upper()}")
        if self.shopify_store and bool(self.shopify_access_token) == bool(self.shopify_client_id):
            raise ValueError("SHOPIFY_STORE: needs either SHOPIFY_ACCESS_TOKEN or SHOPIFY_CLIENT_ID, and not both")
        if sum(map(bool, (self.shopify_store, self.woocommerce_url, self.shop_api_url))) > 1:
            raise ValueError("SHOPIFY_STORE, WOOCOMMERCE_URL and SHOP_API_URL: set one, as order numbers would clash")
        if not set(self.flow_api_headers) <= set(self.flow_api_hosts):
            raise ValueError("FLOW_API_HEADERS: names a host that is not in FLOW_API_HOSTS")
        return self
