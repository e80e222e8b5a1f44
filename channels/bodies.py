"""Reads what is posted to a channel, up to a limit."""

from fastapi import HTTPException, Request


async def body(request: Request, limit: int) -> bytes:
    """The request's body, refused as soon as it is known to be too long."""
    received = bytearray()
    if int(request.headers.get("content-length", 0)) <= limit:
        async for chunk in request.stream():
            received += chunk
            if len(received) > limit:
                break
        else:
            return bytes(received)
    raise HTTPException(413, f"The body is longer than {limit:,} bytes.")
