"""The first run's pages, over HTTP. The help site is a server of the test's own, on loopback."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bot.parts import knowledge
from core import policy, staff, team
from core.importers import runs
from core.knowledge import articles, products, sites
from core.learning import saved
from core.policy import Limits
from core.shops import orders
from tests.support import builders
from tests.support.console import words
from tests.support.past import conversation, store

PARKING = b"# Parking\n\nThere is free parking behind the showroom, for up to two hours.\n"
ORDERS = (
    "number,email,status,currency,item,quantity,price,placed\n7001,ana@example.org,paid,EUR,Oak tray,1,{},2026-03-14\n"
)


@pytest.fixture
def lead(staffer):
    person = staffer("lead")
    person.get("/setup/data")
    return person


@pytest.fixture
def upload(lead, service, drain):
    def send(kind, files, **fields):
        data = {"csrf": lead.csrf, "back": "/console/setup/data", "kind": kind} | fields
        sent = lead.http.post("/setup/upload", data=data, files=[("files", each) for each in files.items()])
        assert sent.status_code == 200, words(sent)
        drain(service)
        assert service.db.value("SELECT count(*) FROM run_files") == 0
        return runs.latest(service.db, [kind])[0]

    return send


@pytest.fixture
def help_site(tmp_path):
    (tmp_path / "index.html").write_text("<h1>Parking</h1><p>There is free parking behind the showroom.</p>")
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


@pytest.fixture
def private_sites_allowed(env):
    env["IMPORT_PRIVATE_SITES"] = "true"


def test_the_shop_is_described_in_one_form(db, lead):
    typed = {"shop_name": "Oak & Ash", "own_name": "Noor", "time_zone": "Europe/Berlin", "version": 0}
    typed |= {"order": "20,50", "customer": 40, "day": 300, "return_days": 14, "refund_days": 14, "draft_only": "on"}
    assert "as a code" in words(lead.post("/setup/shop", **typed, currency="euro"))
    lead.do("/setup/shop", **typed, currency="eur")
    rules = policy.current(db)
    assert (rules.limits, rules.draft_only) == ({"EUR": Limits(order="20.50", customer=40, day=300)}, True)
    assert staff.everyone(db)[0].name == "Noor"
    assert "Describe your shop : done" in lead.read("/setup")


def test_uploaded_articles_are_published_and_what_was_left_out_is_named(db, lead, upload):
    run = upload("articles", {"../../parking.md": PARKING, "broken.pdf": b"not a PDF"})
    assert (run.state, [each.id for each in articles.page(db)]) == ("partial", ["parking"])
    assert run.report[1].startswith("broken.pdf: ")
    assert "Some left out Articles: 1 published" in lead.read("/setup/articles")


def test_orders_products_and_mail_are_uploaded(db, upload):
    assert upload("orders", {"orders.csv": ORDERS.format("30.00").encode()}).state == "done"
    export = b"Handle,Title,Variant SKU,Variant Price\noak-tray,Oak tray,OT,30.00\n"
    assert "“The shop's address”" in upload("products", {"products.csv": export}).report[-1]
    lines = "\n".join(message.model_dump_json() for message in conversation("Do you wrap gifts?", "We wrap for $2."))
    assert upload("conversations", {"old.jsonl": lines.encode()}).report[0].startswith("Read 2 messages")
    assert (orders.get(db, "7001").currency, products.count(db)) == ("EUR", 1)


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("orders", "orders.csv", ORDERS.format("30.00") + "7002,bo@example.org,paid,EUR,Mug,1,lots,2026-03-14\n"),
        ("orders", "..", "\0\1\2"),
        ("products", "products.csv", "a,b\n1,2\n"),
        ("conversations", "old.jsonl", json.dumps({"conversation": "1", "text": "No sender"})),
        ("conversations", "old.json", "\n"),
        ("conversations", "takeout.zip", "PK"),
        ("articles", "empty.md", ""),
    ],
)
def test_a_refused_upload_says_why_and_changes_nothing(db, upload, kind, name, content):
    run = upload(kind, {name: content.encode()})
    assert (run.state, "/tmp" in " ".join(run.report)) == ("refused", False)
    tables = ("orders", "products", "messages", "policies", "article_versions")
    assert [db.value(f"SELECT count(*) FROM {table}") for table in tables] == [0] * 5


def test_an_upload_has_a_stated_limit(db, lead, upload, staffer):
    assert "Up to 50 MB" in lead.read("/setup/data")
    assert upload("articles", {f"a{n}.png": b"x" * 300_000 for n in range(60)} | {"p.md": PARKING}).state == "done"
    data = {"csrf": lead.csrf, "back": "/console/setup/data", "kind": "orders"}
    refused = lead.http.post("/setup/upload", data=data, files={"files": ("big.csv", b"x" * (runs.MOST_BYTES + 1))})
    assert runs.TOO_LARGE in words(refused)
    assert runs.latest(db, ["orders"]) == []


def test_a_site_on_a_private_address_is_not_contacted(db, service, lead, drain, help_site):
    address, asked = help_site
    lead.do("/setup/site", address=address)
    drain(service)
    assert "is not a public address" in lead.read("/setup/articles")
    assert (asked, sites.followed(db)) == ([], [])


def test_the_operator_may_allow_it_and_the_daily_reading_keeps_to_the_setting(
    private_sites_allowed, db, service, make_service, lead, drain, help_site
):
    address, asked = help_site
    lead.do("/setup/site", address=address)
    drain(service)
    assert (articles.count(db), sites.followed(db)) == (1, [address])
    asked.clear()
    db.transact(lambda tx: tx.run("DELETE FROM marks WHERE name = %s", [f"{sites.FOLLOWED}:{address}"]))
    knowledge._read_sites(make_service(IMPORT_PRIVATE_SITES="false"))
    assert (asked, "not a public address" in team.standing_alerts(db)[0].text) == ([], True)
    lead.do("/setup/site/stop", site=address)
    assert (articles.count(db), sites.followed(db)) == (1, [])


def test_the_test_chat_changes_nothing_and_says_where_a_drafted_reply_goes(db, lead):
    builders.add_order(db)
    db.transact(lambda tx: policy.change(tx, "lead", draft_only=True))
    said = {"said": ["My linen apron arrived torn. Please refund it."], "text": "yes"}
    page = lead.do("/setup/try", who="ana@example.org", **said)
    assert ("$24" in page, "each would wait in the Queue" in page) == (True, True)
    assert [db.value(f"SELECT count(*) FROM {table}") for table in ("messages", "actions", "customers")] == [0, 0, 0]


def test_an_allowed_site_may_open_the_chat_at_once(lead, site):
    def opens(origin):
        try:
            with connect(f"ws{site.removeprefix('http')}/chat/socket", origin=origin, proxy=None):
                return True
        except InvalidStatus:
            return False

    assert not opens("https://oak.example")
    assert "https://oak.example" in lead.do("/setup/chat", back="/console/setup/chat", sites="Oak.example/pages/faq")
    assert (opens("https://oak.example"), opens("https://ash.example")) == (True, False)
    assert "not a site's address" in words(lead.post("/setup/chat", sites="*"))


def test_a_back_test_is_started_read_and_marked(db, service, lead, drain):
    assert "No past conversations yet" in lead.read("/backtest")
    store(service, conversation("I want to speak to a <b>person</b>, please.", "Here I am."))
    assert "is running" in lead.do("/backtest", size=10)
    assert "already running" in words(lead.post("/backtest", size=10))
    drain(service)
    page = lead.read("/backtest", view="handed_over")
    assert ("Handed over 100% 1 of 1" in page, "<b>person</b>" in page, "Here I am." in page) == (True, True, True)
    lead.do(f"/backtest/{db.value('SELECT id FROM cases')}", mark="right")
    assert ("1 of 1 right" in lead.read("/backtest"), len(saved.everything(db))) == (True, 1)
