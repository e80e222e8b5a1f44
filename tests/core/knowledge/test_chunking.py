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
