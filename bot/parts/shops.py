from collections.abc import Callable
from uuid import UUID

from bot.service import Service
from bot.worker import Crew
from core.actions import ledger
from core.actions.settle import Settler
from core.agent.turn import LiveOrders
from core.shops.connector import Shop


def attach(service: Service) -> None:
    settler = Settler(service.db, {})
    service.crews.append(Crew("shops", {ledger.SETTLE: settler.run_job}, threads=4, give_up=settler.give_up))


def live_orders(service: Service) -> LiveOrders | None:
    return None


def order_refresher(service: Service) -> Callable[[UUID | str], None]:
    """What Slack and the console call with an action's id just before `approvals.approve`, outside the transaction."""
    return lambda action_id: None


def connected(service: Service) -> dict[str, Shop]:
    return {}
