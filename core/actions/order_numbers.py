"""Keeps apart the orders of different people that have one number, and with them what was done about each."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import count

from core.db import key_values
from core.db.database import Reader, Tx
from core.shops import orders
from core.shops.orders import Order, ShopDown

NAMING = ("actions", "cases", "promises")
"""The tables that name an order by its number."""


def may_take(stored: Order | None, fresh: Order) -> bool:
    """Whether a connected shop's order can be stored. Of two connected shops, the first keeps the number."""
    return stored is None or orders.is_same(stored, fresh) or not stored.is_live


def make_room(tx: Tx, fresh: Order) -> Order | None:
    """Give a connected shop's order its number, and return that same order as it is stored, if it is."""
    stored = orders.get(tx, fresh.number)
    if stored and orders.is_same(stored, fresh):
        return stored
    if stored and stored.is_live:
        raise ShopDown(f"two connected shops have an order {fresh.number}")
    if stored:
        _renumber(tx, stored.number, _unused(tx, stored.number))
    else:
        disown_erased(tx, [fresh])
    padded = orders.alike(tx, [fresh]).get((fresh.email.lower(), orders.unpadded(fresh.number)))
    if padded is None or padded.is_live:
        return None
    _renumber(tx, padded.number, fresh.number)
    return padded.but(number=fresh.number)


def note_erasure(tx: Tx, addresses: Collection[str]) -> None:
    """Ledger rows outlive their order. A digest tells whether a later order of that number is the same one."""
    sql = """SELECT number, email FROM orders o WHERE email = ANY(%s)
        AND EXISTS (SELECT 1 FROM actions a WHERE a.order_number = o.number)"""
    for number, email in tx.tuples(sql, [list(addresses)]):
        key_values.put(tx, _mark(number), {"digest": _digest(number, email), "number": number})


def disown_erased(tx: Tx, new: Sequence[Order]) -> None:
    """Before orders are first stored: an erased order's ledger rows go to that very order, and to nobody else's."""
    marks = key_values.among(tx, [_mark(order.number) for order in new])
    for order in (order for order in new if _mark(order.number) in marks):
        erased = key_values.get(tx, _mark(order.number))
        if erased and erased["digest"] == _digest(order.number, order.email):
            _renumber(tx, erased["number"], order.number)
        elif erased and erased["number"] == order.number:
            _renumber(tx, order.number, _unused(tx, order.number))
        else:
            continue
        key_values.put(tx, _mark(order.number), None)


def _mark(number: str) -> str:
    return f"erased order:{orders.unpadded(number)}"


def _digest(number: str, email: str) -> str:
    return hashlib.sha256(f"{orders.unpadded(number)} {email.lower()}".encode()).hexdigest()


def _unused(db: Reader, number: str) -> str:
    sql = "SELECT 1 FROM orders WHERE number = %(n)s UNION SELECT 1 FROM actions WHERE order_number = %(n)s"
    names = (f"{number}-old{n if n > 1 else ''}" for n in count(1))
    return next(name for name in names if not db.value(sql, {"n": name}))


def _renumber(tx: Tx, old: str, new: str) -> None:
    if old == new:
        return
    if order := orders.get(tx, old):
        tx.run("DELETE FROM orders WHERE number = %s", [old])
        orders.save(tx, order.but(number=new))
    for table in NAMING:
        tx.run(f"UPDATE {table} SET order_number = %s WHERE order_number = %s", [new, old])
