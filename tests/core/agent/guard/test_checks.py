from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.reasoning import checks
from core.agent.reasoning.material import Source
from core.agent.reasoning.output import Written
from core.text import exact
from tests.support import drafts

SOURCES = {"S1": Source("Returns\nYou’ve 30 days to send it back — unworn, with its tags."), "S2": Source("$7 a label")}


def of_kind(kind):
    return pytest.mark.parametrize("case", [c for c in drafts.cases() if c.kind == kind], ids=lambda c: c.text[:50])


@of_kind("right")
def test_a_true_draft_passes_however_it_is_worded(case):
    assert case.faults == []


@of_kind("exact")
def test_a_false_figure_link_order_fact_or_deed_is_stopped(case):
    assert case.faults


@pytest.mark.parametrize(
    ("quotes", "fault"),
    [
        ([("S1", "you've 30 days … with its tags")], None),
        ([], "quotes no source"),
        ([("S9", "30 days")], "does not exist"),
        ([("S1", "30 days to get a refund")], "does not have the words"),
        ([("S1", "0 days")], "does not have the words"),
        ([("S1", "…")], "does not have the words"),
        ([("S2", "a label")], "the figure 30"),
    ],
)
def test_each_quoted_source_must_exist_and_say_those_words(quotes, fault):
    answer = Written(text="You have 30 days.", quotes=[{"source": s, "words": w} for s, w in quotes])
    faults = checks.of_answer(answer, SOURCES, "", ())
    assert fault in faults[0] if fault else not faults


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,200.50 or 1.200,5", ["1200.5"]),
        ("sizes 6,7,8", ["6", "7", "8"]),
        ("0.125 kg by 9:00", ["0.125", "9"]),
        ("３月４日", ["3", "4"]),
        ("see shop.example/p/42", []),
    ],
)
def test_figures_are_compared_by_value(text, values):
    assert exact.figures(text) == set(map(Decimal, values))


@given(st.text("0123456789,. \u202f$€٣a@/\n") | st.text())
def test_any_text_can_be_checked_and_holds_no_figure_or_link_that_it_lacks_itself(text):
    assert not [fault for fault in checks.of_text(text, [Source(text)], "", ()) if "cited source" in fault]
