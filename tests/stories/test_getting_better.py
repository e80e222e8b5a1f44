"""The whole loop, over real protocols: questions by mail, answers and Publish in Slack, and a better answer next."""

import re

import httpx

from core.knowledge import articles
from tests.support.console import Staffer, invite
from tests.support.mailbox import Mailbox, html_of, text_of
from tests.support.processes import wait_until
from tests.support.slack import APPROVER, COLLEAGUE, Slack

EXCHANGES = {
    "Can you engrave a name on a kitchen knife?": "Hi, yes: we engrave up to 20 letters on any knife, for $8.",
    "Do you do engraving on your knives?": "We do. Engraving on a knife costs $8 for up to 20 letters.",
    "Is it possible to have initials etched into the blade?": "We can engrave up to 20 letters on a knife for $8.",
}
A_DAY_PASSES = (
    "UPDATE cases SET opened_at = opened_at - INTERVAL '1 day'",
    "DELETE FROM marks WHERE name LIKE 'round:%'",
)


def test_what_staff_answered_yesterday_the_agent_answers_today(db, serve):
    with Slack() as slack, Mailbox() as mailbox:
        settings = slack.env | mailbox.env | {"DIGEST_TO": "lead@shop.example", "DIGEST_AT": "00:00"}
        server = serve(**settings)
        slack.connect(server.url)
        for n, (question, reply) in enumerate(EXCHANGES.items()):
            mailbox.write(question, sender=f"customer{n}@example.org", subject="A question")
            card = wait_until(lambda n=n: slack.cards("reply")[n:])[0]
            slack.submit(slack.click(card, "reply", user=COLLEAGUE), user=COLLEAGUE, text=reply)
            assert reply in text_of(mailbox.wait(2, to=f"customer{n}@example.org"))

        server.stop()
        db.transact(lambda tx: [tx.run(statement) for statement in A_DAY_PASSES])
        url = slack.connect(server.start().url)
        draft, digest = slack.wait_for_card("publish"), mailbox.wait(1, to="lead@shop.example")
        assert slack.cards("reject_article") == [draft]
        assert "3 tickets, 1 draft to review" in digest["Subject"]

        lead = Staffer(url)
        lead.enter(invite(db, url, "lead"))
        for link in set(re.findall(r'href="([^"]+)"', html_of(digest))):
            httpx.get(link, follow_redirects=True, trust_env=False)
            page = lead.read(link)
            assert "20 letters" in page or "/drafts/" not in link
        assert articles.count(db) == 0

        slack.click(draft, "publish", user=APPROVER)
        slack.wait_for_card("roll_back")
        (article,) = articles.page(db)
        mailbox.write(
            "Could I get my chef's knife personalised with engraved lettering?",
            sender="next@example.org",
            subject="A question",
        )
        answer = text_of(mailbox.wait(1, to="next@example.org"))
        assert "$8" in answer
        assert f"Source: {article.title}" in answer
