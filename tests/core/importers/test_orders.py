import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from core import policy
from core.errors import Refused
from core.importers.orders import load
from core.importers.orders.cells import Style
from core.importers.orders.sheet import Hints
from core.shops import orders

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
    assert tally.skipped.first == {"orders without an e-mail address": "row 4", "orders that are not paid for": "row 5"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("2026-03-14", "03/04/2026"), r"row 2: placed at '03/04/2026' could be day first.*--dates"),
        (f"{HEADER}\n1,a@b.org,paid,EUR,1.250,0,Jug,1,1250,2026-01-01,", r"row 2: total '1.250'.*--decimal"),
        (CLEAN.replace("7002", "7.002E+12"), "row 4: order .* turned into a number"),
        (CLEAN.replace("9.00,4.00", "9.00,40.00"), "row 4: refunded .* more than the total"),
        (CLEAN.replace("9.00,4.00", "9.00,-4.00"), "row 4: refunded '-4.00' is not an amount"),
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
        (CLEAN.replace("Jug", "Krüg").encode("cp1252"), "row 4: is not UTF-8"),
        (CLEAN.encode("utf-16"), "Save it as CSV UTF-8"),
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
    assert "Read 2 orders: 2 new" in throughline("import", "orders", "export.csv").stderr
