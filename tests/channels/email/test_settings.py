from datetime import timedelta

import pytest

from bot import settings
from bot.parts import mail
from channels.email import pulse
from channels.email.settings import MailSettings
from core.errors import Refused
from tests.support.mailbox import SUPPORT, compose
from tests.support.processes import free_port


def load(**env):
    return settings.load(MailSettings, {"SUPPORT_ADDRESS": SUPPORT} | env)


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"SMTP_URL": "smtp://mail.example"}, "SMTP_URL: plain smtp:// is for loopback only"),
        ({"IMAP_URL": "imap://u:hunter2@mail.example"}, "IMAP_URL: plain"),
        ({"SMTP_URL": "smtps://u:hunter2/x@mail.example"}, "SMTP_URL: .*percent-encoded"),
        ({"SMTP_URL": "mail.example:587"}, "SMTP_URL: must look like"),
        ({"IMAP_URL": "imaps://u@mail.example"}, "IMAP_URL: needs a password"),
        ({"SMTP_LISTEN": "2525"}, "SMTP_LISTEN"),
        ({"SUPPORT_ADDRESS": "help"}, "SUPPORT_ADDRESS"),
        ({"MAIL_ALIASES": "a@shop.example, b"}, "MAIL_ALIASES"),
        ({"SMTP_LISTEN": "127.0.0.1:2525", "MAIL_TRUSTED_AUTH": "mx"}, "MAIL_TRUSTED_RELAYS"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(env, named):
    with pytest.raises(Refused, match=f"^{named}") as refused:
        load(**env)
    assert "hunter2" not in str(refused.value)


def test_a_user_name_may_be_an_address():
    server = load(IMAP_URL="imaps://help@shop.example:p%2Fw@mail.example/Care%20team").imap_url
    assert (server.user, server.password, server.port, server.folder) == (SUPPORT, "p/w", 993, "Care team")


def test_a_practice_home_refuses_a_real_mail_server(service):
    service.practice, service.env = True, {"SUPPORT_ADDRESS": SUPPORT, "SMTP_URL": "smtps://mail.example"}
    with pytest.raises(Refused, match=r"^SMTP_URL: a practice home"):
        mail.attach(service)


def test_doctor_tries_the_outgoing_server(make_shop):
    assert [finding.ok for finding in mail.checks(make_shop().service)] == [True, True]
    for url in (None, f"smtp://127.0.0.1:{free_port()}"):
        (fault,) = [finding for finding in mail.checks(make_shop(SMTP_URL=url).service) if not finding.ok]
        assert "SMTP_URL" in fault.fix


def test_silence_raises_an_alarm_until_mail_comes(shop):
    def alarms():
        pulse.watch(shop.db, shop.intake.settings)
        return shop.alerts()

    assert alarms() == ""
    shop.db.transact(lambda tx: tx.run("UPDATE channel_health SET good_at = now() - %s", [timedelta(days=4)]))
    assert alarms().count("silent") == 1
    shop.take(compose("Hello"))
    assert alarms() == ""
