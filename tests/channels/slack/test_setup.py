import pytest
import yaml

from bot.parts import slack as part
from core.actions import ledger
from core.errors import Refused
from tests.support.processes import wait_until
from tests.support.slack_api import BOT, CHANNEL


def faults(make_service, env):
    return {
        finding.subject: f"{finding.detail} {finding.fix}"
        for finding in part.checks(make_service(**env))
        if not finding.ok
    }


def test_the_manifests_scopes_are_all_that_doctor_asks_for(slack, throughline, make_service):
    socket = yaml.safe_load(throughline("slack", "manifest").stdout)
    http = yaml.safe_load(throughline("slack", "manifest", "--url", "https://help.shop.example/").stdout)

    assert socket["settings"]["socket_mode_enabled"] and "request_url" not in str(socket)
    assert str(http).count("https://help.shop.example/slack/events") == 3 and "usergroups:read" not in str(http)
    slack.scopes = set(http["oauth_config"]["scopes"]["bot"])
    assert faults(make_service, slack.env) == {}


def test_doctor_says_what_to_fix(slack, make_service):
    assert "xoxb-" in faults(make_service, slack.env | {"SLACK_BOT_TOKEN": "xoxb-old"})["Slack token"]

    slack.scopes.remove("users:read.email")
    slack.members[CHANNEL].remove(BOT)
    found = faults(make_service, slack.env | {"SLACK_LEADS": "U0GONE,S0GONE", "SLACK_APP_TOKEN": "xapp-old"})

    assert "users:read.email" in found["Slack scopes"] and "/invite" in found["Slack team channel"]
    assert "U0GONE" in found["SLACK_LEADS"] and "S0GONE" in found["SLACK_LEADS"]
    assert "connections:write" in found["Slack Socket Mode"] and slack.posted() == []


def test_doctor_objects_to_a_team_channel_that_another_organisation_reads(slack, make_service):
    slack.channel_facts["is_ext_shared"] = True

    assert "another organisation" in faults(make_service, slack.env)["Slack team channel"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SLACK_TEAM_CHANNEL", "#support"),
        ("SLACK_APPROVERS", "U01, @maria"),
        ("SLACK_API_URL", "slack.com"),
        ("SLACK_SIGNING_SECRET", None),
        ("SLACK_BOT_TOKEN", None),
    ],
)
def test_a_bad_setting_stops_start_up_by_name(slack, make_service, name, value):
    env = {setting: text for setting, text in (slack.env | {name: value}).items() if text}

    with pytest.raises(Refused, match=name):
        make_service(**env)


def test_serve_starts_while_slack_is_down_and_an_older_button_still_works(desk, slack, serve, db):
    action, card = desk.approval()
    slack.down = True

    slack.connect(serve(**slack.env).url)
    slack.click(card, "approve")
    wait_until(lambda: ledger.get(db, action.id).state == "done")

    slack.down = False
    wait_until(lambda: "*Done*" in card.words)
