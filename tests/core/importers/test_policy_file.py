from datetime import time

import pytest

from core import policy
from core.errors import Refused
from core.importers import policy_file
from core.policy import Hours, Limits, Policy

FULL = """\
shop_name: 1989
locale: en-gb
hours: {days: [0, 5], opens: 9:00, closes: 17:30}
limits:
  GBP: {order: 19.90, customer: 30, day: 100}
no_returns: [Final Sale, no]
return_instructions: |
  Post it to Unit 4, Mill Lane.
  Postage is £3.
draft_only: yes
retention_days: 400
"""


@pytest.fixture
def run(db, tmp_path):
    def run(content):
        path = tmp_path / "rules.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return policy_file.load(db, path, "test")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_are_read_as_a_person_means_them(db, run, encoding):
    run(FULL.replace("\n", "\r\n").encode(encoding))
    assert policy.current(db) == Policy(
        shop_name="1989",
        locale="en_GB",
        hours=Hours(days=(0, 5), opens=time(9), closes=time(17, 30)),
        limits={"GBP": Limits(order="19.90", customer=30, day=100)},
        no_returns=("Final Sale", "no"),
        return_instructions="Post it to Unit 4, Mill Lane.\nPostage is £3.",
        draft_only=True,
        retention_days=400,
    )


def test_what_is_left_out_stays_and_null_clears(db, run):
    run(FULL)
    changed = run('{"limits": {"GBP": {"order": 10}}, "hours": {"opens": "08:00"}, "retention_days": null}')
    rules = policy.current(db)
    assert changed == ["hours", "limits", "retention_days"]
    assert rules.limits == {"GBP": Limits(order=10, customer=30, day=100)}
    assert (rules.hours.closes, rules.retention_days, rules.draft_only) == (time(17, 30), None, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("retrun_days: 14", "retrun_days is not a field of the policy"),
        ("limits: {EUR: {per_order: 5}}", "limits.EUR.per_order is not a field"),
        ("limits: {euro: {order: 5}}", "limits.euro is not a currency code"),
        ("limits: {EUR: 5}", "limits.EUR should hold fields"),
        ("limits: {EUR: {order: -5}}", "limits.EUR.order should be greater than or equal to 0"),
        ("locale: British", "locale is not a locale"),
        ("no_returns: sale", "no_returns should be a list"),
        ("never_answer: [dosage, ' ']", "never_answer.1 is empty"),
        ("harm_advice: " + "help " * 300, "harm_advice should have at most 1000 characters"),
        ("hours: {opens: 18:00}", "hours need at least one day, and must close later"),
        ("paused: true\npaused: false", "line 2: paused is given twice"),
        ("tone: warm\n  locale: [", "line 2: mapping values are not allowed"),
        ("shop_name: Café".encode("cp1252"), "is not UTF-8"),
        ("", "holds no fields"),
        ("[" * 5000, "holds no fields"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_file_is_refused_with_its_field_and_cause(db, run, content, message):
    with pytest.raises(Refused, match=f"^rules.yaml.*{message}"):
        run(content)
    assert policy.versions(db) == []


def test_an_export_imports_as_the_same_policy(db, run, throughline, tmp_path):
    run(FULL)
    saved = policy.current(db)
    (tmp_path / "out.yaml").write_text(throughline("export", "policy").stdout)
    db.transact(lambda tx: tx.run("DELETE FROM policies"))
    assert "Changed shop_name, locale" in throughline("import", "policy", "out.yaml").stderr
    assert policy.current(db) == saved


def test_the_locale_holds_for_replies_in_its_language():
    rules = Policy(locale="en_GB")
    assert [rules.locale_for(language) for language in ("en", None, "it", "de")] == ["en_GB", "en_GB", "en_GB", "de"]
