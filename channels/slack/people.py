"""Who a Slack user is to the shop: a customer, a colleague, an approver or a lead."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from channels.slack.api import Api, Declined, Json, Unavailable, pages
from channels.slack.settings import SlackSettings, is_group
from core.errors import Refused
from core.records import Record
from core.team import Person

T = TypeVar("T")

PROFILE_SECONDS = 300
LIST_SECONDS = 10
"""For this long, someone who was taken out of a group or the team channel may still count as in it."""
MOST_REMEMBERED = 5000


class Profile(Record):
    name: str | None = None
    email: str | None = None
    """Only of a full member of the shop's own workspace, for whom it is proof."""
    outsider: bool = False
    """A guest, a bot, or someone from another workspace."""


class People:
    def __init__(self, api: Api, settings: SlackSettings) -> None:
        self._api, self._settings = api, settings
        self._known: dict[str, tuple[float, Any]] = {}

    def installation(self) -> Json:
        """Our own `team_id` and `user_id`."""
        with suppress(Declined):
            return self._remembered("installation", 3600, lambda: self._api.ask("auth.test"))
        return {}

    def profile(self, user_id: str, home_team: str | None, *, paced: bool = False) -> Profile:
        ask = self._api.call if paced else self._api.ask
        try:
            answer = self._remembered(user_id, PROFILE_SECONDS, lambda: ask("users.info", user=user_id))
        except Declined:
            return Profile()
        user = answer.get("user") or {}
        details, ours = user.get("profile") or {}, self.installation().get("team_id") or home_team
        marks = ("is_restricted", "is_ultra_restricted", "is_stranger", "is_bot", "deleted")
        outsider = any(user.get(mark) for mark in marks) or user.get("team_id", ours) != ours
        return Profile(
            name=details.get("real_name") or user.get("real_name") or user.get("name"),
            email=None if outsider or user.get("is_email_confirmed") is False else details.get("email"),
            outsider=outsider,
        )

    def colleague(self, user: Json, home_team: str | None, seen_in: str | None = None) -> Person:
        """The member of staff behind a click or a command. Anyone else is refused."""
        settings, user_id = self._settings, user["id"]
        name = user.get("name") or user.get("username") or user_id
        try:
            may_approve = self._is_among(user_id, settings.slack_approvers)
            is_lead = self._is_among(user_id, settings.leads)
            if not (may_approve or is_lead or self._is_on_team(user, home_team, seen_in)):
                raise Refused("This is only for the support team. To ask for help, send me a direct message.")
        except Unavailable as error:
            raise Refused("Slack did not say whether you may do this. Try again in a moment.") from error
        with suppress(Unavailable):
            name = self.profile(user_id, home_team).name or name
        return Person(id=user_id, name=name, may_approve=may_approve, is_lead=is_lead)

    def group(self, group_id: str) -> list[str]:
        def ask() -> list[str]:
            return list(self._api.ask("usergroups.users.list", usergroup=group_id).get("users", ()))

        return self._remembered(group_id, LIST_SECONDS, ask)

    def _is_among(self, user_id: str, named: Sequence[str]) -> bool:
        if user_id in named:
            return True
        for group_id in filter(is_group, named):
            with suppress(Declined):
                if user_id in self.group(group_id):
                    return True
        return False

    def _is_on_team(self, user: Json, home_team: str | None, seen_in: str | None) -> bool:
        channel = self._settings.slack_team_channel
        if channel is None or self.profile(user["id"], home_team).outsider:
            return False
        if members := self._remembered(channel, LIST_SECONDS, lambda: self._members(channel)):
            return user["id"] in members
        # Slack will not list the members, so only a click on a card in the channel shows that they can read it.
        ours = self.installation().get("team_id") or home_team
        return seen_in == channel and user.get("team_id", ours) == ours

    def _members(self, channel: str) -> set[str]:
        try:
            listed = pages(self._api.ask, "conversations.members", channel=channel)
            return {member for page in listed for member in page.get("members", ())}
        except Declined:
            return set()

    def _remembered(self, key: str, seconds: float, ask: Callable[[], T]) -> T:
        expires, answer = self._known.get(key, (0, None))
        if time.monotonic() >= expires:
            answer = ask()
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = (time.monotonic() + seconds / self._settings.slack_rate_factor, answer)
        return cast(T, answer)


def mentions(ids: Sequence[str]) -> str:
    return " ".join(f"<!subteam^{one}>" if is_group(one) else f"<@{one}>" for one in ids)
