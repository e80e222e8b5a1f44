from bot.commands.groups import Groups


def register(groups: Groups) -> None:
    pass
