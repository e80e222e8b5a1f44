import pytest

from bot import worker
from channels.slack import checkup, typing_mark
from core.conversations import inbox
from core.db import jobs
from core.errors import Later
from tests.support.models import ModelServer, reading, start

HELLO = "Good morning to you all"


@pytest.fixture
def server():
    with ModelServer(lambda request: reading(start("greeting"))) as server:
        yield server


@pytest.fixture
def desk(make_desk, server):
    """Turns go first: with one thread for all jobs, an hourglass that waits for its turn would keep it from running."""
    desk = make_desk(**server.env())
    work = desk.work
    desk.work = lambda: (run(desk, "slack.arrived", inbox.TURN), work())
    return desk


def run(desk, *kinds):
    worker.drain(desk.db, desk.service.pools, only=kinds)


def reaction_calls(slack):
    return [method for method, _ in slack.calls if method.startswith("reactions.")]


def test_a_message_has_an_hourglass_from_its_arrival_until_it_is_answered(desk, slack, ana):
    slack.dm(ana, HELLO)
    run(desk, typing_mark.SHOW)
    assert [name for *_, name in slack.reactions] == ["hourglass_flowing_sand"]
    run(desk, "slack.arrived")
    with pytest.raises(Later):
        run(desk, typing_mark.CLEAR)
    assert slack.reactions

    desk.db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now()"))
    desk.work()
    assert not slack.reactions and len(slack.replies_to(ana)) == 1


@pytest.mark.parametrize("fault", ["hang_up", "lost", 429, "too_many_emoji"])
def test_a_failed_reaction_holds_up_no_reply_and_leaves_no_hourglass(desk, slack, ana, fault):
    slack.fail("reactions.add", fault)
    slack.dm(ana, HELLO)
    run(desk, typing_mark.SHOW)
    desk.work()
    assert not slack.reactions and len(slack.replies_to(ana)) == 1


def test_an_app_without_the_scope_answers_all_the_same_and_stops_asking(desk, slack, ana, make_service, server):
    slack.scopes.remove("reactions:write")
    for _ in range(3):
        slack.dm(ana, HELLO)
        run(desk, typing_mark.SHOW)
        desk.work()
    assert len(slack.replies_to(ana)) == 3 and reaction_calls(slack) == ["reactions.add"]
    assert not desk.db.value("SELECT count(*) FROM alerts") and not jobs.dead_letters(desk.db)
    (scopes,) = [each for each in desk.service.checks["Slack"](desk.service) if each.subject == "Slack scopes"]
    assert scopes.ok and "reactions:write" in scopes.detail and checkup.REINSTALL in scopes.detail


def test_without_a_model_no_reaction_is_tried(make_desk, slack, ana):
    desk = make_desk()
    slack.dm(ana, HELLO)
    run(desk, typing_mark.SHOW)
    desk.work()
    assert slack.replies_to(ana) and not reaction_calls(slack)


def test_a_case_that_a_person_has_gets_no_hourglass(desk, slack, server, ana):
    server.will(reading(start("human")))
    desk.dm(ana, "Let me speak to a person")
    desk.click(slack.cards("claim")[-1], "claim")
    slack.calls.clear()
    slack.dm(ana, HELLO)
    run(desk, typing_mark.SHOW)
    assert not reaction_calls(slack)


@pytest.mark.parametrize(("choice", "sent"), [({}, "Już sprawdzam."), ({"language": "written"}, "Let me check.")])
def test_a_reply_is_translated_unless_its_writer_says_not_to(desk, slack, server, ana, choice, sent):
    server.will(reading(start("human"), language="pl"))
    desk.dm(ana, "Chcę porozmawiać z człowiekiem")
    form = desk.click(slack.cards("claim")[-1], "reply")
    assert "Translate it into Polish" in form.words
    server.will({"texts": ["Już sprawdzam."]}, {"sound": True})
    desk.submit(form, text="Let me check.", **choice)
    assert slack.replies_to(ana)[-1]["text"].startswith(sent)
    assert any("Let me check." in each.words for each in slack.messages if each["channel"] == "C0TEAM")
