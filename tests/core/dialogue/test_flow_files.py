from typing import get_args

import pytest

from core.dialogue import flow_files, flows
from core.errors import Refused
from core.nlu import labels

EXAMPLES = "examples: [one, two, three]\n"


def test_the_shipped_flows_are_sound_and_cover_every_intent_and_request():
    shipped = flow_files.load()
    assert {flow.intent for flow in shipped.values()} == set(get_args(flows.Intent))
    assert {label for flow in shipped.values() for label in flow.labels} >= {*labels.PROBLEMS, *labels.REQUESTS}
    assert [fault for flow in shipped.values() for fault in flow_files.faults(flow, shipped)] == []


def test_an_override_changes_only_what_it_names(tmp_path):
    (tmp_path / "return.yaml").write_text("requires: [delivered]\nexamples:\n  - no\n  - 1001\n")
    shipped, changed = flow_files.load()["return"], flow_files.load(tmp_path)["return"]
    assert changed == shipped.but(requires=("delivered",), examples=("no", "1001"))


def test_an_override_may_restate_what_a_shipped_flow_does(tmp_path):
    (tmp_path / "refund.yaml").write_text(
        "does: act\naction: refund\nask_for: [order, cause, items]\ntemplate: refund.offer"
    )
    assert flow_files.load(tmp_path)["refund"] == flow_files.load()["refund"]


def test_an_override_can_send_an_action_to_a_person(tmp_path):
    (tmp_path / "refund.yml").write_text("does: hand_over")
    assert flow_files.load(tmp_path)["refund"].is_for_people


def test_a_shops_flow_takes_the_labels_that_it_names(tmp_path):
    (tmp_path / "boxes.yaml").write_text("labels: [subscription]\nreply: Use the Boxes page.")
    assert [name for name, flow in flow_files.load(tmp_path).items() if "subscription" in flow.labels] == ["boxes"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    text = "reply: Our café opens at 9.\r\nexamples: |\r\n  table #4: free?\r\n  coffee\r\n\r\n  cake\r\n"
    (tmp_path / "Cafe.YAML").write_bytes(text.encode(encoding))
    (tmp_path / "._Cafe.yaml").write_bytes(b"\0\5")
    cafe = flow_files.load(tmp_path)["cafe"]
    assert cafe.reply == {"en": "Our café opens at 9."}
    assert cafe.examples == ("table #4: free?", "coffee", "cake")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("new", "", "expected fields"),
        ("new", "does: answer\nexamples: [a\n", "line 3"),
        ("new", "does: answer\nexamples: [a]", "at least 3"),
        ("new", "does: answer\nexample: [a]\n" + EXAMPLES, "example: no such field"),
        ("new", "does: reply\n" + EXAMPLES, "needs `reply:`"),
        ("new", "reply: {de: Hallo}\n" + EXAMPLES, "under `en`"),
        ("new", "does: act\naction: refund\n" + EXAMPLES, "under `steps`"),
        ("new", "does: dance\n" + EXAMPLES, "answer, reply or hand_over"),
        ("new", "does: answer\ncovers: [refnud]\n" + EXAMPLES, "refnud"),
        ("new", "reply: caf\udce9", "UTF-8"),
        ("new", "reply: " + "[" * 5000, "nested"),
        ("new", "#" * 1_000_001, "larger"),
        ("question", "does: act\naction: refund", "another action"),
        ("new", EXAMPLES + "steps: [{say: Hi}, {sya: Hi}]", "step 2: sya: no such field"),
        ("new", EXAMPLES + "steps: [{if: 'a ==', say: Hi}]", "step 1: if: unexpected"),
        ("new", EXAMPLES + "steps: [{say: '{{ mnths }}'}]", "step 1: mnths is not a slot"),
        ("new", EXAMPLES + "steps: [{say: chat.nonesuch}]", "no sentence called chat.nonesuch"),
        ("new", EXAMPLES + "steps: [{say: Hi}, {switch: nowhere}]", "step 2: switch: there is no procedure"),
        ("new", EXAMPLES + "steps: [{collect: months}]", "step 1: the slot months needs `ask:`"),
        ("new", EXAMPLES + "steps: [{act: pay_me}]", "step 1: act: pay_me is no kind"),
        ("new", EXAMPLES + "steps: [{if: order}]", "step 1: does nothing"),
        ("new", EXAMPLES + "writes: {w: {label: W, url: /w}}\nsteps: [{confirm: Sure, act: w}]", "require: identity"),
        ("new", EXAMPLES + "writes: {w: {label: W, url: /w}}\nsteps: [{require: identity}, {act: w}]", "`confirm:`"),
        ("new", EXAMPLES + "steps: oops", "steps"),
        ("new", EXAMPLES + "labels: [dancing]\ndoes: answer", "no label called dancing"),
        ("refund", "does: reply", "needs `reply:`"),
    ],
    ids=lambda value: value[-30:].encode(errors="replace").decode(),
)
def test_a_bad_file_is_refused_in_one_line_that_names_it_and_the_cause(tmp_path, name, text, cause):
    (tmp_path / f"{name}.yaml").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(Refused) as refusal:
        flow_files.load(tmp_path)
    (line,) = str(refusal.value).splitlines()
    assert f"{name}.yaml" in line
    assert cause in line
