"""One customer, three channels, one refund approved in Slack, against a real `throughline serve`."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx

from bot.demo import sample
from tests.support.mailbox import Mailbox, text_of
from tests.support.processes import wait_until
from tests.support.slack import COLLEAGUE, Slack

MAYA, API_KEY = "maya@example.com", "story-" + "k" * 30


def test_a_broken_promise_ends_in_exactly_one_refund(service, serve, throughline):
    def ledger():
        return [json.loads(line) for line in throughline("export", "actions", "--json").stdout.splitlines()]

    sample.load(service)
    with Mailbox() as mailbox, Slack() as slack:
        server = serve(**mailbox.env, **slack.env, API_KEY=API_KEY)
        slack.connect(server.url)

        fourth = mailbox.write("Me again. Nothing has come, and no money either.", MAYA, "Fourth time")
        mailbox.deliver(fourth)
        apology = mailbox.wait(1, to=MAYA)
        assert apology["In-Reply-To"] == fourth["Message-ID"]
        assert all(words in " ".join(text_of(apology).split()) for words in ("promised", "1042", "never issued"))

        card = slack.wait_for_card("approve")
        shown = json.dumps(card["blocks"])
        assert all(words in shown for words in ("200.00", "1042", "refund the full", "wedding present"))
        assert "reject" in card.buttons
        before = type(card)(card)

        slack.click(before, "approve", COLLEAGUE)
        wait_until(lambda: slack.told(COLLEAGUE))
        assert [action["state"] for action in ledger()] == ["proposed"]

        server.stop()
        server.start()
        with ThreadPoolExecutor(20) as threads:
            list(threads.map(lambda _: slack.click(before, "approve"), range(20)))
        result = mailbox.wait(2, to=MAYA)
        assert fourth["Message-ID"] in result["References"]
        assert "$200.00" in text_of(result)
        wait_until(lambda: not slack.cards("approve"))
        assert "U0APPROVER" in json.dumps(card["blocks"]) or "Approver" in json.dumps(card["blocks"])

        chat = httpx.post(
            f"{server.url}/api/messages",
            json={"id": "1", "email": MAYA, "text": "Hi, any news on my refund?"},
            headers={"Authorization": f"Bearer {API_KEY}"},
            timeout=60,
        )
        assert "$200.00 for order 1042 went through" in chat.json()["reply"]

        slack.dm(slack.add_user("U0MAYA", MAYA, "Maya Okafor"), "Hello")
        assert "$200.00" in wait_until(lambda: slack.replies_to("U0MAYA"))[0]["text"]
        assert len(mailbox.to(MAYA)) == 2

    (refund,) = ledger()
    assert (refund["state"], refund["amount"], refund["decided_by"]) == ("done", "200.00", "U0APPROVER")
    assert "verifies" in throughline("audit", "verify").stdout
