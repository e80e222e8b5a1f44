"""Reads the pages of a help site, by its sitemaps and its links, on one host and as its robots.txt allows."""

import gzip
import io
import re
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import httpx
from bs4 import BeautifulSoup
from lxml import etree
from protego import Protego

from core.errors import Refused

AGENT = "Throughline"
MAX_PAGES, MAX_SITEMAPS, MAX_REDIRECTS = 2000, 30, 5
MAX_PAGE, MAX_SITEMAP = 5 * 2**20, 50 * 2**20
TIMEOUT, LONGEST_DELAY = 20, 10
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "application/pdf": ".pdf", "text/markdown": ".md"}
_NO_HELP = re.compile(
    r"/(?:products?|product-(?:category|tag)|collections|cart|basket|checkouts?|(?:my-)?account|search|blogs?|tags?"
    r"|community|profiles|related|requests|tickets|login|sign_?in|log_?out|sign_?out|wp-[a-z]+|cdn(?:-cgi)?|feed)/"
    r"|\.(?!html?/|php/|aspx?/|pdf/|md/)[a-z0-9]{2,5}/$",
    re.I,
)
"""Matched after the part of the path that was asked for, with a slash at the end."""
_GONE = (401, 403, 404, 410)


@dataclass(frozen=True)
class Page:
    url: str
    state: Literal["read", "gone", "failed"]
    """Gone: the site no longer shows it there, or asks not to have it read. Failed: it may well still stand."""
    content: bytes = b""
    suffix: str = ".html"
    why: str = ""


@dataclass(frozen=True)
class _Reply:
    status: int
    headers: httpx.Headers
    content: bytes


class Crawler:
    def __init__(self, client: httpx.Client, address: str) -> None:
        """Raises `Refused` if the site cannot be read at all."""
        self._client, self._delay = client, 0.0
        self.start, self.cut_short = _address(address), False
        try:
            self._robots = self._read_robots()
            self._first = self._opening()
        except Refused as refusal:
            raise Refused(f"{address} cannot be read: {refusal} Nothing was changed.") from None

    def pages(self, known: Iterable[str] = ()) -> Iterator[Page]:
        """`known` are the addresses of earlier readings, which are asked for even if nothing links to them."""
        listed = [*self._links(self.start, self._first), *self._sitemaps()]
        folder = self._folder(listed)
        queue = deque(dict.fromkeys([self.start, *map(httpx.URL, known), *(u for u in listed if _within(u, folder))]))
        seen = set(queue)
        for _ in range(MAX_PAGES):
            if not queue:
                return
            page, links = self._visit(queue.popleft())
            yield page
            fresh = [url for url in dict.fromkeys(links) if url not in seen and _within(url, folder)]
            seen.update(fresh)
            queue.extend(fresh)
        self.cut_short = bool(queue)

    def _visit(self, url: httpx.URL) -> tuple[Page, list[httpx.URL]]:
        if not self._robots.can_fetch(str(url), AGENT) or url.netloc != self.start.netloc:
            return Page(str(url), "gone"), []
        try:
            reply = self._first if url == self.start else self._get(url, MAX_PAGE)
        except Refused as refusal:
            return Page(str(url), "failed", why=str(refusal)), []
        if reply.status in _GONE or "location" in reply.headers:
            return Page(str(url), "gone"), self._on_host(url, [reply.headers.get("location", "")])
        if reply.status != 200:
            return Page(str(url), "failed", why=f"HTTP {reply.status}."), []
        suffix = _SUFFIXES.get(reply.headers.get("content-type", "").partition(";")[0].strip().lower())
        state: Literal["read", "gone"] = "read" if suffix and not _is_unlisted(reply) else "gone"
        return Page(str(url), state, reply.content, suffix or ""), self._links(url, reply)

    def _opening(self) -> _Reply:
        for _ in range(MAX_REDIRECTS):
            if not self._robots.can_fetch(str(self.start), AGENT):
                raise Refused(f"Its robots.txt does not let {AGENT} read it.")
            reply = self._get(self.start, MAX_PAGE)
            if reply.status == 200:
                return reply
            if "location" not in reply.headers:
                raise Refused(f"HTTP {reply.status}.")
            self.start = self._redirected(self.start, reply)
        raise Refused("It redirects in a circle.")

    def _read_robots(self) -> Protego:
        """RFC 9309: without the file everything is allowed, and while the server fails nothing is."""
        url = self.start.join("/robots.txt")
        for _ in range(MAX_REDIRECTS):
            reply = self._get(url, MAX_PAGE)
            if "location" not in reply.headers:
                break
            url = self._redirected(url, reply)
        if reply.status >= 500 or reply.status == 429:
            raise Refused(f"HTTP {reply.status}.")
        robots = Protego.parse(reply.content.decode("utf-8-sig", "replace") if reply.status == 200 else "")
        self._delay = min(robots.crawl_delay(AGENT) or 0, LONGEST_DELAY)
        return robots

    def _redirected(self, url: httpx.URL, reply: _Reply) -> httpx.URL:
        target = url.join(reply.headers["location"])
        if target.netloc != url.netloc:
            raise Refused(f"It leads to another host, {target.netloc.decode()}. If that is the site, give its address.")
        return target

    def _sitemaps(self) -> Iterator[httpx.URL]:
        """A sitemap that cannot be read is passed over, as the links may do without it."""
        queue = deque(self._on_host(self.start, [*self._robots.sitemaps] or ["/sitemap.xml"]))
        for _ in range(MAX_SITEMAPS):
            if not queue:
                return
            try:
                url = queue.popleft()
                content = self._get(url, MAX_SITEMAP).content if self._robots.can_fetch(str(url), AGENT) else b""
                if content.startswith(b"\x1f\x8b"):
                    content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_SITEMAP)
                root = etree.fromstring(content.strip(), etree.XMLParser(resolve_entities=False))
            except (Refused, OSError, EOFError, etree.XMLSyntaxError):
                continue
            listed = [(each.text or "").strip() for each in root.iterfind("*/{*}loc")]
            if root.tag.endswith("sitemapindex"):
                queue.extend(url for url in self._on_host(url, listed, queries=True) if "product" not in url.path)
            else:
                yield from self._on_host(url, listed)

    def _folder(self, listed: list[httpx.URL]) -> str:
        """The address itself if there are pages under it, and otherwise the folder that it is in."""
        own = self.start.path.rstrip("/") + "/"
        under = self.start.path.endswith("/") or any(url.path.startswith(own) and url.path != own for url in listed)
        return own if under else self.start.path.rpartition("/")[0] + "/"

    def _links(self, url: httpx.URL, reply: _Reply) -> list[httpx.URL]:
        if "html" not in reply.headers.get("content-type", ""):
            return []
        anchors = BeautifulSoup(reply.content, "lxml").select("a[href]:not([rel~=nofollow])")
        return self._on_host(url, [str(anchor["href"]) for anchor in anchors])

    def _on_host(self, base: httpx.URL, addresses: Iterable[str], queries: bool = False) -> list[httpx.URL]:
        found = []
        for address in addresses:
            try:
                url = base.join(address.strip()).copy_with(fragment=None)
            except (httpx.InvalidURL, ValueError):
                continue
            if url.netloc == self.start.netloc and url.scheme in ("http", "https") and not url.userinfo:
                kept = queries or re.fullmatch(rb"page=\d+", url.query)
                found.append(url.copy_with(scheme=self.start.scheme, query=(url.query or None) if kept else None))
        return found

    def _get(self, url: httpx.URL, largest: int) -> _Reply:
        time.sleep(self._delay)
        content, deadline = bytearray(), time.monotonic() + TIMEOUT
        try:
            with self._client.stream("GET", url, headers={"User-Agent": AGENT}, timeout=TIMEOUT) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > largest:
                        raise Refused(f"Larger than {largest // 2**20} MB.")
                    if time.monotonic() > deadline:
                        raise Refused("It took too long.")
        except httpx.HTTPError as error:
            raise Refused(f"No answer ({str(error) or type(error).__name__}).") from None
        if not response.is_redirect:
            response.headers.pop("location", None)
        return _Reply(response.status_code, response.headers, bytes(content))


def _address(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        raise Refused(f"{address} is not a web address.") from None
    if not url.host or url.userinfo:
        raise Refused("Give the address of a public site, without a password.")
    return url.copy_with(path=url.path, fragment=None)


def _within(url: httpx.URL, folder: str) -> bool:
    """Shopify keeps a shop's policies apart from its other pages."""
    inside = url.path.startswith(folder) or (folder == "/pages/" and url.path.startswith("/policies/"))
    return inside and not _NO_HELP.search("/" + url.path.removeprefix(folder).strip("/") + "/")


def _is_unlisted(reply: _Reply) -> bool:
    tags = re.findall(rb"<meta\b[^<>]*\bname=.?robots[^<>]*>|<meta\b[^<>]*noindex[^<>]*robots", reply.content, re.I)
    return b"noindex" in b" ".join(tags).lower() or "noindex" in reply.headers.get("x-robots-tag", "").lower()
