"""The shops that the settings name. Each one's library is imported only if it is configured."""

from collections.abc import Iterator

from core.shops.connector import Connector
from core.shops.settings import ShopSettings


def configured(settings: ShopSettings) -> Iterator[Connector]:
    if settings.shopify_store:
        from core.shops.shopify.shop import Shopify

        yield Shopify(settings)
    if settings.woocommerce_url:
        from core.shops.woocommerce.shop import WooCommerce

        yield WooCommerce(settings)
    if settings.shop_api_url:
        from core.shops.plain import PlainShop

        yield PlainShop(settings)
    if settings.stripe_api_key:
        from core.shops.stripe_payments import Stripe

        yield Stripe(settings)
