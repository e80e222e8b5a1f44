"""The shop's Slack workspace, and what the rest of the program lends to it."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock, Thread

from channels.slack.api import Api
from channels.slack.people import People
from channels.slack.settings import SlackSettings
from core.actions.live import LiveOrders
from core.db.database import Database
from core.knowledge.search import Library
from core.shops.orders import ShopDown

SHOP_PATIENCE = 1.5


@dataclass
class Workspace:
    db: Database
    settings: SlackSettings
    library: Library
    procedures: Callable[[], Collection[str]]
    refresh_order: Callable[[str], None]
    """Reads an action's order from the live shop."""
    live_orders: LiveOrders | None
    practice: bool
    has_model: bool
    admitting: Lock = field(default_factory=Lock)
    """Only to save retries: simultaneous links of new members conflict in the database."""

    @cached_property
    def api(self) -> Api:
        return Api(self.db, self.settings)

    @cached_property
    def people(self) -> People:
        return People(self.api, self.settings)

    @property
    def team_channel(self) -> str:
        return self.settings.slack_team_channel or ""

    def fetch_orders(self, address: str | None) -> None:
        """Store what a connected shop has for this address. A slow or absent shop leaves us with what we had."""

        def fetch() -> None:
            with suppress(ShopDown):
                if self.live_orders and address:
                    self.live_orders(self.db, address, ())

        if self.live_orders:
            (reader := Thread(target=fetch, daemon=True)).start()
            reader.join(SHOP_PATIENCE)
