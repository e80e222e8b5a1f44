from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent import guard, offers
from tests.support import builders, drafts


def faults(text, evidence):
    return [objection.text for objection in guard.review(text, evidence) if objection.firm]


def test_wrong_drafts_are_stopped_beyond_appeal_and_right_ones_pass_without_a_critic():
    cases = drafts.cases()
    right = [case for case in cases if case.kind == "right"]
    wrong = [case for case in cases if case.kind != "right"]
    missed = [case.text for case in wrong if not faults(case.text, case.evidence)]
    held = [case.text for case in right if guard.review(case.text, case.evidence)]
    assert min(len(right), len(wrong)) >= 150
    assert len(missed) <= 0.01 * len(wrong), missed
    assert len(held) <= 0.05 * len(right), held


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "El envío exprés cuesta 14,95 $."),
        ("fr", "La livraison express coûte 14,95 $, et elle est disponible pour vous."),
        ("de", "Der Expressversand kostet 14,95 $ und ist für Sie verfügbar."),
    ],
)
def test_a_translation_goes_to_the_critic_but_its_figures_do_not(language, text):
    evidence = replace(drafts.citing("shipping-costs", "?"), language=language)
    assert guard.review(text, evidence) and not faults(text, evidence)
    assert faults(text.replace("14,95", "4,95"), evidence)


def test_the_customers_own_figure_may_be_asked_about_but_not_confirmed():
    evidence = replace(drafts.blank(), question="Order 7788 cost me $500", orders=(builders.order(),))
    assert not guard.review("I can't find order 7788. Could you check the number?", evidence)
    assert faults("Order 7788 has not shipped yet.", evidence)
    assert faults("Order 5001 cost $500.", evidence)


@given(
    st.lists(st.sampled_from([*"$€.,-/ \n?#@", "1", "31", "000", "May ", "one ", "days", "order ", "٣", "²", "if "]))
)
def test_any_text_gets_a_verdict(parts):
    evidence = replace(drafts.citing("refunds", "".join(parts)), orders=(builders.order(),))
    assert "it is abusive" in faults(f"{''.join(parts)[:1000]} You idiot.", evidence)


def test_a_templates_offer_that_hides_its_amount_is_handed_over(db, say, monkeypatch):
    builders.add_order(db)
    make = offers.make
    monkeypatch.setattr(offers, "make", lambda *given: make(*given).but(text="Shall I refund $2.00?"))
    turn = say("My apron arrived torn, please refund it").turn
    assert (turn.reason, turn.trace.verdicts) == ("guard", ("the offer does not state its amount",))
