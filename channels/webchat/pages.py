"""`/chat/widget.js`, which is the whole widget in one request, and the plain page at `/chat`."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, select_autoescape

from channels.webchat import photos
from core import policy, wording
from core.conversations import inbox
from core.db.database import Database
from core.text.words import LANGUAGES

LABELS = """open open_unread close title assistant you greeting placeholder send attach remove_photo photo yes no typing
    waiting with_person offline sending slow_down too_long bad_photo not_sent session_ended sign_in_failed end
    end_question end_warning cancel rate_question stars rate_thanks conversation team with_team many_photos
    end_mailed end_ask_address end_unreachable end_return address ended""".split()  # noqa: SIM905
PLACEHOLDERS: dict[str, dict[str, object]] = {
    "with_person": {"person": "{}"},
    "stars": {"count": "{}"},
    "many_photos": {"count": photos.MOST},
    "open_unread": {"count": "{}"},
}
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob: data:; frame-ancestors 'self'"
)


@dataclass(frozen=True)
class Pages:
    db: Database

    def page(self, request: Request) -> Response:
        html = _templates().get_template("page.html").render(shop=policy.current(self.db).shop_name)
        return HTMLResponse(html, headers={"Content-Security-Policy": PAGE_POLICY, "Referrer-Policy": "no-referrer"})

    def script(self, request: Request) -> Response:
        plain, packed, tag = _script()
        headers = {"ETag": tag, "Cache-Control": "public, max-age=300", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed, headers=headers | {"Content-Encoding": "gzip"}, media_type="text/javascript")
        return Response(plain, headers=headers, media_type="text/javascript")


def labels(language: str) -> dict[str, str]:
    said = {name: wording.say(f"widget.{name}", language, **PLACEHOLDERS.get(name, {})) for name in LABELS}
    # French sets a space before these marks, and a line must not break there.
    return {name: re.sub(" (?=[?!:])", "\N{NO-BREAK SPACE}", text) for name, text in said.items()}


@cache
def _templates() -> Environment:
    return Environment(loader=PackageLoader("templates", "chat"), autoescape=select_autoescape())


@cache
def _script() -> tuple[bytes, bytes, str]:
    words = {language: labels(language) for language in LANGUAGES}
    limits = {
        "text": inbox.MAX_TEXT,
        "photo": photos.LARGEST,
        "photos": photos.MOST,
        "together": photos.LARGEST_TOGETHER,
    }
    script = _templates().get_template("bundle.jinja").render(words=words, limits=limits).encode()
    return script, gzip.compress(script), f'W/"{hashlib.sha256(script).hexdigest()[:16]}"'
