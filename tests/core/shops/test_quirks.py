"""What is particular to one system."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from threading import Barrier

import graphql
import pytest

from bot import settings
from bot.parts import shops
from core import health
from core.actions import ledger
from core.conversations import messages
from core.errors import Later, Refused
from core.shops import addresses, orders, practice
from core.shops.settings import ShopSettings
from core.shops.shopify import queries
from tests.support.builders import days_ago, incoming
from tests.support.ledger import ask, grant
from tests.support.processes import wait_until
from tests.support.shops.desk import connected, imported, only
from tests.support.shops.shopify_schema import schema
from tests.support.slack import APPROVER, Slack

DOCUMENTS = {name: text for name, text in vars(queries).items() if name[0] != "_" and name != "VERSION"}
CLIENT = {"SHOPIFY_CLIENT_ID": "app", "SHOPIFY_CLIENT_SECRET": "right-client-secret", "SHOPIFY_ACCESS_TOKEN": None}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_query_fits_shopifys_published_schema_and_uses_nothing_deprecated(name):
    rules = [*graphql.specified_rules, graphql.NoDeprecatedCustomRule]
    assert graphql.validate(schema(), graphql.parse(DOCUMENTS[name]), rules) == []


def test_a_shopify_token_is_fetched_once_and_again_when_revoked_or_expired(make_service, monkeypatch):
    with connected("shopify", make_service, monkeypatch, **CLIENT) as desk:
        sale = desk.shop.sell()
        assert desk.order(sale) and desk.order(sale) and desk.shop.grants == 1
        desk.shop.tokens, desk.shop.token_seconds = set(), 0
        assert desk.connector.latest(sale.email) and desk.shop.grants == 2
        assert desk.connector.latest(sale.email) and desk.shop.grants == 3


@only("shopify")
def test_shopify_gets_the_action_id_as_its_key_and_marks_lines_only_at_their_full_price(desk):
    order = desk.order(desk.shop.sell(items=[("Cup", 3, "10"), ("Jug", 1, "90")]))
    actions = [grant(desk.db, order, lines={0: 2}), grant(desk.db, order, lines={1: 1}, amount="15")]
    assert [desk.settle(action).state for action in actions] == ["done", "done"]
    assert list(desk.shop.keys) == [str(action.id) for action in actions]
    assert [[line["quantity"] for line in sent["refundLineItems"]] for sent in desk.shop.refund_inputs] == [[2], []]


@only("shopify")
def test_shopify_is_read_page_by_page_and_an_older_order_is_found_by_its_number(desk):
    first = desk.shop.sell("1001", items=[(f"Bead {n}", 1, "1") for n in range(70)])
    for number in range(1002, 1023):
        desk.shop.sell(str(number))
    assert len(desk.order(first).items) == 70 and len(orders.numbered(desk.db, list(desk.shop.sales))) == 21


@only("shopify")
def test_an_address_cannot_add_terms_to_shopifys_search(desk):
    desk.connector.latest('x" OR email:"ana@example.org')
    assert desk.shop.calls[-1].json["variables"]["query"] == r'email:"x\" OR email:\"ana@example.org"'


@only("shopify")
def test_a_read_that_shopify_throttles_waits_for_the_bucket(desk):
    sale, faults = desk.shop.sell(), iter([429])
    desk.shop.next_fault = lambda step: next(faults, None)
    assert desk.order(sale).number == "5001"


@only("shopify")
def test_an_order_that_shopify_no_longer_shows_is_a_task_and_not_a_failure(desk):
    sale = desk.shop.sell()
    action = grant(desk.db, desk.order(sale))
    sale.placed_at = days_ago(61)
    assert desk.settle(action).is_task


@only("shopify")
def test_a_new_address_keeps_its_recipient_and_an_unclear_one_goes_to_a_person(desk):
    sale = desk.shop.sell(status="paid")
    assert desk.settle(grant(desk.db, desk.order(sale), "change_address", address="my office, please")).is_task
    desk.settle(grant(desk.db, desk.order(sale), "change_address", address="9 Elm St, Austin tx 78701, USA"))
    kept = {"firstName": "Ana", "provinceCode": "TX", "countryCode": "US", "zip": "78701", "city": "Austin"}
    assert kept.items() <= desk.shop.addresses[sale.id].items()


@only("woocommerce")
def test_a_gateway_time_out_behind_woocommerces_500_is_never_tried_again(desk):
    desk.shop.gateway_times_out = True
    action = desk.settle(grant(desk.db, desk.order(desk.shop.sell())))
    desk.settle(action)
    desk.reconcile()
    assert ledger.get(desk.db, action.id).is_task and desk.shop.paid_without_record == [24]


@only("woocommerce")
def test_a_woocommerce_record_that_no_gateway_paid_is_not_called_a_refund(desk):
    desk.shop.new_refunds = "pending"
    assert desk.settle(grant(desk.db, desk.order(desk.shop.sell()))).state == "unknown"


def test_woocommerce_can_be_reached_on_a_host_that_strips_the_header(make_service, monkeypatch):
    with connected("woocommerce", make_service, monkeypatch, WOOCOMMERCE_AUTH="query") as desk:
        desk.shop.strips_header = True
        assert desk.settle(grant(desk.db, desk.order(desk.shop.sell()))).state == "done"


@only("stripe")
def test_a_500_that_stripe_replays_ends_with_a_person_and_never_with_a_new_key(desk):
    desk.shop.stores_500 = True
    action = desk.settle(grant(desk.db, desk.order(desk.shop.sell())), rounds=2)
    desk.age(action, minutes=11)
    assert desk.settle(action).is_task and list(desk.shop.keys) == [str(action.id)]


@only("stripe")
@pytest.mark.parametrize(("paid_in", "listed_in"), [("KWD", "KWD"), ("UGX", "UGX"), ("JPY", "USD")])
def test_stripe_is_not_asked_for_an_amount_whose_unit_is_in_doubt(desk, paid_in, listed_in):
    order = imported(desk.shop.sell(currency=paid_in)).but(currency=listed_in)
    desk.db.transact(lambda tx: orders.save(tx, order))
    assert desk.settle(grant(desk.db, order)).is_task and not desk.shop.writes


@only("http")
def test_an_order_that_stripe_had_first_is_not_also_refunded_through_the_shop(desk):
    sale = desk.shop.sell()
    desk.db.transact(lambda tx: orders.save(tx, imported(sale).but(refunded=Decimal(4))))
    order = desk.order(sale)
    assert (order.system, order.refunded, order.tracking.carrier) == ("stripe", 4, "UPS")
    assert desk.settle(grant(desk.db, order, amount="20")).is_task and not desk.shop.writes


@only("http")
def test_the_breaker_lets_requests_run_side_by_side(desk):
    everyone = Barrier(3, timeout=30)
    desk.shop.on_step = lambda step: everyone.wait()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(desk.connector.latest, ["a@example.org"] * 3)) == [[]] * 3


@only("http")
def test_an_outage_is_noticed_while_no_customer_writes(desk):
    desk.shop.down = True
    shops.watch(desk.service, desk.connector)
    assert [(channel.failing, channel.error) for channel in health.channels(desk.db)] == [(True, "HTTP 503")]


def test_while_the_shop_is_down_the_customer_is_told_so_and_answered_when_it_is_back(make_service, monkeypatch, drain):
    with connected("http", make_service, monkeypatch, SHOP_TIMEOUT_SECONDS="2") as desk:
        sale, desk.shop.down = desk.shop.sell(status="shipped"), True
        held = [desk.service.agent.respond(desk.db, incoming("Where is my order?", f"{n}@x.org")) for n in range(5)]
        result = desk.service.agent.respond(desk.db, incoming("Where is my order?"))
        assert result.text == held[0].text and len(desk.shop.calls) == 5
        desk.shop.down = False

        def answered():
            with suppress(Later):
                drain(desk.service, delayed=True)
            return f"1Z{sale.id}" in messages.timeline(desk.db, result.turn.customer_id)[-1].text

        assert wait_until(answered)


@only("http")
def test_a_message_on_another_channel_does_not_overtake_one_that_waits_for_the_shop(desk):
    def say(text, channel):
        return agent.respond(desk.db, incoming(text, channel=channel)).turn

    agent, sale, desk.shop.down = desk.service.agent, desk.shop.sell(status="shipped"), True
    first, second = say("Where is my order?", "api"), say("Hello there", "chat")
    assert (first.reason, second.reason) == ("shop_down", "shop_down")
    desk.shop.down = False

    say("Thank you", "slack")

    replies = [each for each in messages.timeline(desk.db, first.customer_id) if each.role == "agent"][2:]
    assert [each.channel for each in replies] == ["api", "chat", "slack"] and f"1Z{sale.id}" in replies[0].text


@only("http")
def test_harm_does_not_wait_behind_a_message_that_is_held_for_the_shop(desk):
    desk.shop.down = True
    desk.service.agent.respond(desk.db, incoming("Where is my order?"))
    result = desk.service.agent.respond(desk.db, incoming("The kettle burned my son's hand badly", channel="chat"))
    assert (result.turn.outcome, result.turn.reason) == ("escalated", "injury")


def test_a_practice_home_contacts_no_real_shop(db, make_service):
    db.transact(practice.turn_on)
    service = make_service(SHOP_API_URL="http://127.0.0.1:9", SHOP_API_TOKEN="x")
    assert service.shops == {} and service.live_orders is None


@only("http")
def test_a_lead_turns_autonomy_on_from_the_command_line(desk, throughline):
    assert "not connected" in throughline("autonomy", "http", "on", check=False).stderr
    assert throughline("autonomy", "http", "on", **desk.shop.env).stdout == "http: on\n"


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"SHOPIFY_STORE": "shop"}, "SHOPIFY_STORE: needs"),
        ({"SHOPIFY_STORE": "www.shop.example", "SHOPIFY_ACCESS_TOKEN": "x"}, "SHOPIFY_STORE: must be"),
        ({"SHOPIFY_STORE": "shop", "SHOPIFY_CLIENT_ID": "x"}, "SHOPIFY_CLIENT_SECRET"),
        ({"SHOP_API_URL": "http://shop.example", "SHOP_API_TOKEN": "x"}, "SHOP_API_URL: must start with https"),
        ({"WOOCOMMERCE_URL": "shop.example"}, "WOOCOMMERCE_KEY"),
        ({"CRM_WEBHOOK_SECRET": "short"}, "CRM_WEBHOOK_SECRET"),
    ],
)
def test_a_bad_setting_is_named(env, named):
    with pytest.raises(Refused, match=named):
        settings.load(ShopSettings, env)


@pytest.mark.parametrize(
    ("typed", "country", "fields"),
    [
        ("12 Oak St, Apt 3, Portland, OR 97205.", "US", ("12 Oak St", "Apt 3", "Portland", "OR", "97205")),
        ("2 Elm Road\nLeeds\nls1 4ab\nUK", "GB", ("2 Elm Road", "", "Leeds", "", "LS1 4AB")),
        ("Lindenweg 5, 50667 Köln, Deutschland", "DE", ("Lindenweg 5", "", "Köln", "", "50667")),
        ("5 rue Neuve, 69001 Lyon, France", "DE", None),
        ("Ana Lee, 12 Oak St, Portland, OR 97205", "US", None),
        ("12 Oak St Portland OR 97205", "US", None),
        ("12 Oak St, Portland", "US", None),
    ],
)
def test_an_address_is_split_only_when_that_is_certain(typed, country, fields):
    postal = addresses.split(typed, country)
    assert (postal and tuple(postal.model_dump().values())) == fields


def test_a_card_from_before_a_refund_in_the_admin_cannot_approve_it_again(make_service, monkeypatch, drain):
    with Slack() as slack, connected("http", make_service, monkeypatch, **slack.env) as desk:
        action = ask(desk.db, desk.order(sale := desk.shop.sell()), amount="10")
        drain(slack.connect(desk.service))
        card = slack.wait_for_card("approve")
        stale = card.buttons["approve"]
        sale.refund_in_admin("10")
        for _ in range(2):
            slack.click(card, "approve", value=stale)
            drain(desk.service)
        assert "has changed" in slack.told(APPROVER)[-1] and ledger.get(desk.db, action.id).state == "proposed"
        slack.click(card, "approve")
        drain(desk.service)
        assert sale.payouts == [10, 10]
