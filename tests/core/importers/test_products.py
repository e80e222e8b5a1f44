import os
from decimal import Decimal

import pytest

from core.errors import Refused
from core.importers.products import load
from core.knowledge import products

SHOPIFY = """Handle,Title,Body (HTML),Type,Tags,Published,Option1 Name,Option1 Value,Variant SKU,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Status
kettle,Kettle,"<p>Holds 1.7 l. <s>Tin.</s></p>",Kitchen,"steel, gift",TRUE,Colour,Red,K-R,shopify,3,deny,40.00,active
kettle,,,,,,,Sea Blue,K-B,shopify,0,deny,42.00,
kettle,,,,,,,,,,,,,
apron,Apron,,Linen,,TRUE,Title,Default Title,'007,shopify,0,continue,18.00,active
wok,Wok,,Kitchen,,TRUE,Title,Default Title,W,shopify,5,deny,60.00,draft
"""
NEWER = """Title,URL handle,Description,Published on online store,Status,SKU,Option1 name,Option1 value,Price,\
Inventory tracker,Inventory quantity,Continue selling when out of stock
Sieve,sieve,Fine mesh,TRUE,Active,S,Title,Default Title,7.50,shopify,0,DENY
"""
WOOCOMMERCE = """ID,Type,SKU,Name,Published,Visibility in catalog,Description,Date sale price ends,In stock?,\
Sale price,Regular price,Categories,Tags,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible
10,variable,,Salt &amp; Pepper Mill,1,visible,Beech.\\n\\nOil it yearly.,,1,,,Table > Mills,wood,,Size,"Short, Tall",1
11,variation,M-S,Salt &amp; Pepper Mill - Short,1,visible,,,1,15,20,,,id:10,Size,Short,
12,variation,M-T,Salt &amp; Pepper Mill - Tall,1,visible,,2020-01-01 0:00:00,0,19,25,,,id:10,Size,Tall,
13,simple,T,Trivet,1,hidden,,,1,,9,Table,,,,,
"""


@pytest.fixture
def imported(db, tmp_path):
    def run(text, encoding="utf-8", age=0, **options):
        path = tmp_path / "products.csv"
        path.write_bytes(text.encode(encoding))
        os.utime(path, (path.stat().st_mtime - age * 86400,) * 2)
        return load.load(db, [path], **options)[1]

    return run


def facts(product):
    return [(variant.sku, variant.label, variant.price, variant.in_stock) for variant in product.variants]


def test_shopifys_export_gives_variants_stock_and_links(db, imported):
    assert imported(SHOPIFY, site="https://shop.example/") == (3, 0, 0)
    kettle = products.product_of(db, "anything", "k-b")
    assert facts(kettle) == [("K-R", "Red", 40, True), ("K-B", "Sea Blue", 42, False)]
    assert (kettle.type, kettle.tags, kettle.description) == ("Kitchen", ("steel", "gift"), "Holds 1.7 l.")
    assert kettle.url == "https://shop.example/products/kettle"
    assert facts(products.product_of(db, "Apron")) == [("007", "", 18, None)]
    assert [each.product.handle for each in products.on_sale(db, ["wok", "apron"])] == ["apron"]
    assert imported(SHOPIFY, site="https://shop.example") == (0, 0, 0)


@pytest.mark.parametrize("text", [NEWER, "\ufeff" + NEWER.replace(",", ";").replace("7.50", "7,50") + "\r\n"])
def test_shopifys_newer_columns_are_read_however_a_spreadsheet_saved_them(db, imported, text):
    imported(text)
    assert facts(products.product_of(db, "Sieve")) == [("S", "", Decimal("7.5"), False)]


def test_woocommerces_export_joins_variations_to_their_parent(db, imported):
    imported(WOOCOMMERCE)
    mill = products.product_of(db, "Salt & Pepper Mill - Tall")
    assert facts(mill) == [("M-S", "Short", 15, True), ("M-T", "Tall", 25, False)]
    assert (mill.type, mill.tags, mill.description) == ("Mills", ("wood", "Table"), "Beech.\n\nOil it yearly.")
    assert mill.variant_of("Salt & Pepper Mill - Tall").id == "12"
    assert products.count(db) == 1


def test_a_line_finds_its_product_by_name_but_not_a_longer_name(db, imported):
    imported(SHOPIFY)
    assert products.product_of(db, "Kettle - Green", "OLD-SKU").handle == "kettle"
    assert products.product_of(db, "Kettle descaler") is None


def test_stock_from_an_old_file_is_unknown(db, imported):
    imported(SHOPIFY, age=10)
    assert {variant.in_stock for variant in products.product_of(db, "Kettle").variants} == {None}


def test_what_a_new_export_lacks_goes_off_sale_unless_it_only_adds(db, imported):
    imported(SHOPIFY)
    assert imported(NEWER, whole=False) == (1, 0, 0)
    assert imported(NEWER) == (0, 0, 2)
    assert not products.product_of(db, "Kettle").visible
    assert imported(SHOPIFY) == (0, 2, 1)


@pytest.mark.parametrize(
    ("text", "encoding", "why"),
    [
        (SHOPIFY.replace("42.00", "ask"), "utf-8", "row 3: the price 'ask'"),
        (SHOPIFY[:-20], "utf-8", "row 6: has fewer cells"),
        (SHOPIFY.replace("Wok", "Poêle"), "cp1252", "CSV UTF-8"),
        ("order,email\n1,a@example.org\n", "utf-8", "Found no products"),
        ("", "utf-8", "Found no products"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(db, imported, text, encoding, why):
    with pytest.raises(Refused, match=why):
        imported(text, encoding)
    assert products.count(db) == 0
