"""The console's own assets, and what customers sent, served so that it cannot run."""

import re
from urllib.parse import quote

from starlette.responses import Response

from bot.console import rendering
from bot.console.context import PageContext, Pages, found
from channels.email import records as mails
from core.conversations import attachments

pages = Pages()
RASTERS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}
"""How the only files that are shown inline begin. The type that the sender claims is never used."""
INERT = "default-src 'none'; frame-ancestors 'none'; sandbox"


@pages.get("/static/{name}", role=None)
def asset(visit: PageContext) -> Response:
    name = visit.ids["name"]
    media_type = found(rendering.STATIC.get(name))
    return Response(rendering.static(name), 200, {"Cache-Control": "public, max-age=31536000, immutable"}, media_type)


@pages.get("/attachments/{attachment:uuid}")
def attachment(visit: PageContext) -> Response:
    file = found(attachments.get(visit.db, visit.ids["attachment"]))
    content = attachments.content(visit.db, file.id)
    raster = next((kind for kind, start in RASTERS.items() if re.match(start, content, re.DOTALL)), None)
    return download(content, file.name, raster)


@pages.get("/messages/{message:uuid}/original")
def original(visit: PageContext) -> Response:
    """A mail as it arrived. It is only ever a download, so its HTML never runs here."""
    return download(found(mails.original(visit.db, visit.ids["message"])), f"mail-{visit.ids['message']}.eml")


def download(content: bytes, name: str, shown_as: str | None = None) -> Response:
    disposition = f"{'inline' if shown_as else 'attachment'}; filename*=UTF-8''{quote(name[-150:], safe='')}"
    headers = {"Content-Disposition": disposition, "Content-Security-Policy": INERT}
    return Response(content, 200, headers, shown_as or "application/octet-stream")
