"""What a lead does beside a colleague, or by mistake, loses nothing."""

import csv
import html
import io
import re
from datetime import time
from decimal import Decimal
from uuid import uuid4

import pytest

from bot.console import policy_form
from bot.parts import privacy
from core import audit_check, policy, staff
from core.conversations import promises
from core.knowledge import articles
from core.learning import drafts, gaps
from core.policy import Limits, Policy
from core.records import now
from tests.support.builders import days_ago
from tests.support.console import invite, words
from tests.support.tickets import LEAD, UNANSWERED, answer, ticket

WOOL = (
    "I have eczema, is the wool blanket itchy?",
    "Does the wool blanket feel itchy?",
    "Are your wool blankets itchy?",
)
BLANKETS = articles.Draft(id="blankets", title="Wool blankets", body="Our wool blankets are woven from soft merino.")


@pytest.fixture
def lead(staffer):
    return staffer("lead")


def form(**changes):
    filled = policy_form.filled(Policy())
    return {name: filled.getlist(name) for name in filled} | {"version": 0} | changes


def fields(response):
    found = re.findall(r'<input (?:type="hidden" )?name="([^"]+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def wool_draft(service, questions=WOOL):
    turns = [ticket(service.db, text, embedder=service.embedder, **UNANSWERED) for text in questions]
    for turn in turns:
        answer(service.db, turn, "Our wool blankets are not itchy, as they are brushed twice.")
    gaps.find(service.db, service.library)
    (draft,) = drafts.ranked(service.db)
    return draft, turns


@pytest.mark.parametrize("colleague_saves", ["while the form is open", "while the preview is open"])
def test_two_leads_change_different_limits_and_both_hold(db, lead, colleague_saves):
    def lower():
        db.transact(lambda tx: policy.change(tx, "other", limits={"USD": Limits(order=20)}, always_human=("return",)))

    if "form" in colleague_saves:
        lower()
    preview = lead.post("/policy/preview", **form(day0="900", always_human=["refund"]))
    if "preview" in colleague_saves:
        lower()
    lead.do("/policy", **fields(preview))
    assert policy.current(db).limits == {"USD": Limits(order=20, day=900)}
    assert set(policy.current(db).always_human) == {"return", "refund"}


def test_pausing_keeps_what_was_typed_and_saves_none_of_it(db, lead):
    shown = lead.post("/policy/pause", **form(return_days="45", pause="on"))
    assert (policy.current(db).paused, policy.current(db).return_days) == (True, 30)
    assert fields(shown)["return_days"] == "45"
    assert re.search(r'name="paused" value="on" checked', shown.text)


def test_typed_hours_count_without_their_tick(db, lead):
    lead.do("/policy", **fields(lead.post("/policy/preview", **form(opens="08:00"))))
    assert policy.current(db).hours.opens == time(8)


def test_the_retention_preview_counts_what_would_be_erased(db, lead):
    for days in (5, 40, 50):
        ticket(db, case={"state": "resolved", "resolved_by": "agent"})
        db.transact(
            lambda tx, days=days: tx.run(
                "UPDATE cases SET updated_at = %s WHERE updated_at > %s", [days_ago(days), days_ago(1)]
            )
        )
    assert "2 conversations older than 30 days would be erased" in lead.do("/policy/preview", **form(retention_days=30))


def test_adding_a_colleague_twice_leaves_their_role(db, site, lead):
    invite(db, site, "approver")
    assert "already on the team" in words(lead.post("/team", email="Approver@shop.example", role="agent"))
    assert staff.get(db, "approver@shop.example").role == "approver"


def test_a_new_link_ends_the_old_one(db, site, lead):
    old = invite(db, site, "agent")
    new = re.search(r"/enter/([\w-]+)", lead.do("/team/link", email="agent@shop.example"))[1]
    assert (staff.invited(db, old.rpartition("/")[2]), staff.invited(db, new).role) == (None, "agent")


def test_a_lead_sets_their_own_name(db, lead):
    lead.do("/team/name", own_name="Noor Haddad")
    assert [(member.name, member.role) for member in staff.everyone(db)] == [("Noor Haddad", "lead")]


def test_a_checkpoint_pasted_short_is_no_alarm(db, lead):
    whole = audit_check.checkpoint(db, now())
    lead.get("/audit")
    page = words(lead.post("/audit", checkpoint=whole[:-3]))
    assert ("not a checkpoint" in page, "does not verify" in page) == (True, False)
    assert "The log verifies" in lead.do("/audit", checkpoint=f"{whole[:20]} {whole[20:]}")


def test_the_audit_log_is_filtered_read_in_words_and_exported_as_text(db, lead):
    db.transact(lambda tx: policy.change(tx, "=cmd()", limits={"USD": Limits(order=20)}))
    page = lead.read("/audit", event="policy.changed")
    assert ("limits: USD order 20" in page, "Staff added by" in page) == (True, False)
    assert "No entry matches" in lead.read("/audit", to=str(days_ago(2).date()))
    saved = lead.get("/audit", words="CMD", format="csv").content.decode("utf-8-sig")
    assert [(row["event"], row["actor"]) for row in csv.DictReader(io.StringIO(saved))] == [
        ("policy.changed", "'=cmd()")
    ]
    assert "decided_by" in lead.get("/audit/ledger.csv").text


def test_a_name_leads_to_the_search_and_the_preview_warns_of_money_owed(db, lead):
    turn = ticket(db, email="ana@example.org", name="Ana Ruiz")
    made = {"text": "I will refund you.", "made_by": "Lee", "made_at": now(), "due_at": now(), "amount": Decimal(24)}
    promise = promises.Promise(id=uuid4(), customer_id=turn.customer_id, kind="refund", **made)
    db.transact(lambda tx: promises.add(tx, promise))
    page = lead.do("/privacy/find", who="Ana Ruiz")
    assert ("Nothing is held" in page, "ana@example.org" in page) == (False, True)
    assert "still owed something. A refund was promised" in lead.do("/privacy/find", who="ana@example.org")


def test_a_lead_rewords_and_drops_ways_of_asking_before_publishing(db, service, lead):
    draft, turns = wool_draft(service)
    path = f"/knowledge/drafts/{draft.id}"
    typed = fields(lead.get(path))
    assert typed[f"asked-{turns[0].message_id}"] == WOOL[0]
    typed |= {f"asked-{turns[0].message_id}": "Is it scratchy?", f"asked-{turns[1].message_id}": "", "body": draft.body}
    lead.do(f"{path}/publish", **typed)
    assert set(articles.page(db)[0].questions) == {"Is it scratchy?", WOOL[2]}


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize("existing", [None, BLANKETS])
def test_erasure_takes_a_customers_question_out_of_every_version_and_of_search(db, service, existing, recorded):
    if existing:
        articles.publish(db, service.embedder, existing, "lead")
    draft, turns = wool_draft(service)
    published = articles.get(db, drafts.publish(db, service.embedder, draft.id, LEAD).article)
    articles.publish(db, service.embedder, published.draft.but(body=f"{published.body} Wash cold."), "lead")
    if not recorded:  # as the first release left it
        db.transact(lambda tx: tx.run("DELETE FROM article_quotes"))
    erased = {0, WOOL.index(draft.question)}
    for n in erased:
        privacy.erase(service, turns[n].customer_id, "lead")
    held = str(
        db.tuples("SELECT id, title, body, questions FROM article_versions") + db.tuples("SELECT pieces FROM articles")
    )
    assert [text in held for text in WOOL] == [n not in erased for n in range(3)]
    assert "itchy" not in published.id
    assert service.library.search(db, "Is the blanket itchy?").passages[0].article == published.id


def test_erasure_finds_a_question_that_a_lead_has_retyped(db, service):
    draft, turns = wool_draft(service)
    title, asker = f"Honestly, {draft.question.lower()}", WOOL.index(draft.question)
    published = articles.get(db, drafts.publish(db, service.embedder, draft.id, LEAD, title, draft.body).article)
    retyped, own = WOOL[0].replace("?", ", please?").capitalize(), "Does wool irritate sensitive skin?"
    questions = (*(retyped if each == WOOL[0] else each for each in published.questions), own)
    articles.publish(db, service.embedder, published.draft.but(questions=questions), "lead")
    for n in {0, asker}:
        privacy.erase(service, turns[n].customer_id, "lead")
    held = str(db.tuples("SELECT id, title, questions FROM article_versions"))
    assert (retyped in held, "onestly" in held, own in held) == (False, False, True)


def test_an_edit_draft_does_not_overwrite_a_newer_version(db, service, lead):
    articles.publish(db, service.embedder, BLANKETS, "lead")
    draft, _ = wool_draft(service)
    path = f"/knowledge/drafts/{draft.id}"
    typed = fields(lead.get(path)) | {"body": draft.body}
    articles.publish(db, service.embedder, BLANKETS.but(body="Our wool blankets are woven from alpaca."), "Noor")
    refused = lead.post(f"{path}/publish", **typed)
    assert "Noor has published version 2" in words(refused)
    assert lead.post(f"{path}/publish", **fields(refused) | {"body": draft.body}).status_code == 409
    assert "alpaca" in articles.get(db, "blankets").body


def test_a_rejected_draft_can_be_reopened(db, service, lead):
    draft, _ = wool_draft(service)
    for decision in ("reject", "reopen"):
        lead.do(f"/knowledge/drafts/{draft.id}/{decision}")
    assert drafts.ranked(db) == [draft]


def test_a_renamed_articles_old_title_is_free(db, lead):
    lead.do("/knowledge/new", title="Parking", body="Park behind the shop.")
    lead.do("/knowledge/articles/parking", title="Getting here", body="Park behind the shop.", version=1)
    lead.do("/knowledge/new", title="Parking", body="Parking costs $2.")
    assert [each.title for each in articles.page(db)] == ["Getting here", "Parking"]
    assert "this title exists" in words(lead.post("/knowledge/new", title="getting here", body="Take the bus."))
