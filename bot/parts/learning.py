from bot.service import Service


def attach(service: Service) -> None:
    pass
