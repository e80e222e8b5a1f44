import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.knowledge import chunking


def texts(body):
    return [piece.text for piece in chunking.passages(body)]


def test_a_passage_is_plain_text_that_keeps_usable_links():
    body = "Use **our** [form](https://example.com/f) &amp; [this](/local) ![logo](a.png)~~$9~~`now`.<!-- secret -->"
    assert texts(body) == ["Use our form (https://example.com/f) & this now."]


def test_comments_and_scripts_are_not_passages():
    assert texts("<!-- ask Kim first -->\n\n<script>track()</script>\n\n<p>Free <b>returns</b></p>") == ["Free returns"]


def test_a_list_stays_with_the_line_that_introduces_it():
    assert texts("To return:\n\n1. Pack it\n2. Post it") == ["To return:\n1. Pack it\n2. Post it"]


def test_a_table_row_reads_without_its_table():
    body = "| Speed | Cost |\n|---|---|\n| Standard | $5 |\n| Express | $15 |"
    assert texts(body) == ["- Speed: Standard; Cost: $5\n- Speed: Express; Cost: $15"]


def test_passages_do_not_cross_headings():
    found = chunking.passages("Intro.\n\n## Abroad\n\nYes.")
    assert [(piece.heading, piece.text) for piece in found] == [("", "Intro."), ("Abroad", "Yes.")]


def test_a_long_paragraph_is_broken_between_sentences():
    sentence = "Parcels in the U.S. cost $5.95, e.g. by UPS, whatever they weigh."
    found = texts(" ".join([sentence] * 30))
    assert len(found) > 2
    assert all(text.startswith("Parcels") and text.endswith("weigh.") for text in found)


@given(st.lists(st.sampled_from(["word ", "End. ", "x" * 700, "\n\n", "\n", "Note: ", "地。"]), max_size=200))
def test_cutting_loses_nothing_and_bounds_every_passage(parts):
    found = texts("".join(parts))
    assert "".join("".join(found).split()) == "".join("".join(parts).split())
    assert all(0 < len(text) <= 2 * chunking.LONGEST + 1 for text in found)


@pytest.mark.parametrize(
    "body",
    [
        "### Can I pay later?\n\nYes, in three parts.",
        "**Can I pay later?**\nYes, in three parts.",
        "**Can I pay later?** Yes, in three parts.",
        "- **Can I pay later?** Yes, in three parts.",
        "<p><b>Can I pay later?<br></b>Yes, in three parts.</p>",
        "Q: Can I pay later?\nA: Yes, in three parts.",
        "<details><summary>Can I pay later?</summary><p>Yes, in three parts.</p></details>",
        "<dl><dt>Can I pay later?</dt><dd>Yes, in three parts.</dd></dl>",
        '<div><button aria-controls="a">Can I pay later?</button><p id="a" class="fold">Yes, in three parts.</p></div>',
    ],
)
def test_a_question_stays_with_its_answer(body):
    found = chunking.passages(f"## Paying\n\nWe take cards.\n\n{body}")
    assert [piece.quoted("FAQ") for piece in found] == [
        "Paying\nWe take cards.",
        "Can I pay later?\nYes, in three parts.",
    ]


def test_a_yes_that_answers_no_question_is_not_quoted():
    (piece,) = chunking.passages("Yes, we post to Norway.")
    assert (piece.quoted("Abroad"), piece.quoted("Norway too?")) == (
        "We post to Norway.",
        "Norway too?\nYes, we post to Norway.",
    )


def test_each_part_of_a_long_list_keeps_its_lead_in():
    found = texts("We cannot take back:\n\n" + "\n".join(f"- Goods of the kind numbered {n}" for n in range(50)))
    assert len(found) > 1 and all(text.startswith("We cannot take back:\n- Goods") for text in found)


@pytest.mark.parametrize("line", ["*Last updated: June 2, 2026*", "Updated 3 weeks ago", "Effective 1 May 2026."])
def test_the_date_of_a_page_is_left_out(line):
    assert texts(f"{line}\n\nRefunds take a week.") == ["Refunds take a week."]


def test_a_table_with_a_title_and_a_cell_across_rows_keeps_every_row_whole():
    rows = (
        "<tr><td colspan=3>Islands<tr><td>By<td>Time<td>Cost<tr><td rowspan=2>Boat<td>2 days<td>$9<tr><td>6 days<td>$4"
    )
    assert texts(f"<table>{rows}</table>") == [
        "Islands\n- By: Boat; Time: 2 days; Cost: $9\n- By: Boat; Time: 6 days; Cost: $4"
    ]
