import pytest

from tests.support.shops.desk import STAND_INS
from tests.support.shops.fault_run import STEPS, Run
from tests.support.shops.own_api import OwnApiStandIn
from tests.support.shops.remedy_run import KINDS, RemedyRun
from tests.support.shops.woocommerce import WooStandIn
from tests.support.slack import Slack


def test_no_fault_pays_twice_without_leave_or_over_a_limit_in_a_shop_with_no_idempotency_key(db, env, tmp_path):
    with WooStandIn() as shop, Slack() as slack:
        result = Run(db, env, tmp_path, shop, slack, count=50, seed=1, rounds_of_kills=1).play()
    assert not any(result["wrong"].values()), result
    assert result["fates"]["paid by the agent"] and result["fates"]["paid on approval"], result
    assert set(STEPS[:3]) <= set(result["kills"]), result


@pytest.mark.parametrize("name", ["shopify", "woocommerce", "http"])
def test_no_fault_pays_or_sends_a_remedy_twice(db, env, tmp_path, name):
    with STAND_INS[name]() as shop, OwnApiStandIn() as own_api, Slack() as slack:
        result = RemedyRun(db, env, tmp_path, shop, own_api, slack, count=72, seed=1, rounds_of_kills=1).play()
    assert not any(result["wrong"].values()), result
    assert all(f"{kind}: done" in result["fates"] for kind in KINDS) and result["kills"], result["fates"]
