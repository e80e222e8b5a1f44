"""The manifest from which a shop makes its own Slack app."""

from typing import Any

COMMAND = "/throughline"
TYPING = "reactions:write"
"""The one scope that the app can do without."""
SCOPES = {
    "app_mentions:read": "hear mentions",
    "chat:write": "post cards and replies",
    "commands": "offer the slash command",
    "channels:history": "find a post whose outcome is unknown, in a public channel",
    "groups:history": "find a post whose outcome is unknown, in a private channel",
    "channels:read": "tell who is in a public team channel",
    "groups:read": "tell who is in a private team channel",
    "im:history": "hear direct messages",
    "im:read": "fetch direct messages that came while Socket Mode was down",
    "im:write": "answer a mention in private",
    "users:read": "tell members from guests",
    "users:read.email": "recognise members by their address",
    "files:read": "fetch customers' photos and clips",
    "files:write": "show customers' photos in a case's thread",
    TYPING: "show a customer that a model is reading their message",
    "usergroups:read": "read the groups in SLACK_APPROVERS and SLACK_LEADS",
}


def scopes(socket_mode: bool, groups: bool) -> list[str]:
    needed = {"im:read": socket_mode, "usergroups:read": groups}
    return [scope for scope in SCOPES if needed.get(scope, True)]


def manifest(name: str, url: str | None, groups: bool) -> dict[str, Any]:
    """Without the installation's public `url`, it is for Socket Mode."""
    endpoint = f"{url.rstrip('/')}/slack/events" if url else None
    request_url = {"request_url": endpoint} if endpoint else {}
    slash = {
        "command": COMMAND,
        "description": "Look up customers, orders and articles, or pause the assistant",
        "usage_hint": "customer, order, search, pause, resume, drafts or status",
        "should_escape": False,
    }
    return {
        "display_information": {"name": name},
        "features": {
            "bot_user": {"display_name": name, "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [slash | ({"url": endpoint} if endpoint else {})],
        },
        "oauth_config": {"scopes": {"bot": scopes(url is None, groups)}},
        "settings": {
            "socket_mode_enabled": url is None,
            "interactivity": {"is_enabled": True, **request_url},
            "event_subscriptions": {"bot_events": ["app_home_opened", "app_mention", "message.im"], **request_url},
        },
    }
