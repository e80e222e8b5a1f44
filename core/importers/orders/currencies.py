"""The currency that an amount's sign or code stands for."""

import re
from functools import cache

from babel.numbers import get_currency_name, get_currency_symbol, list_currencies

from core.importers.orders.cells import SIGN

_SHARED = {"¥": {"JPY", "CNY"}, "kr": {"SEK", "NOK", "DKK", "ISK"}, "kr.": {"DKK", "ISK"}, "zł": {"PLN"}}
_FOUND = re.compile(rf"(?<![^\W\d]){SIGN}(?![^\W\d])")


def choose(stated: str | None, default: str | None, written: list[str]) -> str:
    """By an order's currency cell, else the signs of its amounts, else the user's word. Raises ValueError."""
    signs = {sign for text in written for sign in _FOUND.findall(text)}
    if stated and _FOUND.fullmatch(stated) and not stated.isalpha():
        signs, stated = signs | {stated}, None
    fitting = frozenset.intersection(*map(_meanings, signs)) if signs else None
    only = next(iter(fitting)) if fitting and len(fitting) == 1 else None
    currency = (stated or only or default or "").upper()
    if not currency:
        raise ValueError("has no currency. Add a column for it, or name it as in --currency USD")
    if fitting is not None and currency not in fitting:
        raise ValueError(f"has amounts in {' and '.join(sorted(signs))}, which is not {currency}")
    return currency


@cache
def _meanings(sign: str) -> frozenset[str]:
    codes = list_currencies()
    if sign in _SHARED or sign.isalpha():
        return frozenset(_SHARED.get(sign, {sign}))
    if sign != "$" and (exact := [code for code in codes if get_currency_symbol(code, "en") == sign]):
        return frozenset(exact)
    name = {"$": "Dollar|Peso|Real", "£": "Pound", "¥": "Yen|Yuan"}.get(sign[-1], "Euro|Rupee")
    family = [code for code in codes if re.search(f"(?:{name})$", get_currency_name(code, locale="en"))]
    return frozenset(code for code in family if code.startswith(sign[:-1]))
