"""The daily cap. The most that a call can cost is set aside before it is made, so calls side by side cannot pass it."""

from datetime import date, timedelta
from decimal import Decimal

from core import team
from core.db.database import Reader, Tx
from core.records import Record


class Spent(Record):
    tokens: int = 0
    cost: Decimal = Decimal(0)


def on(db: Reader, day: date) -> Spent:
    ((tokens, cost),) = db.tuples("SELECT sum(tokens), sum(cost) FROM model_spending WHERE day = %s", [day])
    return Spent(tokens=tokens or 0, cost=cost or 0)


def has_begun(db: Reader) -> bool:
    """Whether this shop has ever called a model."""
    return db.value("SELECT 1 FROM model_spending LIMIT 1") is not None


def set_aside(tx: Tx, day: date, model: str, most: Spent, cap: Spent) -> bool:
    """False if the day's cap has no room for it."""
    spent = on(tx, day)
    if spent.tokens + most.tokens > cap.tokens or (most.cost and spent.cost + most.cost > cap.cost):
        return False
    _add(tx, day, model, most.tokens, most.cost)
    return True


def settle(tx: Tx, day: date, model: str, most: Spent, used: Spent) -> None:
    _add(tx, day, model, used.tokens - most.tokens, used.cost - most.cost)


def raise_alarm(tx: Tx, day: date) -> None:
    """Once a day, even if somebody has dismissed it."""
    if not tx.value("SELECT 1 FROM alerts WHERE key = %s LIMIT 1", [_alarm(day)]):
        text = (
            "Language models have reached today's cap. Until midnight UTC, the local reader takes "
            "their place. LLM_DAILY_DOLLARS and LLM_DAILY_TOKENS set the cap."
        )
        team.alert(tx, _alarm(day), text)


def clear_alarm(tx: Tx, today: date) -> None:
    team.clear_alert(tx, _alarm(today - timedelta(days=1)))


def _alarm(day: date) -> str:
    return f"models:cap:{day}"


def _add(tx: Tx, day: date, model: str, tokens: int, cost: Decimal) -> None:
    tx.run(
        """INSERT INTO model_spending (day, model, tokens, cost) VALUES (%s, %s, %s, %s) ON CONFLICT (day, model)
        DO UPDATE SET tokens = model_spending.tokens + excluded.tokens, cost = model_spending.cost + excluded.cost""",
        [day, model, tokens, cost],
    )
