"""The OpenAPI document describes what is really sent and read."""

import json

import jsonschema
import pytest
import yaml

from core.shops.actions import NewVariant
from tests.support.ledger import grant
from tests.support.processes import ROOT
from tests.support.shops.desk import only

CONTRACT = yaml.safe_load((ROOT / "docs" / "shop-api.yaml").read_text())
pytestmark = only("http")


def check(name, value):
    schema = {"components": CONTRACT["components"], "$ref": f"#/components/schemas/{name}"}
    jsonschema.validate(json.loads(json.dumps(value, default=str)), schema)


@pytest.mark.parametrize("kind", CONTRACT["components"]["schemas"]["Kind"]["enum"])
def test_what_passes_between_the_two_keeps_to_the_document(desk, kind):
    sale = desk.shop.sell(status="delivered" if kind in ("return", "exchange") else "paid")
    check("Order", *desk.shop.orders(number=sale.number))
    assert (
        desk.settle(
            grant(desk.db, desk.order(sale), kind, address="2 Elm Road", variant=NewVariant(label="Large"))
        ).state
        == "done"
    )
    (write,) = desk.shop.writes
    check("Action", write.json)
    check("Result", desk.shop.answer(write)[1])


def test_an_order_that_breaks_the_contract_is_named_by_its_field_and_not_its_data(desk):
    sale = desk.shop.sell(currency="Ana's dollars")
    with pytest.raises(ValueError, match="contract: currency") as refusal:
        desk.order(sale)
    assert "Ana" not in str(refusal.value)
