import pytest

from core import team
from core.knowledge import products
from core.knowledge.products import Product, Variant
from core.records import now
from tests.support.shops.desk import connected


def sync(desk):
    next(chore for chore in desk.service.chores if chore.name == "products").run()


def shopify_product(number, **changes):
    variant = {"price": "12.50", "availableForSale": True, "inventoryQuantity": 2, "inventoryPolicy": "DENY"}
    variants = [
        variant
        | {"id": f"v{number}{size}", "sku": f"{number}-{size}", "selectedOptions": [{"name": "Size", "value": size}]}
        | more
        for size, more in (("S", {}), ("L", {"availableForSale": False, "inventoryQuantity": 0}))
    ]
    facts = {"id": f"p{number}", "handle": f"cap-{number}", "title": f"Cap {number}", "productType": "Hats", "tags": []}
    shown = {"status": "ACTIVE", "publishedAt": "2026-01-01T00:00:00Z", "onlineStoreUrl": "https://shop.example/cap"}
    return facts | shown | {"descriptionHtml": "<p>Wool.</p>", "variants": variants} | changes


@pytest.fixture
def shopify(make_service, monkeypatch):
    with connected("shopify", make_service, monkeypatch) as desk:
        yield desk


def test_shopifys_catalogue_is_read_page_by_page_and_once_an_hour(shopify, db):
    hidden = [shopify_product(200, status="UNLISTED"), shopify_product(201, publishedAt=None)]
    shopify.shop.products = [*map(shopify_product, range(120)), *hidden]
    sync(shopify)
    cap = products.product_of(db, "", "119-L")
    assert (cap.title, cap.currency, cap.description, products.count(db)) == ("Cap 119", "CAD", "Wool.", 120)
    assert [(each.label, each.in_stock, each.id) for each in cap.variants] == [
        ("S", True, "v119S"),
        ("L", False, "v119L"),
    ]
    calls = len(shopify.shop.calls)
    sync(shopify)
    assert len(shopify.shop.calls) == calls


def test_a_shop_that_is_down_keeps_its_products_and_raises_an_alert(shopify, db):
    shopify.shop.products = [shopify_product(1)]
    sync(shopify)
    db.transact(lambda tx: tx.run("DELETE FROM marks WHERE name = 'knowledge:products'"))
    shopify.shop.down = True
    sync(shopify)
    assert products.count(db) == 1
    assert "catalogue cannot be read" in team.standing_alerts(db)[0].text


def test_woocommerces_catalogue_is_read_with_its_variations(make_service, monkeypatch, db):
    base = {"parent_id": 0, "status": "publish", "sku": "", "price": "8", "stock_status": "instock", "attributes": []}
    jam = base | {"id": 1, "type": "variable", "slug": "jam", "name": "Fig &amp; Pear Jam", "tags": []}
    jam |= {"categories": [{"name": "Preserves"}], "short_description": "<p>Soft set.</p>", "description": ""}
    jam |= {"permalink": "https://shop.example/jam", "catalog_visibility": "visible"}
    jar = {"name": "Jar", "variation": True, "visible": True, "options": ["Small", "Big"]}
    with connected("woocommerce", make_service, monkeypatch) as desk:
        desk.shop.products = [
            jam | {"attributes": [jar]},
            base
            | {
                "id": 2,
                "parent_id": 1,
                "stock_status": "onbackorder",
                "attributes": [{"name": "Jar", "option": "Big"}],
            },
            jam | {"id": 3, "type": "simple", "slug": "", "name": "Quince", "status": "draft"},
        ]
        sync(desk)
    found = products.product_of(db, "Fig & Pear Jam - Big")
    assert [(each.label, each.price, each.in_stock) for each in found.variants] == [("Big", 8, None)]
    assert (found.type, found.currency, products.count(db)) == ("Preserves", "EUR", 1)


def test_a_sku_finds_its_product_among_very_many_of_one_title(db):
    alike = [Product(handle=f"print-{n:03}", title="Art print", variants=(Variant(sku=f"P{n}"),)) for n in range(150)]
    products.save(db, alike, now(), "lee")
    assert products.product_of(db, "Art print", "P149").handle == "print-149"
