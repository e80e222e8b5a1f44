from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from core import identities
from core.agent.turns import Citation
from core.conversations import cases, corrections, messages
from core.db import jobs
from core.errors import Refused
from tests.support import tickets

CORRECTION = corrections.Correction(article="care", version=1, text="Wash it cold.", by=tickets.LEAD)


def requested(db):
    db.transact(lambda tx: corrections.request(tx, CORRECTION))
    return db.transact(lambda tx: jobs.claim(tx, [corrections.SEND], 1, timedelta(minutes=5)))[0]


def sent(db, turn):
    return [message for message in messages.of_case(db, turn.case_id) if message.role == "staff"]


def test_only_those_who_really_got_that_version_are_listed_once_each(db):
    told = tickets.ticket(db)
    again = tickets.follow_up(db, told.case_id, "And again?")
    tickets.ticket(db, trace={"citations": (Citation(article="care", version=2),)})
    tickets.ticket(db, sources=("sizing",))
    for state in ("draft", "discarded", "failed"):
        tickets.ticket(db, state=state)
    [listed] = corrections.answered(db, "care", 1)
    assert (listed.reply_id, listed.customers) == (again.reply_id, 1)


def test_each_customer_gets_one_however_often_it_is_sent(db):
    turns = [tickets.ticket(db) for _ in range(corrections.BATCH + 2)]
    job = requested(db)
    with pytest.raises(Refused, match="being sent already"):
        requested(db)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(corrections.send, [db] * 2, [job] * 2))
    db.transact(lambda tx: jobs.finish(tx, job))
    turns.append(tickets.ticket(db))
    corrections.send(db, requested(db))
    assert [len(sent(db, turn)) for turn in turns] == [1] * len(turns)


def test_it_is_in_their_language_goes_the_same_way_and_takes_no_case(db):
    turn = tickets.ticket(db, case={"state": "resolved"})
    db.transact(lambda tx: identities.update(tx, identities.get(tx, turn.customer_id).but(language="de")))
    corrections.send(db, requested(db))
    [message], answer = sent(db, turn), messages.get(db, turn.reply_id)
    assert message.text.startswith("Wir müssen eine Antwort korrigieren")
    assert message.text.endswith("\n\nWash it cold.")
    assert (message.channel, message.handle) == (answer.channel, answer.handle)
    assert cases.get(db, turn.case_id).state == "resolved"
