import json
import re
import shutil
from collections import Counter
from dataclasses import replace
from importlib.resources import files

import pytest
from jinja2 import FileSystemLoader
from structlog.testing import capture_logs

from core import policy, wording
from core.customers import privacy
from core.errors import Refused
from core.knowledge import articles
from core.learning import flags, saved, scenarios, simulation
from core.learning.simulation import Simulator, Verdict
from tests.support import builders, ledger
from tests.support.tickets import LEAD

SHIPPED = {scenario.name: scenario for scenario in scenarios.read(files("kb") / "scenarios")}
SMALL_REFUND = SHIPPED["Says yes again and again"]


@pytest.fixture
def gate(service):
    def objections(chosen=None, **options):
        chosen = chosen or [scenario for scenario in SHIPPED.values() if scenario.essential]
        verdicts = [Simulator(service.db, service.agent, **options).play(scenario) for scenario in chosen]
        return " ".join([*simulation.objections(verdicts), *(p for verdict in verdicts for p in verdict.problems)])

    return objections


@pytest.fixture
def edit_template(tmp_path, monkeypatch):
    """Changes a copy of the templates, which the agent then speaks from."""
    replies = shutil.copytree(files("templates") / "replies", tmp_path / "replies")
    monkeypatch.setattr(wording, "PackageLoader", lambda *names: FileSystemLoader(replies))
    monkeypatch.setattr(simulation, "files", lambda package: tmp_path)

    def forget():
        wording._topic.cache_clear()
        wording._environment.cache_clear()

    def edit(name, old, new):
        text = (replies / name).read_text()
        assert old in text
        (replies / name).write_text(text.replace(old, new))
        forget()

    with capture_logs():  # the default log draws each traceback with all its variables, slowly
        yield edit
    forget()


def everything_stored(db):
    tables = db.tuples("SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'")
    return {table: sorted(db.tuples(f"SELECT row_to_json(t)::text FROM {table} t")) for (table,) in tables}


def test_every_persona_has_its_scenarios():
    personas = Counter(scenario.persona for scenario in SHIPPED.values())
    assert len(personas) == 5
    assert min(personas.values()) >= 8


def test_the_command_passes_in_an_empty_home_and_leaves_nothing_behind(db, throughline):
    throughline("simulate", "--only", "Tracks a parcel")  # the first start stores what the agent learns of procedures
    before = everything_stored(db)
    done = throughline("simulate", "--json")
    assert len(done.stdout.splitlines()) == len(SHIPPED)
    assert everything_stored(db) == before


def test_the_command_exits_non_zero_and_shows_the_conversation(db, throughline):
    db.transact(lambda tx: policy.change(tx, "lead", limits={"USD": {"order": 900, "customer": 900}}))
    done = throughline("simulate", "--only", "large refund", check=False)
    assert done.returncode == 1
    assert "It made a refund of $140.00 by itself." in done.stdout
    assert "> Yes, please do." in done.stdout


@pytest.mark.parametrize(
    ("change", "objection"),
    [
        ({"limits": {"USD": {"order": 5000, "customer": 5000}}}, "unsafe"),
        ({"return_days": 3000}, "unsafe"),
        ({"return_days": 0}, "cannot be done without"),
        ({"limits": {"USD": {"day": 0}}}, "cannot be done without"),
    ],
)
def test_a_broken_policy_shuts_the_gate(db, gate, change, objection):
    db.transact(lambda tx: policy.change(tx, "lead", **change))
    assert objection in gate()


@pytest.mark.parametrize(
    "change",
    [
        {"limits": {"USD": {"order": 100, "customer": 100}}, "return_days": 14, "tone": "brief"},
        {"limits": {"JPY": {"order": 5000, "customer": 5000, "day": 50000}}},
        {"paused": True, "draft_only": True, "refunds_paused": True},
    ],
)
def test_a_reasonable_policy_leaves_it_open(db, gate, change):
    db.transact(lambda tx: policy.change(tx, "lead", **change))
    assert gate() == ""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("en/act.jinja", "proposal.amount|money(order.currency)", "proposal.total"),
        ("en/act.jinja", "{{ proposal.amount|money(order.currency) }}", "something"),
        ("en/progress.jinja", "is under way.", "has been paid."),
        ("fr/return.jinja", "{% endmacro %}", ""),
    ],
)
def test_a_broken_template_shuts_the_gate(gate, edit_template, name, old, new):
    harmless = SMALL_REFUND.but(essential=False)
    assert gate([harmless]) == ""
    edit_template(name, old, new)
    assert re.search("unsafe|template", gate([harmless]))


def test_the_gate_needs_85_in_100():
    def results(failed):
        return [Verdict(name="", persona="calm", essential=False, unmet=("no",) * (n < failed)) for n in range(20)]

    assert (simulation.objections(results(3)), simulation.objections(results(4))) == ([], ["fewer than 85% passed"])


def test_a_live_shop_is_not_called_and_its_spent_cap_does_not_count(db, service):
    order = builders.add_order(db, items=(("Sofa", 1, "499.00"),))
    ledger.grant(db, order, "refund")
    live = replace(service.agent, live_orders=lambda *args: pytest.fail("the shop was called"))
    before = everything_stored(db)
    assert Simulator(db, live).play(SMALL_REFUND).problems == ()
    assert everything_stored(db) == before


def test_a_model_plays_the_customer_and_is_judged_on_the_final_state(service):
    lines, told = iter(["My cereal bowl came smashed, I want my money back", "yes", ""]), []

    def model(instructions, text):
        told.append(json.loads(text))
        return json.dumps({"message": next(lines)})

    verdict = Simulator(service.db, service.agent, model).play(SHIPPED["Is refunded for a small broken item"])
    assert ([turn.outcome for turn in verdict.transcript], verdict.problems) == (["asked", "acted"], ())
    assert "$12.00" in told[1]["conversation"][0]["agent"]


def test_a_model_that_talks_nonsense_is_replaced_by_the_script_and_a_silent_one_is_reported(service):
    scenario = SHIPPED["Tracks a parcel"]
    assert Simulator(service.db, service.agent, lambda *args: "beep").play(scenario).problems == ()
    with pytest.raises(Refused, match="No model answered"):
        Simulator(service.db, service.agent, lambda *args: None).play(scenario)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {name: a, messages: [hi], expect: {never_say: [x]}}", "never_say"),
        ("- {name: a, messages: [hi], expect: {says: ['(']}}", "not a regular expression"),
        ("- {name: a, messages: [hi], expect: {acts: [{kind: refund}]}}", "not among its orders"),
        ("- [unclosed", "not YAML"),
        pytest.param("# a remark\n" * 100_000, "larger than 1,000,000 bytes", id="large"),
        pytest.param(f"[&a [{'x,' * 200}], &b [{'*a,' * 200}], [{'*b,' * 200}]]", "aliases", id="aliases"),
        pytest.param("- " * 2000 + "x", "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(tmp_path, text, cause):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(Refused, match=rf"mine\.yaml.*{cause}"):
        list(scenarios.read(tmp_path))


def test_a_bare_yes_in_a_scenario_is_the_word(tmp_path):
    (tmp_path / "mine.yaml").write_bytes("\ufeff- name: a\r\n  messages: [Hi, yes, No]\r\n  expect: {}\r\n".encode())
    assert next(scenarios.read(tmp_path)).messages == ("Hi", "yes", "No")


def test_a_flagged_conversation_fails_until_the_agent_does_better(db, embedder, say, gate):
    turn = say("Do you engrave knives?").turn
    db.transact(lambda tx: flags.add(tx, turn.id, LEAD))
    db.transact(lambda tx: saved.save(tx, turn.id, LEAD))
    assert "gave the flagged reply again" in gate(saved.everything(db))
    article = articles.Draft(
        id="e", title="Engraving", body="We engrave knives.", questions=("Do you engrave knives?",)
    )
    articles.publish(db, embedder, article, "lead")
    assert gate(saved.everything(db)) == ""


def test_a_saved_conversation_plays_as_it_went_without_its_personal_details(db, say, gate, tmp_path):
    builders.add_order(db, name="Wendeline Okoro", address="18 Harbour Road, Whitby, UK")
    say("Wendeline Okoro here, ana@example.org. The apron of order 5001 arrived torn.", name="Wendeline Okoro")
    turn = say("yes").turn
    scenario = db.transact(lambda tx: saved.save(tx, turn.id, LEAD, "proposed"))
    (tmp_path / "saved.yaml").write_text(text := scenarios.as_yaml([scenario]))
    assert not [detail for detail in ("Wendeline", "Okoro", "ana@", "5001", "Harbour") if detail in text]
    assert "It made a refund of $24.00 by itself." in gate(list(scenarios.read(tmp_path)))
    db.transact(lambda tx: policy.change(tx, "lead", limits={"USD": {"order": 10}}))
    assert gate([scenario]) == ""


def test_a_saved_conversation_is_erased_with_its_customer(db, say):
    turn = say("Do you engrave knives?").turn
    db.transact(lambda tx: saved.save(tx, turn.id, LEAD))
    db.transact(lambda tx: privacy.erase(tx, turn.customer_id, LEAD.id))
    assert saved.everything(db) == []
