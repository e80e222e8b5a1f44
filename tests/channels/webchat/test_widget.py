"""The widget in Chromium, on a shop's page of another origin whose styles and policy are as awkward as they come."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bot import web
from channels.webchat.visitors import shop_token
from core import identities, staff
from core.conversations import desk
from core.conversations.attachments import Upload
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.chat import SECRET
from tests.support.console import said
from tests.support.mailbox import Mailbox, text_of
from tests.support.processes import wait_until

ANA, BEN = "ana@example.org", "ben@example.org"
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
PAGE = """<!doctype html><html lang="{language}"><meta name="viewport" content="width=device-width">
<style nonce="n">html {{ font-size: 40px }} * {{ color: red !important; letter-spacing: 9px !important }}
button, textarea, dialog {{ display: none !important }}</style>
<script src="{server}/chat/widget.js" data-token="{token}" async></script><body><a href="#">A shop</a>"""
POLICY = (
    "default-src 'none'; style-src 'nonce-n'; script-src {server}; connect-src {server} {socket};"
    "img-src {server} data:; require-trusted-types-for 'script'"
)
expect.set_options(timeout=60_000)


@pytest.fixture
def shop(start, stack, db):
    """The shop's site. `shop.token` is whoever is signed in to it."""
    site = SimpleNamespace(token="", language="en")

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            server = site.service.settings.url
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header(
                "Content-Security-Policy", POLICY.format(server=server, socket=server.replace("http", "ws"))
            )
            self.end_headers()
            self.wfile.write(PAGE.format(server=server, **vars(site)).encode())

    server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Pages))
    Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    stack.callback(server.shutdown)
    site.url = f"http://127.0.0.1:{server.server_port}"
    site.service = start(CHAT_ORIGINS=site.url)
    builders.add_order(db)
    return site


@pytest.fixture
def visit(browser, stack):
    errors = []

    def open_page(url, **device):
        context = stack.enter_context(browser.new_context(**device))
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    assert not errors


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def write(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def log(page):
    return page.get_by_role("log")


def test_a_whole_conversation_by_keyboard_ends_with_a_rating(shop, visit, db, case_of):
    shop.token = shop_token(SECRET, ANA)
    page = visit(shop.url)
    launcher = page.get_by_role("button", name="Open the chat")
    launcher.press("Enter")
    expect(page.get_by_role("textbox")).to_be_focused()
    expect(page.get_by_role("dialog", name="Support")).to_contain_text("Automated assistant")
    expect(page.locator(".bubble")).to_have_css("letter-spacing", "normal")
    expect(page.locator(".bubble")).to_have_css("font-size", "15px")
    write(page, "I want to return the linen apron")
    page.get_by_role("button", name="Yes").press("Enter")
    expect(page.locator(".row.agent")).to_have_count(3)
    expect(page.get_by_role("button", name="Yes")).to_have_count(0)
    assert db.value("SELECT kind FROM actions") == "return"

    case, markup = case_of(ANA), "<img src=x onerror=alert(1)> https://shop.example/label?a=1."
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, markup))
    expect(page.locator(".staff .bubble")).to_have_text(markup)
    expect(log(page).get_by_role("link")).to_have_attribute("href", "https://shop.example/label?a=1")
    expect(page.locator("[aria-live=polite]")).to_have_text(f"Colleague: {markup}")
    expect(page.locator(".status")).to_have_text("Colleague is helping you")
    db.transact(lambda tx: desk.resolve(tx, case.id, COLLEAGUE))
    page.get_by_role("button", name="4 out of 5").press("Enter")
    wait_until(lambda: case_of(ANA).rating == 4)
    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()


def test_a_reply_to_a_closed_panel_is_counted_and_unseen_until_it_is_opened(shop, visit, db, case_of):
    page = visit(shop.url)
    press(page, "Open the chat")
    write(page, "I want to talk to a person")
    expect(page.locator(".status")).to_have_text("Waiting for our team")
    press(page, "Minimise the chat")
    page.reload()
    case = case_of()
    reply = db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "Here I am"))
    launcher = page.get_by_role("button", name="New messages: 1")
    expect(launcher).to_be_visible()
    state = "SELECT state FROM messages WHERE id = %s"
    assert db.value(state, [reply.id]) == "queued"
    launcher.click()
    expect(log(page)).to_contain_text("I want to talk to a person")
    wait_until(lambda: db.value(state, [reply.id]) == "sent")


def test_what_is_written_while_the_server_is_down_arrives_once_and_in_order(make_service, visit, db):
    service = make_service()
    with web.serving(service):
        page = visit(f"{service.settings.url}/chat")
        write(page, "Hello")
        expect(page.locator(".row.agent")).to_have_count(2)
    write(page, "Thanks")
    write(page, "Thanks again")
    expect(page.locator(".notice")).to_contain_text("Reconnecting")
    with web.serving(service):
        page.reload()
        expect(page.locator(".row.customer time")).to_have_count(3)
        wait_until(lambda: not db.value("SELECT count(*) FROM messages WHERE state = 'waiting'"))
        expect(page.locator(".customer .bubble")).to_have_text(["Hello", "Thanks", "Thanks again"])
        case = db.value("SELECT id FROM cases")
    db.transact(lambda tx: desk.reply(tx, case, COLLEAGUE, "While you were away"))
    with web.serving(service):
        expect(log(page)).to_contain_text("While you were away")


def test_the_next_person_at_the_computer_sees_nothing(shop, visit):
    shop.token = shop_token(SECRET, ANA)
    page = visit(shop.url)
    press(page, "Open the chat")
    write(page, "Where is my order?")
    expect(log(page)).to_contain_text("5001")
    other_tab = page.context.new_page()
    other_tab.goto(shop.url)
    press(other_tab, "Open the chat")
    expect(log(other_tab)).to_contain_text("5001")
    for shop.token in ("", shop_token(SECRET, BEN)):
        page.reload()
        write(page, "Hello")
        expect(page.locator(".row.customer time").last).to_be_attached()
        expect(log(page)).not_to_contain_text("5001")
    page.evaluate("Throughline.signOut()")
    for tab in (page, other_tab):
        expect(tab.locator(".row")).to_have_count(1)


def end_chat(page):
    page.get_by_role("group", name="End this chat?").get_by_role("button", name="End chat").click()
    expect(page.locator(".notice")).to_contain_text("The chat has ended")


def test_the_plain_page_takes_a_token_from_its_fragment_and_ending_a_chat_signs_nobody_out(shop, visit):
    page = visit(f"{shop.service.settings.url}/chat#token={shop_token(SECRET, ANA)}")
    write(page, "Hello")
    expect(page.locator(".row.agent")).to_have_count(2)
    assert not urlsplit(page.url).fragment
    press(page, "End chat")
    end_chat(page)
    page.reload()
    write(page, "Where is my order?")
    expect(log(page)).to_contain_text("5001")
    page.goto(f"{shop.service.settings.url}/chat#token=expired")
    expect(page.locator(".notice")).to_contain_text("couldn’t confirm your sign-in")


def test_each_chat_of_one_customer_can_be_rated(shop, visit, case_of):
    page = visit(f"{shop.service.settings.url}/chat#token={shop_token(SECRET, ANA)}")
    for replies, stars in ((2, 2), (3, 5)):
        write(page, "Where is my order?")
        expect(page.locator(".row.agent")).to_have_count(replies)
        press(page, "End chat")
        press(page, f"{stars} out of 5")
        end_chat(page)
        assert case_of(ANA).rating == stars


def test_a_guest_who_leaves_is_warned_and_gets_the_teams_reply_by_mail(start, stack, visit, db, case_of, drain):
    mailbox = stack.enter_context(Mailbox())
    service = start(**mailbox.env, CHAT_MAIL_AFTER_SECONDS="0")
    page = visit(f"{service.settings.url}/chat")
    write(page, "I want to talk to a person")
    expect(page.locator(".status")).to_have_text("Waiting for our team")
    press(page, "End chat")
    expect(page.get_by_text("or their reply won’t reach you")).to_be_visible()
    page.get_by_label("Your email address").fill(BEN)
    end_chat(page)
    expect(page.locator(".row")).to_have_count(1)
    case = case_of()
    assert [text.startswith("The visitor ended the chat") and BEN in text for text in said(db, case, "note")] == [True]
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "We open at nine."))
    drain(service)
    assert [(mail.recipients, "We open at nine." in text_of(mail)) for mail in mailbox.mails] == [([BEN], True)]
    assert identities.get(db, case.customer_id).email is None


def test_the_chat_says_so_when_a_code_cannot_be_mailed(start, visit, db, drain):
    service = start(can_mail=True, CHAT_MAIL_AFTER_SECONDS="0")
    page = visit(f"{service.settings.url}/chat")
    for replies, text in enumerate(("Where is my order?", ANA), 2):
        write(page, text)
        expect(page.locator(".row.agent")).to_have_count(replies)
    db.transact(lambda tx: tx.run("UPDATE jobs SET failures = 4 WHERE kind = 'mail.letter'"))
    drain(service)
    expect(log(page)).to_contain_text(f"couldn’t send a code to {ANA}")


def test_several_photos_and_half_a_message_survive_a_change_of_page_and_go_as_one(shop, visit, db):
    page = visit(shop.url)
    press(page, "Open the chat")
    picture = page.screenshot(clip={"x": 0, "y": 0, "width": 60, "height": 60})
    files = [{"name": f"{n}.png", "mimeType": "image/png", "buffer": picture} for n in range(6)]
    page.locator("input[type=file]").set_input_files(files)
    expect(page.locator(".notice")).to_contain_text("up to 5 photos")
    page.get_by_role("button", name="Remove the photo").first.click()
    page.get_by_role("textbox").fill("All four are chip")
    page.goto(f"{shop.url}/basket")
    expect(page.get_by_role("textbox")).to_have_value("All four are chip")
    press(page, "Send")
    expect(page.locator(".row.customer time")).to_have_count(1)
    assert db.tuples("SELECT count(*), count(DISTINCT message_id), min(name) FROM attachments") == [(4, 1, "1.jpg")]
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("")


def test_staff_without_a_name_are_the_team_and_their_file_is_a_download(shop, visit, db, case_of):
    page = visit(shop.url)
    press(page, "Open the chat")
    write(page, "I want to talk to a person")
    expect(page.locator(".status")).to_have_text("Waiting for our team")
    person = db.transact(lambda tx: staff.add(tx, "j.smith84@shop.example", None, "agent")).person
    label, case = Upload(name="label.html", media_type="text/html", content=b"<script>1</script>"), case_of()
    db.transact(lambda tx: desk.reply(tx, case.id, person, "Your label.", uploads=[label]))
    expect(page.locator(".staff .from b")).to_have_text("Our team")
    expect(page.locator(".status")).to_have_text("Someone from our team is helping you")
    assert "smith" not in page.locator(".root").text_content()
    file = page.request.get(page.get_by_role("link", name="label.html").evaluate("link => link.href"))
    assert (file.body(), file.headers["content-type"]) == (label.content, "application/octet-stream")


def test_a_phone_gets_the_whole_screen_its_language_and_a_photo_upload(shop, visit, db):
    shop.language = "de-AT"
    page = visit(shop.url, reduced_motion="reduce", **PHONE)
    press(page, "Chat öffnen")
    assert page.get_by_role("dialog").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    picker = page.locator("input[type=file]")
    picker.set_input_files({"name": "notes.png", "mimeType": "image/png", "buffer": b"not a picture"})
    expect(page.locator(".notice")).to_contain_text("5 MB")
    picker.set_input_files({"name": "bowl.png", "mimeType": "image/png", "buffer": page.screenshot()})
    expect(page.get_by_role("button", name="Foto entfernen")).to_be_visible()
    press(page, "Senden")
    expect(page.locator(".row.agent")).to_have_count(2)
    expect(page.locator(".word").first).to_have_css("animation-name", "none")
    expect(log(page).get_by_alt_text("Ihr Foto")).to_have_js_property("naturalWidth", 375)
    assert db.tuples("SELECT name, media_type FROM attachments") == [("bowl.jpg", "image/jpeg")]


def test_a_page_that_never_reloads_can_renew_and_change_its_customer(shop, visit):
    page = visit(shop.url)
    press(page, "Open the chat")
    page.evaluate("token => Throughline.signIn(token)", shop_token(SECRET, ANA))
    write(page, "Where is my order?")
    expect(log(page)).to_contain_text("5001")
    page.get_by_role("textbox").fill("half a thought")
    page.evaluate("token => Throughline.signIn(token)", shop_token(SECRET, ANA, "Ana"))
    assert page.get_by_role("textbox").input_value() == "half a thought" and "5001" in log(page).inner_text()
    page.evaluate("token => Throughline.signIn(token)", shop_token(SECRET, BEN))
    assert not page.get_by_role("textbox").input_value() and "5001" not in page.locator(".root").text_content()


def test_options_are_buttons_that_send_their_label_and_then_go_inert(shop, visit, db):
    page = visit(shop.url, **PHONE)
    press(page, "Open the chat")
    write(page, "Hello")
    expect(page.locator(".row.agent")).to_have_count(2)
    long = "<b>Stoneware dinner set</b> in speckled oatmeal, twelve pieces, ordered in March"
    builders.offer_options(db, "Which do you mean?", long, "Linen apron")
    expect(page.locator(".agent .bubble").last).to_have_text("Which do you mean?")
    assert log(page).evaluate("log => log.scrollWidth <= log.clientWidth")

    press(page, long)

    expect(page.locator(".customer .bubble").last).to_have_text(long)
    wait_until(lambda: db.value("SELECT 1 FROM messages WHERE role = 'customer' AND text = %s", [long]))
    expect(page.get_by_role("button", name="Linen apron", exact=True).first).to_be_disabled()
    page.reload()
    page.get_by_role("button", name="Open the chat").click()  # the last reply may still be unread
    expect(page.get_by_role("button", name="Linen apron", exact=True).first).to_be_disabled()
