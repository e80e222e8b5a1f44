"""Photos from the widget. They are too large for a frame, so they come by HTTP."""

import asyncio
import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated
from urllib.parse import quote

from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse
from itsdangerous import BadData
from pydantic import Base64Bytes, Field, ValidationError

from channels import bodies
from channels.webchat import http
from channels.webchat.counter import Counter, Said, network_of
from channels.webchat.visitors import Credentials, Door
from core.conversations import attachments, inbox
from core.limits import Bucket
from core.records import Record

LARGEST = 5_000_000
MOST, LARGEST_TOGETHER = 5, 12_000_000
"""In one message."""
PER_HOUR = 60
"""From one IP address."""
LINK_LIFETIME = timedelta(hours=12)
KINDS = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/heic": rb"....ftyp(hei[cx]|mif1)",
}
"""By their first bytes. SVG is left out because it can hold scripts."""
SHOWN = KINDS.keys() - {"image/heic"}
"""Of what staff attach. Anything else is a download."""


class Photo(Record):
    name: Annotated[str, Field(min_length=1, max_length=255)]
    photo: Base64Bytes


class Sent(Said, Credentials):
    photos: Annotated[tuple[Photo, ...], Field(min_length=1, max_length=MOST)]


def path(door: Door, attachment_id: str) -> str:
    return f"/chat/photos/{door.signer('photo').dumps(attachment_id)}"


@dataclass(frozen=True)
class Photos:
    counter: Counter
    per_network: Bucket

    async def post(self, request: Request) -> Response:
        if not await self.counter.allows(request):
            raise HTTPException(403, "This page's origin is not in CHAT_ORIGINS.")
        # Refusals carry these too, or the page could not tell one from a broken network.
        readable = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
        network = network_of(request)
        try:
            http.check_wait(await asyncio.to_thread(self.per_network.take, network))
            await asyncio.to_thread(
                self._store, await bodies.body(request, LARGEST_TOGETHER * 4 // 3 + http.LONGEST_JSON), network
            )
        except HTTPException as refusal:
            return JSONResponse(
                {"detail": refusal.detail}, refusal.status_code, {**readable, **(refusal.headers or {})}
            )
        return Response(status_code=204, headers=readable)

    def get(self, request: Request) -> Response:
        signer, db = self.counter.door.signer("photo"), self.counter.db
        try:
            attachment_id = signer.loads(request.path_params["link"], max_age=int(LINK_LIFETIME.total_seconds()))
        except BadData:
            raise HTTPException(404) from None
        if not (file := attachments.get(db, attachment_id)):
            raise HTTPException(404)
        content = attachments.content(db, file.id)
        kind = _kind(content)
        disposition = "inline" if kind else "attachment"
        headers = {
            "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(file.name, safe='')}",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": "sandbox",
            "Cache-Control": "no-store",
        }
        return Response(content, headers=headers, media_type=kind or "application/octet-stream")

    def _store(self, body: bytes, network: str) -> None:
        try:
            sent = Sent.model_validate_json(body)
        except ValidationError as error:
            raise http.invalid(error) from None
        if not (visitor := self.counter.door.recognise(sent)):
            raise HTTPException(401, "This session has ended.")
        uploads = [_upload(each) for each in sent.photos]
        for _ in uploads[1:]:  # the request itself has paid for one
            http.check_wait(self.per_network.take(network))
        self.counter.take(visitor, network, sent, uploads)


def _upload(sent: Photo) -> attachments.Upload:
    if len(sent.photo) > LARGEST:
        raise HTTPException(413, f"photo: is larger than {LARGEST:,} bytes.")
    if not (kind := _kind(sent.photo)):
        raise HTTPException(415, "photo: must be a JPEG, PNG, GIF, WebP or HEIC image.")
    return attachments.Upload(name=inbox.storable(sent.name, mask=True), media_type=kind, content=sent.photo)


def _kind(content: bytes) -> str | None:
    return next((kind for kind, start in KINDS.items() if re.match(start, content, re.DOTALL)), None)
