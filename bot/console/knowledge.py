"""Articles and their versions, notices, trying a question, and corrections."""

import re
from datetime import timedelta
from difflib import unified_diff
from functools import partial
from urllib.parse import quote

from starlette.responses import Response

from bot.console import lists
from bot.console.context import Missing, PageContext, Pages, found
from core.agent import replay
from core.conversations import corrections
from core.db.database import Tx
from core.errors import Refused
from core.knowledge import articles, notices
from core.knowledge.articles import Article, Draft, Prepared
from core.records import now

pages = Pages()
ARTICLE = "/knowledge/articles/{article}"
VERSION = f"{ARTICLE}/versions/{{version}}"


@pages.get("/knowledge")
def shelf(visit: PageContext) -> Response:
    text = visit.query.get("q", "").strip()
    sheet = visit.sheet(
        lambda limit, offset: articles.page(visit.db, staff=True, containing=text, limit=limit, offset=offset)
    )
    return visit.show("knowledge", sheet=sheet, text=text)


@pages.get("/knowledge/try")
def try_question(visit: PageContext) -> Response:
    """A visitor's turn through the real agent, and the next one if an option is picked. Both are rolled back."""
    text, pick = (visit.query.get(name, "").strip()[:1000] for name in ("q", "pick"))
    script = replay.Script.model_validate({"id": "try", "messages": [text, pick] if pick else [text]})
    results = replay.play(visit.db, visit.service.agent, script) if text else []
    unanswered = results and not results[-1].turn.sources
    nearest = visit.service.library.search(visit.db, text).passages if unanswered else ()
    return visit.show("knowledge_try", text=text, pick=pick, results=results, nearest=nearest)


@pages.get("/knowledge/new", role="lead")
def blank(visit: PageContext) -> Response:
    return visit.show("article_edit", article=None, draft=Draft(id="", title="", body=""), action="/knowledge/new")


@pages.post("/knowledge/new", role="lead")
def create(visit: PageContext) -> Response:
    title = " ".join(visit.text("title").split())
    alike = articles.page(visit.db, staff=True, containing=title, limit=200)
    taken = next((each.id for each in alike if each.title.lower() == title.lower()), None)
    return _publish(visit, taken or articles.free_id(visit.db, title), after=0)


@pages.get(f"{ARTICLE}/edit", role="lead")
def edit(visit: PageContext) -> Response:
    article = _article(visit)
    return visit.show("article_edit", article=article, draft=article, action=_path(article.id))


@pages.post(ARTICLE, role="lead")
def save(visit: PageContext) -> Response:
    return _publish(visit, _article(visit).id, after=visit.whole_number("version", "The version", 1, 10**9))


@pages.get(ARTICLE)
@pages.get(VERSION)
def read(visit: PageContext) -> Response:
    article = _article(visit)
    earlier = articles.get(visit.db, article.id, article.version - 1, staff=True) if article.version > 1 else None
    changes = unified_diff(_lines(earlier), _lines(article), n=1, lineterm="") if earlier else ()
    return visit.show(
        "article",
        article=article,
        path=_path(article.id),
        versions=lists.article_versions(visit.db, article.id),
        changes=[line for line in list(changes)[2:] if not line.startswith("@@")],
    )


@pages.post(f"{VERSION}/restore", role="lead")
def roll_back(visit: PageContext) -> Response:
    old = _article(visit)
    new = articles.roll_back(visit.db, visit.service.embedder, old.id, old.version, visit.person.id)
    return visit.done(f"Version {old.version} is published again, as version {new.version}.", _path(old.id))


@pages.post(f"{ARTICLE}/unpublish", role="lead")
def unpublish(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: articles.unpublish(tx, visit.ids["article"], visit.person.id))
    return visit.done("The assistant no longer answers from this article.")


@pages.get(f"{VERSION}/answered")
def answered(visit: PageContext) -> Response:
    article = _article(visit)
    sheet = visit.sheet(partial(corrections.answered, visit.db, article.id, article.version))
    customers = lists.customers(visit.db, [one.customer_id for one in sheet.rows])
    return visit.show("article_answered", article=article, path=_path(article.id), sheet=sheet, customers=customers)


@pages.post(f"{VERSION}/correct", role="lead")
def correct(visit: PageContext) -> Response:
    article, text = _article(visit), visit.text("text")
    correction = corrections.Correction(article=article.id, version=article.version, text=text, by=visit.person)
    visit.db.transact(lambda tx: corrections.request(tx, correction))
    return visit.done("The correction is on its way.")


@pages.get("/knowledge/notices")
def standing_notices(visit: PageContext) -> Response:
    return visit.show("notices", notices=notices.standing(visit.db))


@pages.post("/knowledge/notices", role="lead")
def post_notice(visit: PageContext) -> Response:
    until = now() + timedelta(days=visit.whole_number("days", "The number of days", 1, 365))
    questions = visit.text("questions").splitlines()
    visit.db.transact(lambda tx: notices.post(tx, visit.text("text"), until, visit.person.id, questions))
    return visit.done("Posted. The assistant uses it from the next message.")


@pages.post("/knowledge/notices/{notice:uuid}/end", role="lead")
def end_notice(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: notices.end(tx, visit.ids["notice"], visit.person.id))
    return visit.done("The notice has ended.")


def _typed(visit: PageContext, id: str) -> Draft:
    return Draft(
        id=id,
        title=visit.text("title"),
        body=visit.form.get("body", ""),
        questions=tuple(visit.text("questions").splitlines()),
        staff_only="staff_only" in visit.form,
        url=visit.text("url"),
    )


def _publish(visit: PageContext, id: str, after: int) -> Response:
    """`after` is the version that the author saw, so that nobody overwrites an edit unawares."""
    prepared = Prepared.of(visit.service.embedder, _typed(visit, id))

    def store(tx: Tx) -> Article:
        latest = articles.get(tx, id, staff=True)
        if latest and latest.version != after and latest.draft != prepared.draft:
            raise Refused(
                f"{latest.author} published version {latest.version} while you wrote. Publish again to replace it."
                if after
                else "An article with this title exists. Edit that one, or choose another title."
            )
        return articles.store(tx, prepared, visit.person.id)

    return visit.done(f"Version {visit.db.transact(store).version} is published.", _path(id))


def _article(visit: PageContext) -> Article:
    version = visit.ids.get("version")
    if version is not None and not re.fullmatch(r"[1-9][0-9]{0,8}", version):
        raise Missing
    return found(articles.get(visit.db, visit.ids["article"], version and int(version), staff=True))


def _path(id: str) -> str:
    return f"/knowledge/articles/{quote(id, safe='')}"


def _lines(article: Article) -> list[str]:
    return [line for line in (article.title, *article.body.splitlines(), *article.questions) if line.strip()]
