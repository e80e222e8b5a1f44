from bot.service import Service
from core.agent.turn import LiveOrders


def attach(service: Service) -> None:
    pass


def live_orders(service: Service) -> LiveOrders | None:
    return None
