import socket

import httpx

from bot import headers, web


def test_endless_headers_are_refused_and_a_long_body_is_not(make_service):
    service = make_service(API_KEY="k")
    with web.serving(service):
        with socket.create_connection(("127.0.0.1", service.settings.port), timeout=60) as client:
            client.sendall(b"GET /livez HTTP/1.1\r\nCookie: ".ljust(headers.LONGEST + 1, b"a"))
            assert client.recv(12) == b"HTTP/1.1 400"
        padded = '{"id": "1", "email": "ana@example.org", "text": "Hello"}'.ljust(3 * headers.LONGEST)
        answer = httpx.post(
            f"{service.settings.url}/api/messages", content=padded, timeout=60, headers={"Authorization": "Bearer k"}
        )
        assert answer.status_code == 200
