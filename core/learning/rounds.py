"""What learning does regularly. Every worker asks for each round, and one of them gets it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import partial

import structlog

from core import audit_check, letters, team
from core.db import jobs, key_values
from core.db.database import Database, Tx
from core.knowledge.search import Library
from core.learning import digest_mail, digests, gaps, judge, opinions, reviews, tallies
from core.learning.asking import Ask
from core.learning.digests import Digest
from core.letters import Letter
from core.records import now

DIGEST_RETRY = timedelta(minutes=5)
"""Another worker makes the digest if the one that began has not finished by then."""
log = structlog.get_logger()


@dataclass(frozen=True)
class Rounds:
    db: Database
    library: Library
    ask: Ask | None
    sample: float
    reviews_a_day: int
    digest_at: time
    digest_to: tuple[str, ...]
    url: str

    def score(self) -> None:
        judge.catch_up(self.db)
        if self.ask and self.sample:
            opinions.gather(self.db, self.ask, self.sample)

    def count(self) -> None:
        tallies.roll_up(self.db)
        reviews.draw_daily(self.db, self.reviews_a_day)

    def find_gaps(self) -> None:
        gaps.find(self.db, self.library, self.ask)

    def digest(self) -> None:
        """Send the digest if one is due. After downtime that is at once, and it covers every day that was missed."""
        if day := digests.due(self.db, self.digest_at):
            at_most_every(self.db, "digest", DIGEST_RETRY, partial(self.send_digest, day))

    def prepare_digest(self, day: date) -> Digest:
        try:
            judge.catch_up(self.db)
            self.find_gaps()
        except Exception:  # the figures and the overdue work still have to go out
            log.exception("digest.gaps_failed")
        self.count()
        return digests.compose(self.db, day, audit_check.checkpoint(self.db))

    def send_digest(self, day: date) -> None:
        digest = self.prepare_digest(day)
        letter = self.letter(digest)

        def commit(tx: Tx) -> None:
            if digests.add(tx, digest):
                jobs.add(tx, team.DIGEST_READY, {"id": digest.id})
                for address in self.digest_to:
                    letters.send(tx, letter.but(to=address))

        self.db.transact(commit, repeatable=True)

    def letter(self, digest: Digest) -> Letter:
        return digest_mail.letter(digest, digests.drafts_of(self.db, digest), self.url)


def at_most_every(db: Database, name: str, period: timedelta, work: Callable[[], object]) -> None:
    """Do the work unless any process has begun it within the period. This only saves effort: rounds may overlap."""

    def claim(tx: Tx) -> bool:
        last = key_values.get(tx, f"round:{name}")
        if last and timedelta() <= now() - datetime.fromisoformat(last) < period:
            return False
        key_values.put(tx, f"round:{name}", now())
        return True

    if db.transact(claim):
        work()
