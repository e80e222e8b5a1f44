from typing import get_args

import pytest

from core.errors import Refused
from core.nlu import procedures

EXAMPLES = "examples: [one, two, three]\n"


def test_every_intent_has_a_shipped_procedure_and_no_example_has_two():
    shipped = procedures.load()
    assert {procedure.intent for procedure in shipped.values()} == set(get_args(procedures.Intent))
    examples = [example.lower() for procedure in shipped.values() for example in set(procedure.examples)]
    assert {example for example in examples if examples.count(example) > 1} == set()


def test_an_override_changes_only_what_it_names_and_adds_its_examples(tmp_path):
    (tmp_path / "return.yaml").write_text("requires: [delivered]\nexamples:\n  - no\n  - 1001\n")
    shipped, changed = procedures.load()["return"], procedures.load(tmp_path)["return"]
    assert changed == shipped.but(requires=("delivered",), examples=(*shipped.examples, "no", "1001"))


def test_an_override_can_send_an_action_to_a_person(tmp_path):
    (tmp_path / "refund.yml").write_text("does: hand_over")
    refund = procedures.load(tmp_path)["refund"]
    assert (refund.does, refund.action, refund.template) == ("hand_over", None, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    text = "reply: Our café opens at 9.\r\nexamples: |\r\n  table #4: free?\r\n  coffee\r\n\r\n  cake\r\n"
    (tmp_path / "Cafe.YAML").write_bytes(text.encode(encoding))
    (tmp_path / "._Cafe.yaml").write_bytes(b"\0\5")
    cafe = procedures.load(tmp_path)["cafe"]
    assert (cafe.does, cafe.reply) == ("reply", {"en": "Our café opens at 9."})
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
        ("new", "does: act\naction: refund\n" + EXAMPLES, "answer, reply or hand_over"),
        ("new", "does: answer\ncovers: [refnud]\n" + EXAMPLES, "refnud"),
        ("new", "reply: caf\udce9", "UTF-8"),
        ("new", "reply: " + "[" * 5000, "nested"),
        ("new", "#" * 1_000_001, "larger"),
        ("question", "does: act\naction: refund", "another action"),
        ("refund", "ask_for: [order]", "cannot work without"),
        ("refund", "does: reply", "needs `reply:`"),
    ],
    ids=lambda value: value[:20].encode(errors="replace").decode(),
)
def test_a_bad_file_is_refused_in_one_line_that_names_it_and_the_cause(tmp_path, name, text, cause):
    (tmp_path / f"{name}.yaml").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(Refused) as refusal:
        procedures.load(tmp_path)
    (line,) = str(refusal.value).splitlines()
    assert f"{name}.yaml" in line
    assert cause in line
