"""HTTP that reaches only public addresses, for a site whose address was typed into the console."""

import ipaddress
import socket
from collections.abc import Callable

import httpx

Resolver = Callable[[str], list[str]]
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_public(text: str) -> bool:
    """An IPv6 address that wraps an IPv4 one is judged by that."""
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    is_site_local = isinstance(address, ipaddress.IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


class PublicOnly(httpx.BaseTransport):
    """It connects to the very address that it checked, so a name cannot answer differently the second time."""

    def __init__(self, resolver: Resolver = resolve, inner: httpx.BaseTransport | None = None) -> None:
        self._resolver, self._inner = resolver, inner or httpx.HTTPTransport()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode()
        try:
            addresses = list(dict.fromkeys(self._resolver(host)))
        except (OSError, UnicodeError):
            addresses = []
        if not all(map(is_public, addresses)):
            raise httpx.ConnectError(f"{host} is not a public address; IMPORT_PRIVATE_SITES=true allows it")
        failure = httpx.ConnectError(f"{host} is not a known host")
        for address in addresses:
            pinned = httpx.Request(
                request.method,
                request.url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": host},
            )
            try:
                return self._inner.handle_request(pinned)
            except httpx.ConnectError as error:
                failure = error
        raise failure

    def close(self) -> None:
        self._inner.close()
