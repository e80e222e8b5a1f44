"""From an empty home to a chat that answers from an uploaded help centre, with no command but two."""

import re

from playwright.sync_api import expect

from tests.support.processes import free_port

HELP = {
    "parking.md": "# Is there parking at the showroom?\n\nThere is free parking behind the showroom, for two hours.",
    "care.html": "<h1>Caring for oak</h1><p>Oil an oak board once a month, and never soak it.</p>",
}
QUESTION, ANSWER = "Is there parking at the showroom?", "free parking behind the showroom"


def test_a_new_lead_reaches_a_working_chat_in_the_browser(env, throughline, serve, browser, tmp_path):
    port = str(free_port())
    link = re.search(r"http\S+/enter/\S+", throughline("staff", "add", "noor@oak.example", PORT=port).stdout)[0]
    serve(PORT=port)
    for name, text in HELP.items():
        (tmp_path / name).write_text(text)
    expect.set_options(timeout=60_000)
    with browser.new_context(timezone_id="Europe/Berlin") as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(link)
        page.get_by_role("button", name="Open the console").click()
        page.get_by_role("link", name="Describe your shop").click()
        page.get_by_label("Shop name").fill("Oak & Ash")
        page.get_by_label("Currency").fill("EUR")
        expect(page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
        page.get_by_role("button", name="Save and go on").click()

        page.get_by_label("Article files").set_input_files([tmp_path / name for name in HELP])
        page.get_by_role("button", name="Upload the articles").click()
        expect(page.locator("#published")).to_contain_text("2 articles published")

        page.get_by_role("link", name="4 Try it").click()
        page.get_by_label("Your message").fill(QUESTION)
        page.keyboard.press("Enter")
        expect(page.get_by_role("list", name="Test chat")).to_contain_text(ANSWER)

        page.get_by_role("link", name="Next: go live").click()
        expect(page.locator("#chat-tag")).to_contain_text(f":{port}/chat/widget.js")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open the chat").click()
        chat = opened.value
        chat.get_by_role("textbox").fill(QUESTION)
        chat.keyboard.press("Enter")
        expect(chat.get_by_role("log")).to_contain_text(ANSWER)
        assert not faults
