import base64
import hmac
import json
import time

import pytest
import stripe
from fastapi.testclient import TestClient

from bot import web
from core import identities
from core.actions import ledger
from core.shops import orders
from tests.support.builders import add_order
from tests.support.ledger import ask, grant, told
from tests.support.shops.desk import connected

SECRET = "a-long-enough-secret"


def post(service, name, event, secret=SECRET, age=0, **headers):
    body, at = event if isinstance(event, str) else json.dumps(event), int(time.time() - age)
    timed = f"t={at},v1=old,v1={stripe.WebhookSignature._compute_signature(f'{at}.{body}', secret)}"
    signatures = {
        "Stripe-Signature": timed,
        "Throughline-Signature": timed,
        "X-Shopify-Hmac-SHA256": base64.b64encode(hmac.digest(secret.encode(), body.encode(), "sha256")).decode(),
    }
    return TestClient(web.application(service)).post(f"/webhooks/{name}", content=body, headers=signatures | headers)


@pytest.fixture
def crm(make_service):
    service = make_service(CRM_WEBHOOK_SECRET=SECRET)
    return lambda event, **options: post(service, "crm", event, **options)


def test_a_crm_sets_only_what_it_names_and_high_risk_sends_actions_for_approval(db, crm):
    assert crm({"email": "Ana@example.org", "tier": "gold", "value": "1200.50", "notes": "Old"}).status_code == 204
    crm({"email": "ana@example.org", "risk": "High", "notes": None})
    facts = identities.find(db, "email:ana@example.org").crm
    assert facts.model_dump(mode="json") == {"tier": "gold", "value": "1200.50", "risk": "high", "notes": None}
    assert ask(db, add_order(db)).rule == "risky_customer"


@pytest.mark.parametrize(
    ("event", "options", "status"),
    [
        ({"email": "ana@example.org"}, {"secret": "another"}, 401),
        ({"email": "ana@example.org"}, {"age": 600}, 401),
        ({"email": "ana@example.org"}, {"Throughline-Signature": ""}, 401),
        ({"email": "ana@example.org", "risc": "high"}, {}, 422),
        ({"email": "ana@example.org", "risk": "severe"}, {}, 422),
        ({"email": "ana@example.org", "notes": "\0"}, {}, 422),
        ({"email": "ana"}, {}, 422),
        pytest.param("[" * 5000, {}, 422, id="deep"),
        pytest.param(" " * 3_000_000, {}, 413, id="large"),
    ],
)
def test_a_bad_request_changes_nothing(db, crm, event, options, status):
    assert crm(event, **options).status_code == status and identities.find(db, "email:ana@example.org") is None


def test_a_webhook_without_a_secret_does_not_exist(service):
    assert post(service, "crm", {"email": "ana@example.org"}, secret="").status_code == 404


def test_stripe_reports_a_late_failure_and_the_customer_hears_of_it_once(make_service, monkeypatch, drain):
    with connected("stripe", make_service, monkeypatch, STRIPE_WEBHOOK_SECRET=SECRET) as desk:
        sale = desk.shop.sell()
        action = desk.settle(grant(desk.db, desk.order(sale)))
        sale.refunds[0].status = "failed"
        refund = {"id": action.reference, "payment_intent": f"pi_{sale.id}", "charge": None, "status": "failed"}
        for _ in range(2):
            event = {"id": "evt_1", "type": "refund.failed", "data": {"object": refund}}
            assert post(desk.service, "stripe", event).status_code == 204
            drain(desk.service)
        assert ledger.get(desk.db, action.id).state == "failed" and len(told(desk.db, action)) == 2


def test_shopify_reports_a_refund_in_its_admin(make_service, monkeypatch, drain):
    with connected("shopify", make_service, monkeypatch, SHOPIFY_WEBHOOK_SECRET=SECRET) as desk:
        desk.order(sale := desk.shop.sell())
        sale.refund_in_admin("5")
        event, headers = {"id": 1, "order_id": sale.id}, {"X-Shopify-Topic": "refunds/create"}
        assert post(desk.service, "shopify", event, secret="another", **headers).status_code == 401
        for _ in range(2):
            post(desk.service, "shopify", event, **headers | {"X-Shopify-Webhook-Id": "w1"})
        assert desk.db.value("SELECT count(*) FROM jobs") == 1
        drain(desk.service)
        assert orders.get(desk.db, sale.number).refunded == 5


@pytest.mark.parametrize(("name", "hook"), [("shopify", "shopify"), ("http", "shop")])
def test_a_return_that_the_shop_has_received_is_refunded(make_service, monkeypatch, drain, name, hook):
    with connected(name, make_service, monkeypatch, **{f"{hook.upper()}_WEBHOOK_SECRET": SECRET}) as desk:
        desk.trust()
        desk.settle(grant(desk.db, desk.order(sale := desk.shop.sell()), "return"))
        sale.returns[0].arrived = True
        event = {"order": "#5001"} if name == "http" else {"id": 7, "dispositions": []}
        post(desk.service, hook, event, **{"X-Shopify-Topic": "reverse_fulfillment_orders/dispose"})
        drain(desk.service)
        assert sale.payouts == [24]
