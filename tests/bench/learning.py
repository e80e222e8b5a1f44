"""The learning curve: half of a real shop's articles are missing, and the agent learns them from its staff.

Half of each topic's questions come in over five days, and the other half are only ever replayed. Customers who are
asked to say more repeat themselves. Of those who get a wrong article, half ask for a person (none with `--silent`).
Staff answer what is escalated in one of four wordings, and a lead publishes every draft that has an answer, unedited.
It runs twice, so that every article is missing once.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from bot import logs, service
from core.agent import replay
from core.conversations import desk
from core.knowledge import articles, documents
from core.learning import drafts, gaps, judge
from tests.support import builders
from tests.support.processes import ROOT
from tests.support.tickets import LEAD

DATA = ROOT.parent / "shared/data/search/sofmattress"
DAYS = 5
COMPLAIN = 0 if "--silent" in sys.argv else 0.5
# The set's articles have only a heading, so that is all that staff can pass on.
WORDINGS = (
    "Hi, thanks for asking. The details are on our {} page.",
    "Hello! See the section “{}” on the website. Hope that helps.",
    "Good question: this comes under {}.\n\nBest,\nOdile",
    "{} is explained in the brochure. Let me know if anything is unclear.",
)


class Shop:
    def __init__(self, db, agent, everything):
        self.db, self.agent, self.everything = db, agent, everything
        self.topics = {article: article for article in everything}

    def publish(self, ids):
        for article in ids:
            articles.publish(self.db, self.agent.library.embedder, self.everything[article], "import")

    def day(self, cases, chance):
        db, library = self.db, self.agent.library
        for case in cases:
            email = f"{chance.random()}@example.org"
            turn = self.agent.respond(db, builders.incoming(case["text"], email)).turn
            if turn.reason == "needs_request":
                turn = self.agent.respond(db, builders.incoming(case["text"], email)).turn
            if turn.sources and self.topics[turn.sources[0]] not in case["expect"] and chance.random() < COMPLAIN:
                turn = self.agent.respond(db, builders.incoming("Can I talk to a person, please?", email)).turn
            if turn.outcome == "escalated":
                title = self.everything[case["expect"][0]].title if case["expect"] else None
                text = chance.choice(WORDINGS).format(title) if title else "Let me look into that for you."
                db.transact(lambda tx, turn=turn, text=text: desk.reply(tx, turn.case_id, LEAD, text))
        judge.catch_up(db)
        gaps.find(db, library)
        for draft in drafts.ranked(db, 100):
            if draft.ready:
                article = drafts.publish(db, library.embedder, draft.id, LEAD).article
                self.topics.setdefault(article, self.topic_of(draft.answer))

    def topic_of(self, answer):
        named = [(answer.find(a.title), -len(a.title), a.id) for a in self.everything.values() if a.title in answer]
        return min(named)[2] if named else None

    def score(self, cases):
        """Of the questions that have an answer, the share answered from the right article; of all, from a wrong one."""
        right = wrong = 0
        for case in cases:
            script = replay.Script.model_validate({"id": 1, "from": "new@example.org", "messages": [case["text"]]})
            turn = replay.play(self.db, self.agent, script)[0].turn
            if turn.outcome == "answered" and turn.sources:
                hit = self.topics[turn.sources[0]] in case["expect"]
                right, wrong = right + hit, wrong + (not hit)
        answerable = sum(bool(case["expect"]) for case in cases)
        return {"resolved": round(100 * right / answerable, 1), "wrong": round(100 * wrong / len(cases), 1)}


def curve(db, agent, half):
    everything = {draft.id: draft for draft in map(documents.read, sorted((DATA / "kb").glob("*.md")))}
    cases = [json.loads(line) for line in (DATA / "cases.jsonl").read_text().splitlines()]
    chance = random.Random(half)
    chance.shuffle(cases)
    cases.sort(key=lambda case: case["expect"])
    stream, held_out, kept = cases[::2], cases[1::2], list(everything)[half::2]
    chance.shuffle(stream)
    shop = Shop(db, agent, everything)
    shop.publish(everything)
    full = shop.score(held_out)
    db.transact(lambda tx: [articles.unpublish(tx, article, "bench") for article in everything if article not in kept])
    points = [shop.score(held_out)]
    for day in range(DAYS):
        shop.day(stream[day::DAYS], chance)
        if day in (1, DAYS - 1):
            points.append(shop.score(held_out))
    before, after = points[0], points[-1]
    return {
        "bench": "learning",
        "articles_kept": f"{len(kept)} of {len(everything)}",
        "resolved_by_day": {day: point["resolved"] for day, point in zip((0, 2, DAYS), points, strict=True)},
        "resolved_with_all_articles": full["resolved"],
        "recovered": round(100 * (after["resolved"] - before["resolved"]) / (full["resolved"] - before["resolved"])),
        "wrong": {"before": before["wrong"], "after": after["wrong"], "with_all_articles": full["wrong"]},
        "published": dict(db.tuples("SELECT kind, count(*) FROM drafts WHERE state = 'published' GROUP BY kind")),
    }


def main():
    if not DATA.is_dir():
        print(json.dumps({"bench": "learning", "skipped": "it needs ../shared"}))
        return
    logs.configure("error")
    runs = []
    for half in (0, 1):
        with tempfile.TemporaryDirectory() as home:
            Path(home).chmod(0o755)  # under root, the local database runs as another user
            with service.opened({"THROUGHLINE_HOME": home}) as installation:
                runs.append(curve(installation.db, installation.agent, half))
        print(json.dumps(runs[-1]), flush=True)
    gained = sum(run["resolved_by_day"][DAYS] - run["resolved_by_day"][0] for run in runs)
    possible = sum(run["resolved_with_all_articles"] - run["resolved_by_day"][0] for run in runs)
    print(json.dumps({"bench": "learning", "recovered_in_both": round(100 * gained / possible), "target": 70}))


if __name__ == "__main__":
    main()
