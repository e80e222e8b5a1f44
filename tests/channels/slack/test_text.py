from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from channels.slack import blocks, forms
from core.conversations import inbox
from core.errors import Refused
from tests.support import block_kit, builders

TRICKS = "<!channel> <@U0APPROVER> <!subteam^S0LEADS> <https://evil.example|your bank> @here"
texts = st.lists(st.sampled_from(["&", "<", ">", " ", "\n", "a", "é", "😀", "&amp;"]), max_size=80).map("".join)


@pytest.mark.parametrize("filler", ["&", "😀", "word\n"])
def test_no_customer_text_pings_links_or_breaks_a_card(desk, slack, db, filler):
    long = f"{TRICKS} {filler * 4000}"
    builders.add_order(db, "4000", items=[(long, 1, "5.00")] * 30, name=long, address=long)
    card = desk.escalation(name=long, subject=long)
    builders.add_ready_reply(db, long)
    desk.click(card, "claim")
    db.transact(lambda tx: inbox.receive(tx, builders.incoming(long * 3, channel="email", subject=long)))
    _, approval = desk.approval()
    desk.click(approval, "approve")

    windows = [desk.click(card, button) for button in ("history", "reply", "reply_suggested", "start_refund")]
    answers = [desk.command(text) for text in ("customer ana@example.org", "order 4000", f"order {TRICKS}")]

    assert "*Done*" in approval.words and TRICKS in slack.posted(thread=card)[0].words
    for shown in (*slack.messages, *windows, *answers, desk.home()):
        assert not any(trick in shown.markup for trick in ("<!channel", "<!subteam", "<https://evil"))
        assert all(part.get("verbatim") for part in block_kit.parts(dict(shown)) if part.get("type") == "mrkdwn")


@given(texts, st.integers(6, 60))
def test_escaped_text_fits_its_limit_and_ends_on_a_whole_entity(text, limit):
    escaped = blocks.escape(text, limit)

    assert len(escaped.encode("utf-16-le")) <= 2 * limit
    assert not set("&<>") & set(escaped.replace("&lt;", "").replace("&gt;", "").replace("&amp;", ""))


@given(texts, st.integers(4, 60))
def test_pieces_lose_nothing(text, limit):
    pieces = list(blocks.pieces(text, limit))

    assert "".join(pieces) == text and all(len(piece.encode("utf-16-le")) <= 2 * limit for piece in pieces)


def test_a_text_longer_than_a_box_comes_back_from_its_form_unchanged():
    article = "\n\n".join(f"Paragraph {n}. " + "Some words. " * 60 for n in range(30))
    boxes = forms.text("body", "Article", article)
    block_kit.view(forms.form("name", "id", "Title", "Save", boxes))

    state = {box["block_id"]: {"box": {"value": box["element"]["initial_value"]}} for box in boxes}

    assert forms.values({"state": {"values": state}}) == {"body": article}


@pytest.mark.parametrize("typed", ["1200.50", " $1,200.50", "1200,50 €", "1200.5"])
def test_an_amount_is_read_as_people_type_it(typed):
    assert forms.amount(typed) == Decimal("1200.50")


@pytest.mark.parametrize("typed", ["1,200", "-5", "1e3", "ten", "1.200,50", "1.200"])
def test_an_amount_that_is_unclear_is_refused(typed):
    with pytest.raises(Refused):
        forms.amount(typed)
