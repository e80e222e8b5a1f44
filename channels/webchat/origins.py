"""The sites on which a lead has allowed the chat, beside those of `CHAT_ORIGINS`."""

import httpx

from channels.webchat.settings import as_browsers_send_them
from core import audit
from core.db import key_values
from core.db.database import Reader, Tx
from core.errors import Refused

KEY = "chat.origins"
MOST = 50


def listed(db: Reader) -> list[str]:
    return list(key_values.get(db, KEY) or ())


def save(tx: Tx, typed: str, actor: str) -> None:
    """Addresses as a person pastes them: with a path, or without a scheme."""
    origins = list(dict.fromkeys(map(_origin, typed.replace(",", " ").split())))
    if len(origins) > MOST:
        raise Refused(f"At most {MOST} sites can be listed.")
    key_values.put(tx, KEY, origins)
    audit.append(tx, audit.SHOP, "chat.sites_changed", actor, {"sites": origins})


def _origin(address: str) -> str:
    try:
        url = httpx.URL(address if "://" in address else f"https://{address}")
        return as_browsers_send_them((f"{url.scheme}://{url.netloc.decode()}",))[0]
    except (httpx.InvalidURL, ValueError):
        raise Refused(f"“{address[:100]}” is not a site's address, such as https://shop.example.") from None
