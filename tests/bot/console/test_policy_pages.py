import html
import re
from decimal import Decimal

import pytest

from bot.console import policy_form
from core import policy
from core.policy import Hours, Limits, Policy
from tests.support.console import words


def form(base=None, version=0, **changes):
    filled = policy_form.filled(base or Policy())
    return {name: filled.getlist(name) for name in filled} | {"version": version} | changes


def carried(response):
    return html.unescape(re.search(r'name="changes" value="([^"]+)"', response.text)[1])


@pytest.fixture
def lead(staffer):
    person = staffer("lead")
    person.get("/policy")
    return person


def test_every_setting_of_the_policy_has_a_field(lead):
    assert set(policy_form.LABELS) == set(Policy.model_fields)
    page = lead.get("/policy").text
    assert {name for name in policy_form.LABELS if f'name="{name}"' not in page} == {"limits", "trusted_systems"}


def test_a_form_sent_back_untouched_changes_nothing(db, lead):
    odd = {"hours": Hours(days=(1, 5)), "limits": {"EUR": Limits(order="19.90"), "JPY": Limits()}, "retention_days": 90}
    saved = db.transact(lambda tx: policy.change(tx, "test", **odd, always_human=("return", "refund"), paused=True))
    assert "Nothing was changed" in lead.do("/policy/preview", **form(saved, 1, always_human=["refund", "return"]))


def test_a_change_is_previewed_then_saved_versioned_and_audited(db, lead):
    typed = form(return_days="14", currency1="eur", order1="20,50", customer1="40", day1="300")
    preview = lead.post("/policy/preview", **typed)
    assert "Return window, in days from 30 to 14" in words(preview)
    assert policy.current(db) == Policy()
    assert 'name="return_days" value="14"' in lead.post("/policy/edit", changes=carried(preview)).text
    lead.do("/policy", changes=carried(preview))
    assert (policy.current(db).return_days, policy.current(db).limits["EUR"].order) == (14, Decimal("20.50"))
    assert "Version 1 lead@shop.example" in lead.read("/policy/history")
    assert "Policy changed by lead@shop.example" in lead.read("/audit")


def test_an_old_form_does_not_undo_a_colleagues_pause(db, lead):
    db.transact(lambda tx: policy.change(tx, "colleague", paused=True))
    lead.do("/policy", changes=carried(lead.post("/policy/preview", **form(tone="brief"))))
    assert (policy.current(db).paused, policy.current(db).tone) == (True, "brief")


def test_an_earlier_version_is_restored_as_a_new_one(db, lead):
    for days in (10, 20):
        db.transact(lambda tx, days=days: policy.change(tx, "test", refund_days=days))
    lead.do("/policy", changes=carried(lead.post("/policy/restore", version=1)))
    assert [(one.version, one.policy.refund_days) for one in policy.versions(db)] == [(3, 10), (2, 20), (1, 10)]


def test_a_retention_period_warns_before_it_is_saved(lead):
    assert "This erases data" in lead.do("/policy/preview", **form(retention_days="30"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"time_zone": "Mars/Olympus"}, "“Time zone” is not a time zone"),
        ({"return_days": "soon"}, "“Return window, in days” should be a valid integer"),
        ({"retention_days": "99999999"}, "can be at most 100,000"),
        ({"currency0": "DOL"}, "needs a currency code"),
        ({"order0": ""}, "three amounts"),
        ({"hours": "on", "opens": "18:00"}, "must close later"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_of_the_form_is_kept(lead, typed, said):
    response = lead.post("/policy/preview", **form(shop_name="Kept & sound", draft_only="on", **typed))
    assert response.status_code == 409
    assert said in words(response)
    assert 'value="Kept &amp; sound"' in response.text
    assert 'name="draft_only" value="on" checked' in response.text


def test_lists_and_passages_are_typed_a_line_at_a_time(db, lead):
    typed = form(no_returns="clearance\r\n\r\n Gift Card ", return_instructions="Pack it.\r\nPost it.", locale="de-AT")
    lead.do("/policy", changes=carried(lead.post("/policy/preview", **typed)))
    saved = policy.current(db)
    assert (saved.no_returns, saved.locale) == (("clearance", "Gift Card"), "de_AT")
    assert (saved.return_instructions, saved.harm_advice) == ("Pack it.\nPost it.", None)
    assert "Nothing was changed" in lead.do("/policy/preview", **form(saved, 1))
