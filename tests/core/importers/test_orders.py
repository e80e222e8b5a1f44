import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest

from core import policy
from core.errors import Refused
from core.importers.orders import load
from core.importers.orders.cells import Style
from core.importers.orders.sheet import Hints
from core.shops import amounts, orders

HEADER = "order,email,status,currency,total,refunded,item,quantity,price,placed at,payment id"
CLEAN = f"""{HEADER}
7001,zoe@example.org,delivered,EUR,1224.50,0,Sofa,1,1200.50,2026-03-14,pi_1
7001,,,,,,Cushion,2,12.00,,
7002,bo@example.org,paid,EUR,9.00,4.00,"Jug, blue",1,9.00,2026-03-04,
"""
SAVED = {
    "by Excel in Germany": """\ufeffsep=;\r
Orders in March;;;\r
\r
Order No.;E-Mail;Status;Currency;Total (EUR);Refunded;Item;Qty;Unit price;Date;Payment ID;\r
7001;zoe@example.org;Delivered;EUR;1.224,50 €;0;Sofa;1;1.200,50;14.03.2026;pi_1;\r
7001;;;;;;Cushion;2;12;;;\r
;;;;;;;;;;;\r
7002;bo@example.org;Paid;EUR;9;4;Jug, blue;1,0;9;04.03.26;;\r
;;;;1.233,50;;;;;;;\r
""",
    "sorted, with tabs and American dates": HEADER.replace(",", "\t")
    + """
#7001\tZoe@Example.org \tdelivered\teur\t€1,224.50\t-\tSofa\t1\t1,200.50\t3/14/2026 12:00 AM\tpi_1
="7002"\tbo@example.org\tpaid\tEUR\t9\t4\tJug, blue\t1\t9\t3/4/2026\tN/A
7001.0\tzoe@example.org\tdelivered\tEUR\t1224.5\t\tCushion\t2\t12\tMarch 14, 2026\t
""",
    "with serial dates and the header twice": CLEAN.replace("2026-03-14", "46095").replace("7002", f"{HEADER}\n7002"),
}
SHOPIFY = """\
Name,Email,Financial Status,Fulfillment Status,Fulfilled at,Currency,Subtotal,Shipping,Taxes,Total,Created at,\
Lineitem quantity,Lineitem name,Lineitem price,Lineitem discount,Cancelled at,Refunded Amount,Payment ID,Notes
#1,al@example.org,paid,fulfilled,2026-05-02 10:00 -0400,USD,45,6,4.5,55.5,2026-05-01 09:30 -0400,2,Mug,10,0,,0,ch_9,"a
b"
#1,al@example.org,,,,,,,,,2026-05-01 09:30:00 -0400,1,Pot,30,0,,,,
#2,,paid,fulfilled,,USD,5,0,0,5,2026-05-01 09:30:00 -0400,1,Card,5,0,,0,,
#3,al@example.org,pending,unfulfilled,,USD,5,0,0,5,2026-05-01 09:30:00 -0400,1,Card,5,0,,0,,
#4,al@example.org,voided,unfulfilled,,USD,5,0,0,5,2026-05-01 09:30:00 -0400,1,Card,5,0,2026-05-01 10:00:00 -0400,0,,
"""


@pytest.fixture
def run(db, tmp_path):
    def run(content, **hints):
        path = tmp_path / "orders.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load.load(db, path, Hints(**hints), lambda *_: None)

    return run


def line(**changes):
    items = [{"name": "Jug", "quantity": 1, "price": "30"}, {"name": "Cup", "quantity": 1, "price": "5"}]
    order = {"number": 1, "email": "a@example.org", "status": "paid", "currency": "USD", "total": "35", "items": items}
    return json.dumps(order | {"placed_at": "2026-03-01T10:00:00Z"} | changes) + "\n"


def test_a_sheet_becomes_orders_and_sends_nothing(db, run):
    assert run(CLEAN).new == 2
    sofa, jug = orders.get(db, "7001"), orders.get(db, "7002")
    assert (sofa.total, sofa.system, sofa.reference, len(sofa.items)) == (Decimal("1224.50"), "stripe", "pi_1", 2)
    assert (jug.refunded, jug.system, jug.items[0].name, jug.placed_at.month) == (4, None, "Jug, blue", 3)
    assert db.value("SELECT count(*) FROM jobs") == 0


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_orders(db, run, how):
    run(SAVED[how])
    saved = orders.numbered(db, ["7001", "7002"])
    db.transact(lambda tx: tx.run("DELETE FROM orders"))
    run(CLEAN)
    assert saved == orders.numbered(db, ["7001", "7002"])


def test_shopifys_export_spreads_discount_and_tax_and_says_what_it_left_out(db, run):
    tally = run(SHOPIFY)
    order = orders.get(db, "1")
    assert [str(item.paid) for item in order.items] == ["19.80", "29.70"]
    assert (order.status, order.system, order.placed_at) == ("shipped", None, datetime(2026, 5, 1, 13, 30, tzinfo=UTC))
    assert (orders.get(db, "4").status, orders.get(db, "4").refunded) == ("cancelled", 5)
    assert tally.skipped.first == {"orders without an e-mail address": "row 4"}
    assert (order.shipping, orders.get(db, "3").status, orders.get(db, "3").unshipped(0)) == (6, "unpaid", 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("2026-03-14", "03/04/2026"), r"row 2: placed at '03/04/2026' could be day first.*--dates"),
        (f"{HEADER}\n1,a@b.org,paid,EUR,1.250,0,Jug,1,1250,2026-01-01,", r"row 2: total '1.250'.*--decimal"),
        (CLEAN.replace("7002", "7.002E+12"), "row 4: order .* turned into a number"),
        (CLEAN.replace("9.00,4.00", "9.00,40.00"), "row 4: refunded .* more than the total"),
        (CLEAN.replace("EUR,9.00", "EUR,-9.00"), "row 4: total '-9.00' is not an amount"),
        (CLEAN.replace("EUR,9.00", "EUR,£9.00"), "row 4: has amounts in £, which is not EUR"),
        (CLEAN.replace("quantity", "no of items"), "row 1: if 'no of items' is the number of units"),
        (CLEAN.replace("total", "coupon value"), "row 1: 'coupon value' may be part of what was paid"),
        (CLEAN.replace("total", "discount (%)"), "row 1: 'discount ...' may be part of what was paid"),
        (CLEAN.replace("total", "discount"), "row 2: the discount may be the row's or the order's"),
        (CLEAN.replace('"Jug, blue",1', '"Jug, blue",1.5'), "row 4: the quantity is not a whole number"),
        (CLEAN.replace('"Jug, blue"', "Jug, blue, large"), "row 4: has more cells"),
        (CLEAN.replace('blue"', "blue"), "row 4: a quotation mark"),
        (CLEAN.replace("paid", "lost"), "row 4: the status 'lost'"),
        (CLEAN.replace("bo@example.org", "bo"), "row 4: email: is not an e-mail address"),
        (CLEAN.replace("7001,,", "7001,bo@example.org,"), "row 3: email differs"),
        (CLEAN.replace("7001,,", ",,"), "row 3: has no order number"),
        (CLEAN + CLEAN.splitlines()[-1], "row 5: an order has the same row twice"),
        (CLEAN.replace("refunded", "refund amt"), "row 1: if 'refund amt' is the amount refunded"),
        (CLEAN.replace("currency", "unit"), "row 2: has no currency"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "is neither text nor an .xlsx workbook"),
        ("Dear team,\nhere are the orders", "none of its first 30 rows is a header"),
        (line() + line(number=2, total="NaN"), "line 2: total"),
        (line() + line(number=2, currency="dollars"), "line 2: currency"),
    ],
    ids=lambda value: "" if len(value) > 70 else value,
)
def test_a_refused_file_names_the_row_and_cause_and_changes_nothing(db, run, content, message):
    with pytest.raises(Refused, match=message):
        run(content)
    assert db.value("SELECT count(*) FROM orders") == 0


def test_options_settle_what_a_file_does_not_and_its_times_are_the_shops(db, run):
    db.transact(lambda tx: policy.change(tx, "lead", time_zone="Asia/Tokyo"))
    content = "order;email;status;item;price;date\n1;a@b.org;paid;Jug;1.250;03/04/2026 09:00"
    run(content, currency="JPY", style=Style({","}, {"dmy"}))
    assert (orders.get(db, "1").total, orders.get(db, "1").placed_at) == (1250, datetime(2026, 4, 3, tzinfo=UTC))


def test_an_import_can_be_repeated(run):
    run(CLEAN)
    tally = run(CLEAN)
    assert (tally.read, tally.new, tally.changed) == (2, 0, 0)


@pytest.mark.parametrize("status", ["paid", "delivered"])
def test_an_older_file_never_makes_refunded_money_refundable_again(db, run, status):
    run(line(status="delivered", refunded="30", payment_id="pi_1"))
    run(line(status=status, refunded="0"))
    order = orders.get(db, "1")
    assert (order.refunded, order.status, order.system) == (30, "delivered", "stripe")


def test_items_keep_the_places_by_which_the_ledger_knows_them(db, run):
    run(line())
    run(line(items=[{"name": "Pan", "quantity": 1, "price": "30"}, {"name": "Cup", "quantity": 1, "price": "5"}][::-1]))
    assert [(item.name, item.quantity) for item in orders.get(db, "1").items] == [("Jug", 0), ("Cup", 1), ("Pan", 1)]


def test_the_command_reports_what_it_did(throughline, tmp_path):
    (tmp_path / "export.csv").write_text(SHOPIFY)
    assert "Read 3 orders: 3 new" in throughline("import", "orders", "export.csv").stderr


def sheet(*rows, **columns):
    """Order 1 with a row for each dict of cells, over those that all rows share."""
    usual = {"order": 1, "email": "a@b.org", "status": "shipped", "date": "2026-02-01", "item": "Jug", "price": "20"}
    full = [usual | columns | row for row in rows or [{}]]
    return "\n".join(";".join(map(str, row)) for row in [full[0].keys(), *(row.values() for row in full)])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_excels_own_encodings_are_read_however_late_the_first_accent_comes(db, run, encoding):
    run((sheet() + "\n" * 300_000 + "2;a@b.org;paid;2026-02-01;Zoë’s Krüg;5 €").encode(encoding), currency="EUR")
    assert orders.get(db, "2").items[0].name == "Zoë’s Krüg"


def test_a_workbook_is_read_with_its_own_numbers_and_dates(db, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    table = book.create_sheet("March")
    table.append(["Sales"])
    table.append(["Order", "Email", "Status", "Currency", "Item", "Qty", "Price", "Date"])
    table.append([7002000000123, "bo@example.org", "Paid", "KWD", "Jug", 2.0, 1.125, date(2026, 3, 4)])
    book.save(tmp_path / "sales.xlsx")
    load.load(db, tmp_path / "sales.xlsx", Hints(), lambda *_: None)
    order = orders.get(db, "7002000000123")
    assert (order.total, order.placed_at) == (Decimal("2.250"), datetime(2026, 3, 4, tzinfo=UTC))


def test_a_json_array_is_read_like_lines(db, run):
    assert run(json.dumps([json.loads(line()), json.loads(line(number=2, shipping=4.95))], indent=2)).new == 2
    assert orders.get(db, "2").shipping == Decimal("4.95")


WOO = {
    "a row per item": """\
Order Number,Order Status,Order Date,First Name (Billing),Last Name (Billing),Email (Billing),First Name (Shipping),\
Payment Method Title,Order Shipping Amount,Order Refund Amount,Order Total Amount,SKU,Item #,Item Name,\
Quantity (- Refund),Item Cost,Discount Amount
310,Completed,2026-06-21 14:05,Ivo,Berg,ivo@example.org,Gran,Card,4,3,64,B-1,1,Salt & oil | set,3,10,0
310,Completed,2026-06-21 14:05,Ivo,Berg,ivo@example.org,Gran,Card,4,3,64,,2,Ladle,1,30,0
311,Processing,2026-06-22 09:00,Ivo,Berg,ivo@example.org,Ivo,Cash on delivery,0,0,30,,1,Ladle,1,30,0
""",
    "a row per order": """\
order_id,order_number,order_date,status,shipping_total,order_total,payment_method,customer_email,billing_first_name,\
billing_last_name,billing_email,refund_items,line_item_1,line_item_2
9310,310,21-06-2026 14:05:00,wc-completed,4,64.00,stripe,,Ivo,Berg,ivo@example.org,\
amount:1|reason:late;amount:2.00|reason:,name:Salt &amp; oil | set|sku:B-1|quantity:3|total:30.00,\
name:Ladle|sku:|quantity:1|total:25.00|sub_total:30.00|tax:5.00
9311,311,22-06-2026 09:00:00,processing,0,30.00,cod,ivo@example.org,Ivo,Berg,,,name:Ladle|quantity:1|total:30.00,
""",
}


@pytest.mark.parametrize("form", WOO)
def test_woocommerces_exports_give_orders_by_line(db, run, form):
    run(WOO[form], currency="CHF")
    order, on_delivery = orders.get(db, "310"), orders.get(db, "311")
    assert [(item.name, item.sku, item.quantity, item.price, item.paid) for item in order.items] == [
        ("Salt & oil | set", "B-1", 3, 10, 30),
        ("Ladle", None, 1, 30, 30),
    ]
    assert (order.name, order.total, order.shipping, order.refunded) == ("Ivo Berg", 64, 4, 3)
    assert (order.status, order.shipped_at, order.delivered_at) == ("shipped", None, None)
    assert (on_delivery.status, on_delivery.unshipped(0), amounts.left(on_delivery, [])) == ("unpaid", 1, 0)


@pytest.mark.parametrize(("whole", "waiting"), [("partial", [0, 2]), ("fulfilled", [0, 0]), ("unfulfilled", [1, 2])])
def test_shopifys_lines_have_their_own_state_and_sku(db, run, whole, waiting):
    header = "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Refunded Amount,Created at,Lineitem name,"
    header += "Lineitem quantity,Lineitem price,Lineitem sku,Lineitem fulfillment status"
    run(f"{header}\n#8,a@b.org,paid,{whole},USD,9,0,2026-01-05,Pot,1,5,P1,fulfilled\n#8,,,,,,,,Lid,2,2,L1,pending")
    order = orders.get(db, "8")
    assert ([order.unshipped(0), order.unshipped(1)], [item.sku for item in order.items]) == (waiting, ["P1", "L1"])


def test_rows_with_their_own_status_or_tracking_are_parcels_and_an_older_file_does_not_unship_them(db, run):
    first = {"status": "delivered", "tracking": "A1", "delivered": "2026-02-04"}
    waiting = sheet(first, {"item": "Cup", "status": "processing", "tracking": "", "delivered": ""})
    run(waiting, currency="USD")
    order = orders.get(db, "1")
    assert (order.status, order.parcel_of(0).delivered, order.parcel_of(1)) == ("shipped", True, None)
    run(sheet(first, {"item": "Cup", "status": "shipped", "tracking": "B2", "delivered": ""}), currency="USD")
    run(waiting, currency="USD")
    parcels = orders.get(db, "1").parcels
    assert [(parcel.tracking.number, parcel.delivered) for parcel in parcels] == [("A1", True), ("B2", False)]
    assert parcels[1].delivered_at is None


@pytest.mark.parametrize(
    ("columns", "status", "total", "left"),
    [
        ({"status": "On-Hold"}, "unpaid", 20, 0),
        ({"status": "Complete"}, "shipped", 20, 20),
        ({"status": "returned"}, "shipped", 20, 20),
        ({"status": "Partially refunded", "refunded": "-5.00"}, "shipped", 20, 15),
        ({"refunded": "No"}, "shipped", 20, 20),
        ({"refunded": "Yes"}, "shipped", 20, 0),
        ({"refunded": "($5.00)"}, "shipped", 20, 15),
        ({"payment status": "pending"}, "unpaid", 20, 0),
        ({"payment status": "refunded"}, "shipped", 20, 0),
        ({"payment status": "unpaid", "status": "cancelled"}, "cancelled", 0, 0),
        ({"payment method": "Cash on Delivery"}, "unpaid", 20, 0),
        ({"payment method": "Cash on Delivery", "status": "delivered"}, "delivered", 20, 20),
        ({"price": "1.22450E+03"}, "shipped", 1224.5, 1224.5),
        ({"units": 3}, "shipped", 60, 60),
        ({"discount": "4.00"}, "shipped", 16, 16),
        ({"order discount": "-4.00", "postage": 3}, "shipped", 19, 19),
        ({"qty": 2, "line total": "30"}, "shipped", 30, 30),
    ],
    ids=str,
)
def test_what_bears_on_money_is_read(db, run, columns, status, total, left):
    run(sheet(**columns), currency="USD")
    order = orders.get(db, "1")
    assert (order.status, order.total, amounts.left(order, [])) == (status, total, left)


def test_a_part_refund_of_no_known_amount_leaves_out_only_that_order(db, run):
    tally = run(sheet({"status": "partially refunded"}, {"order": 2}), currency="USD")
    assert (orders.get(db, "1"), tally.new, list(tally.skipped.first.values())) == (None, 1, ["row 2"])


@pytest.mark.parametrize(
    ("price", "given", "currency"),
    [("CAD 40.00", "USD", "CAD"), ("A$40", "USD", "AUD"), ("$40", "NZD", "NZD"), ("¥4000", "JPY", "JPY")],
)
def test_an_amounts_sign_outranks_the_option_and_one_that_is_shared_needs_it(db, run, price, given, currency):
    run(sheet(price=price), currency=given)
    assert orders.get(db, "1").currency == currency


@pytest.mark.parametrize(("price", "given"), [("¥4000", "USD"), ("40 kr", "USD"), ("$40", "EUR"), ("$40", None)])
def test_a_sign_that_the_option_does_not_settle_is_refused(run, price, given):
    with pytest.raises(Refused, match=r"row 2: has (amounts in|no currency)"):
        run(sheet(price=price), currency=given)


def test_a_number_that_has_lost_its_zeros_is_the_same_order(db, run):
    run(line(number="0977"))
    tally = run(line(number="977", status="shipped"))
    assert (tally.new, orders.get(db, "977"), orders.get(db, "0977").status) == (0, None, "shipped")


def test_another_persons_order_of_the_same_number_is_left_out(db, run):
    run(line(address="3 Quay Street", refunded="5"))
    first = orders.get(db, "1")
    tally = run(line(email="b@example.org", status="shipped") + line(number=2, email="b@example.org"))
    assert (orders.get(db, "1"), [order.number for order in orders.of_address(db, "b@example.org")]) == (first, ["2"])
    assert "another address's order (1, first at order 1)" in tally.skipped.lines()[0]


def test_an_item_is_the_same_however_its_accents_are_encoded(db, run):
    run(sheet(item="Cre\u0300me pot"), currency="EUR")
    run(sheet(item="Cr\u00e8me pot"), currency="EUR")
    assert [item.name for item in orders.get(db, "1").items] == ["Cr\u00e8me pot"]
