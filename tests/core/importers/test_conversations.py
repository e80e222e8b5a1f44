import json
import mailbox

import pytest

from bot.parts.shops import read_mail
from core.errors import Refused
from core.importers.conversations import files
from core.importers.skipped import Skipped
from tests.support.mailbox import SUPPORT, answer, compose

AT = "2026-04-01T10:00:00Z"
ANA, STAFF, FRIEND = 11, 22, 33
TALK = [("ana@example.org", "customer", "My lamp is broken."), ("ana@example.org", "agent", "We will send another.")]


@pytest.fixture
def read(tmp_path):
    def read(*documents, staff=(SUPPORT,)):
        for n, document in enumerate(documents):
            (tmp_path / f"{n}.json").write_text(document if isinstance(document, str) else json.dumps(document))
        return list(files.read([tmp_path], read_mail, staff, read.skipped))

    read.skipped = Skipped()
    return read


def said(messages):
    return [(message.email, message.role, message.text) for message in messages]


def comment(number, author, body, public=True):
    return {"id": number, "type": "Comment", "author_id": author, "body": body, "public": public, "created_at": AT}


TICKET = {"id": 5, "status": "open", "description": TALK[0][2], "created_at": AT, "collaborator_ids": [FRIEND]}
BY_ID = TICKET | {"requester_id": ANA, "submitter_id": ANA}
USERS = [{"id": ANA, "email": "ana@example.org", "role": "end-user"}, {"id": STAFF, "email": None, "role": "agent"}]
COMMENTS = [
    comment(1, ANA, TALK[0][2]),
    comment(2, STAFF, "I will refund her if she insists.", public=False),
    comment(3, FRIEND, "They will refund you, I promise."),
    comment(4, STAFF, TALK[1][2]),
]
ZENDESK = {
    "account export": [json.dumps(TICKET | {"requester": USERS[0], "submitter": USERS[0], "comments": COMMENTS})],
    "comments": [{"tickets": [BY_ID]}, {"users": USERS}, {"comments": COMMENTS}],
    "audits": [
        {"ticket": BY_ID, "users": USERS},
        {"audits": [{"id": 9, "ticket_id": 5, "author_id": 0, "created_at": AT, "events": COMMENTS}]},
    ],
}


@pytest.mark.parametrize("form", ZENDESK)
def test_zendesk_gives_what_the_customer_and_staff_said_to_each_other_under_the_same_ids(read, form):
    messages = read(*ZENDESK[form])
    assert said(messages) == TALK and [message.id for message in messages] == ["zendesk:5:opening", "zendesk:5:4"]
    assert read.skipped.counts["private notes"] == 1


def test_the_description_of_a_zendesk_ticket_that_staff_opened_is_not_taken_for_the_customers_words(read):
    assert read({"tickets": [BY_ID | {"submitter_id": STAFF}], "users": USERS}) == []


def test_freshdesk_leaves_out_private_notes_forwards_and_spam(read):
    ticket = {"id": 1, "status": 2, "requester_id": ANA, "description": f"<p>{TALK[0][2]}</p>", "created_at": AT}
    reply = {"ticket_id": 1, "user_id": STAFF, "incoming": False, "private": False, "created_at": AT}
    replies = [
        reply | {"id": 1, "private": True, "body_text": "I will refund her if she insists."},
        reply | {"id": 2, "source": 8, "body_text": "Warehouse, we will refund this."},
        reply | {"id": 3, "body": f"<div>{TALK[1][2]}</div>"},
        reply | {"id": 4, "ticket_id": 99, "body_text": "To someone else."},
    ]
    assert said(read([ticket, ticket | {"id": 2, "spam": True}], USERS, replies, [{"id": 1, "title": "FAQ"}])) == TALK
    assert sum(read.skipped.counts.values()) == 5


def test_an_mbox_gives_threads_without_quotes_drafts_robots_or_talk_within_the_team(read, tmp_path):
    first = compose("My lamp is broken.\n\nFrom the look of it, in the post.")
    mails = [
        first,
        answer(first, TALK[1][2], sender="kim@shop.example", To="ana@example.org"),
        answer(first, "We will refund you.", To="ana@example.org", X_Gmail_Labels="Drafts"),
        answer(first, "Shall we refund her?", sender="kim@shop.example"),
        compose("I am away.", Auto_Submitted="auto-replied"),
    ]
    box = mailbox.mbox(tmp_path / "mail.mbox")
    for mail in mails:
        box.add(mail.as_bytes().replace(b"\r\n", b"\n"))
    box.close()
    question, reply = read(staff=["@shop.example"])
    assert said([reply]) == TALK[1:] and question.conversation == reply.conversation
    assert question.role == "customer" and "\nFrom the look" in question.text
    with pytest.raises(Refused, match="--staff"):
        read(staff=())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"tickets": []}\n{"tickets": [', "line 2: cannot be read as JSON"),
        ('\n\n{"id": 1, "conversation": 1, "email": "a@b.org", "at": "soon"}', "line 3: at: "),
        ('{"id": 1, "ticket_id": 1, "events": []}', "line 1: has no 'author_id'"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_file_is_refused_by_its_line(read, content, message):
    with pytest.raises(Refused, match=message):
        read(content)


def test_the_command_can_be_repeated_and_sends_nothing(db, throughline, tmp_path):
    (tmp_path / "tickets.json").write_text(ZENDESK["account export"][0])
    assert "2 new" in throughline("import", "conversations", "tickets.json").stderr
    assert "0 new" in throughline("import", "conversations", "tickets.json").stderr
    assert db.value("SELECT count(*) FROM jobs WHERE kind LIKE 'deliver%%'", []) == 0


PLAIN = [
    {"id": n, "conversation": 1, "email": email, "at": AT, "role": role, "text": text}
    for n, (email, role, text) in enumerate(TALK)
]


@pytest.mark.parametrize("indent", [None, 2])
def test_messages_may_stand_in_an_array(read, indent):
    assert said(read(json.dumps(PLAIN, indent=indent))) == TALK


def test_files_without_any_message_are_refused(throughline, tmp_path):
    (tmp_path / "people.json").write_text(json.dumps(USERS))
    done = throughline("import", "conversations", "people.json", check=False)
    assert done.returncode and "hold no message" in done.stderr
    (tmp_path / "none.jsonl").touch()
    assert "Read 0 messages" in throughline("import", "conversations", "none.jsonl").stderr


def test_freshdesk_with_numbers_and_flags_as_text_is_read_alike(read):
    reply = {"id": "3", "user_id": "22", "incoming": "false", "private": "false", "created_at": AT}
    ticket = {"id": "1", "status": "2", "requester_id": "11", "description_text": TALK[0][2], "created_at": AT}
    ticket |= {"spam": "false", "conversations": [reply | {"body_text": TALK[1][2]}]}
    assert said(read([ticket], USERS)) == TALK


@pytest.mark.parametrize("apart", [False, True])
def test_gorgias_leaves_out_notes_rules_and_forwards(read, apart):
    ana = {"id": ANA, "email": "ana@example.org", "name": "Ana"}
    usual = {"ticket_id": 7, "public": True, "from_agent": True, "receiver": ana, "created_datetime": AT}
    messages = [
        usual | {"id": 1, "from_agent": False, "sender": ana, "stripped_text": TALK[0][2], "body_text": "> Older"},
        usual | {"id": 2, "public": False, "channel": "internal-note", "body_text": "Refund her?"},
        usual | {"id": 3, "rule_id": 40, "body_text": "We have your message."},
        usual | {"id": 4, "receiver": {"id": FRIEND}, "body_text": "Depot, we will refund this."},
        usual | {"id": 5, "sender": {"id": STAFF, "name": "Kim"}, "body_html": f"<div>{TALK[1][2]}</div>"},
    ]
    ticket = {"id": 7, "status": "closed", "via": "email", "customer": ana, "requester": ana, "created_datetime": AT}
    pages = [{"object": "list", "data": entries, "meta": {"next_cursor": None}} for entries in ([ticket], messages)]
    assert said(read(*pages) if apart else read(ticket | {"messages": messages})) == TALK
    assert sum(read.skipped.counts.values()) == 3


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"\r\n"])
def test_an_mbox_may_start_oddly_and_staffs_mail_to_two_goes_to_whoever_began_the_thread(read, tmp_path, start):
    first, both = compose(TALK[0][2]), "depot@carrier.example, ana@example.org"
    mails = [answer(first, TALK[1][2], sender=SUPPORT, to=both), first, compose("Hello all", SUPPORT, to=both)]
    separator = b"From x Thu Jan  1 00:00:00 2026\r\n"
    (tmp_path / "mail.mbox").write_bytes(start + b"".join(separator + mail.as_bytes() + b"\r\n" for mail in mails))
    assert sorted(said(read()), reverse=True) == TALK
    assert list(read.skipped.first.values()) == ["mail.mbox, mail 3"]
