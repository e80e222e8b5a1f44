"""A limit on the headers of an HTTP request. uvicorn's fast parser has none, and keeps whatever it is sent."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST = 64 * 1024


class BoundedHeaders(HttpToolsProtocol):
    _unfinished = 0
    """Bytes that have come since the end of a request's headers or the last piece of a body."""

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        super().data_received(data)
        if self._unfinished > LONGEST and not self.transport.is_closing():
            self.send_400_response(f"The headers are longer than {LONGEST:,} bytes.")

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)
