"""The shop's Slack workspace, and what the rest of the program lends to it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from channels.slack.api import Api
from channels.slack.people import People
from channels.slack.settings import SlackSettings
from core.db.database import Database
from core.knowledge.search import Library


@dataclass
class Workspace:
    db: Database
    settings: SlackSettings
    library: Library
    procedures: Callable[[], Collection[str]]
    refresh_order: Callable[[str], None]
    """Reads an action's order from the live shop."""
    practice: bool

    @cached_property
    def api(self) -> Api:
        return Api(self.db, self.settings)

    @cached_property
    def people(self) -> People:
        return People(self.api, self.settings)

    @property
    def team_channel(self) -> str:
        return self.settings.slack_team_channel or ""
