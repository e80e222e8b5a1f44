from uuid import uuid4

from core.knowledge import articles, notices
from core.learning import drafts, flags, saved
from core.records import now
from tests.support import tickets
from tests.support.console import words

CARE = {"title": "Care", "body": "Wash linen aprons at 30 degrees.", "questions": "How do I wash a linen apron?"}
PATH = "/knowledge/articles/care"


def test_an_article_is_written_edited_rolled_back_and_withdrawn(db, staffer):
    lead = staffer("lead")
    lead.do("/knowledge/new", **CARE)
    edited = lead.do(PATH, **CARE | {"body": "Boil them."}, version=1)
    assert "Removed: Wash linen aprons at 30 degrees. Added: Boil them." in edited
    assert "published again, as version 3" in lead.do(f"{PATH}/versions/1/restore")
    tried = lead.read("/knowledge/try", q=CARE["questions"])
    assert "The assistant would answer" in tried
    assert "30 degrees" in tried
    lead.do(f"{PATH}/unpublish")
    assert "This would go to a person" in lead.read("/knowledge/try", q=CARE["questions"])
    assert "Not published" in lead.read("/knowledge")


def test_nobody_overwrites_an_edit_unawares_or_loses_their_own(db, staffer):
    lead = staffer("lead")
    lead.do("/knowledge/new", **CARE)
    assert "An article with this title exists" in words(lead.post("/knowledge/new", **CARE | {"body": "Other."}))
    lead.get(f"{PATH}/edit")
    lead.do(PATH, **CARE | {"body": "A colleague's words."}, version=1)
    late = lead.post(PATH, **CARE | {"body": "My own words."}, version=1)
    assert "published version 2 while you wrote" in words(late)
    assert "My own words.</textarea>" in late.text
    assert articles.get(db, "care").body == "A colleague's words."


def test_an_articles_markup_stays_inert(staffer):
    lead = staffer("lead")
    lead.do("/knowledge/new", title="Care", body="<script>x()</script> [a](javascript:x()) ![b](/c.png) **bold**")
    prose = lead.get(PATH).text.partition('class="card prose"')[2].partition("</article>")[0]
    assert "<strong>bold</strong>" in prose
    assert not [part for part in ("<script", 'href="javascript', "<img") if part in prose]


def test_a_notice_is_posted_and_ended(db, staffer):
    lead = staffer("lead")
    lead.get("/knowledge/notices")
    assert "Parcels are late" in lead.do("/knowledge/notices", text="Parcels are late this week.", days="3")
    lead.do(f"/knowledge/notices/{notices.standing(db)[0].id}/end")
    assert notices.standing(db) == []


def test_those_answered_from_a_version_are_listed_and_corrected(db, service, staffer, drain):
    lead = staffer("lead")
    lead.do("/knowledge/new", **CARE)
    turn = tickets.ticket(db, name="Ana Ruiz")
    assert "1 customer, 0 corrected" in lead.read(f"{PATH}/versions/1/answered")
    lead.do(f"{PATH}/versions/1/correct", text="Wash it at 40 degrees.")
    drain(service)
    assert "1 customer, 1 corrected" in lead.read(f"{PATH}/versions/1/answered")
    assert "Wash it at 40 degrees." in lead.read(f"/cases/{turn.case_id}")


def test_a_draft_is_reviewed_published_and_rolled_back(db, staffer):
    turn, lead = tickets.ticket(db), staffer("lead")
    stored = drafts.Stored(id=uuid4(), kind="new", written_by="staff", parts=2, created_at=now())
    parts = [(turn.message_id, "Do you sharpen knives?"), (turn.message_id, "Yes, in our workshop.")]
    db.transact(lambda tx: drafts.write(tx, stored, parts))
    path = f"/knowledge/drafts/{stored.id}"
    assert "Do you sharpen knives?" in lead.read("/knowledge/drafts")
    assert "Only a lead" in staffer("agent").read(path)
    lead.get(path)
    assert "Roll back" in lead.do(f"{path}/publish", title="Sharpening", body="Yes, for a small fee.")
    assert [article.body for article in articles.page(db)] == ["Yes, for a small fee."]
    lead.do(f"{path}/roll-back")
    assert articles.page(db) == []
    assert "Rolled back" in lead.read("/knowledge/drafts")
    assert "has been replaced" in lead.read(f"/knowledge/drafts/{uuid4()}")


def test_a_reply_shows_its_reasons_and_is_flagged_and_saved(db, staffer):
    trace = {"memory": ("Order 5001 was late",), "verdicts": ("amount checked",), "milliseconds": {"plan": 1.25}}
    turn, agent = tickets.ticket(db, trace=trace), staffer("agent")
    page = agent.read(f"/cases/{turn.case_id}")
    for reason in ("Question, 90% sure", "Order 5001 was late", "care, version 1", "amount checked", "plan 1.2 ms"):
        assert reason in page
    assert "correctness 20%" in agent.do(f"/turns/{turn.id}/flag", note="Out of date")
    assert [flag.note for flag in flags.latest(db)] == ["Out of date"]
    assert "Remove its scenario" in agent.do(f"/turns/{turn.id}/scenario", outcome="escalated")
    assert saved.get(db, turn.id).expect.outcome == ("escalated",)
