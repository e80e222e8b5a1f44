"""The two ways in which a webhook's sender proves itself. Both sign the body exactly as it was sent."""

import base64
import hmac
import time

TOLERANCE = 300
"""Seconds for which a timed signature holds, so that a captured request cannot be sent again later."""


def shopify(secret: str, header: str, body: bytes) -> bool:
    return hmac.compare_digest(base64.b64encode(hmac.digest(secret.encode(), body, "sha256")), header.encode())


def timed(secret: str, header: str, body: bytes) -> bool:
    """Stripe's scheme, and ours: `t=SECONDS,v1=HEX`, over the seconds, a full stop and the body."""
    parts = [part.strip().partition("=") for part in header.split(",")]
    at = next((value for name, _, value in parts if name == "t"), "")
    if not at.isdecimal() or len(at) > 12 or abs(time.time() - int(at)) > TOLERANCE:
        return False
    expected = hmac.digest(secret.encode(), f"{at}.".encode() + body, "sha256").hex().encode()
    return any(hmac.compare_digest(expected, value.encode()) for name, _, value in parts if name == "v1")
