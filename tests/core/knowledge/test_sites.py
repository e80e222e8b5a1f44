from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from core.errors import Refused
from core.knowledge import articles, crawler, sites


def page(title, text, head=""):
    return f"<html><head>{head}</head><body><nav><a href='/help/'>Help</a></nav><h1>{title}</h1><p>{text}</p></body>"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        found = self.server.every or self.server.pages.get(self.path, 404)
        status, location, body = (found, "", "") if isinstance(found, int) else (200, "", found)
        if body.startswith("-> "):
            status, location = 301, body[3:]
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if "<html" in body else "text/plain")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def serve():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.url, server.asked, server.every, server.pages = f"http://127.0.0.1:{server.server_port}", [], None, {}
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


other = pytest.fixture(serve, name="other")


@pytest.fixture
def site(other):
    for server in serve():
        links = ["returns.html#top", "old", "staff", "away", "draft", "products/hat", "/about", f"{other.url}/help/x"]
        listed = "".join(f"<url><loc>{url}/help/unlinked/</loc></url>" for url in (server.url, other.url))
        server.pages = {
            "/robots.txt": f"User-agent: *\nDisallow: /help/staff\nSitemap: {server.url}/map.xml",
            "/map.xml": f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{listed}</urlset>',
            "/help": "-> /help/",
            "/help/": page("Help", " ".join(f"<a href='{link}'>More</a>" for link in links)),
            "/help/returns.html": page("Returns", "You have 21 days."),
            "/help/old": "-> /help/sizes",
            "/help/sizes": page("Sizes", "Hats run small."),
            "/help/unlinked/": page("Gifts", "We wrap for free."),
            "/help/away": f"-> {other.url}/help/y",
            "/help/draft": page("Sale", "It starts in May.", "<meta name=robots content=noindex>"),
            "/help/staff": page("Codes", "The code is OWL."),
            "/help/products/hat": page("Hat", "A fine hat."),
            "/about": page("About", "We are two."),
        }
        yield server


@pytest.fixture
def read(db, embedder, site):
    return lambda: sites.import_site(db, embedder, f"{site.url}/help")


def public(db):
    return {article.id: article.body for article in articles.page(db)}


def test_a_site_is_read_by_links_and_sitemap_within_its_host_folder_and_robots_rules(db, site, other, read):
    assert not read().unread
    assert public(db) == {"returns": "You have 21 days.", "sizes": "Hats run small.", "unlinked": "We wrap for free."}
    assert articles.get(db, "sizes").url == f"{site.url}/help/sizes"
    assert not other.asked and "/help/staff" not in site.asked


def test_a_page_that_is_gone_is_unpublished_and_one_that_fails_is_named_and_kept(db, site, read):
    read()
    returns = site.pages.pop("/help/returns.html")
    site.pages |= {"/help/sizes": 500, "/help/unlinked/": page("Gifts", "Wrapping costs $2.")}
    result = read()
    assert result.unread == {f"{site.url}/help/sizes": "HTTP 500."} and result.unpublished == 1
    assert public(db) == {"sizes": "Hats run small.", "unlinked": "Wrapping costs $2."}
    site.pages["/help/returns.html"] = returns
    read()
    assert "returns" in public(db)


@pytest.mark.parametrize("every", [503, 404, page("Closed", "We are back on Monday.")])
def test_a_site_that_is_down_changes_nothing(db, site, read, every):
    read()
    before, site.every = public(db), every
    with pytest.raises(Refused, match="Nothing was changed"):
        read()
    assert public(db) == before


def test_limits_are_named(site, read, monkeypatch):
    monkeypatch.setattr(crawler, "MAX_PAGES", 9)
    site.pages["/help/returns.html"] = page("Returns", "x" * crawler.MAX_PAGE)
    site.pages["/help/unlinked/"] += "".join(f"<nav><a href='{n}'>More</a></nav>" for n in range(20))
    assert sorted(why[:16] for why in read().unread.values()) == ["Larger than 5 MB", "Only its first 9"]


def test_the_command_has_a_site_read_again_daily_unless_told_not_to(db, site, service, throughline):
    assert "3 published" in throughline("import", "kb", f"{site.url}/help").stderr
    site.pages["/help/sizes"] = page("Sizes", "Hats run large.")
    chore = next(chore for chore in service.chores if chore.name == "help sites")
    chore.run()
    assert public(db)["sizes"] == "Hats run small."
    db.transact(lambda tx: tx.run("DELETE FROM marks WHERE name = %s", [f"{sites.FOLLOWED}:{site.url}/help"]))
    chore.run()
    assert public(db)["sizes"] == "Hats run large."
    throughline("import", "kb", "--once", f"{site.url}/help")
    assert sites.followed(db) == []
