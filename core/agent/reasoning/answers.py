"""The semantic cache: answers that were written with nothing of any customer's in view.

An embedding puts "with a receipt" right beside "without a receipt", so nearness alone is never a match. Two questions
must also have the same meaningful words in the same order, apart from synonyms, endings and ways of asking. An answer
thus reaches only those who said all that its first asker did, which leaves nothing to gain by planting one.
"""

from datetime import timedelta
from hashlib import sha256

from core.agent.assess import Situation
from core.agent.guard import reading
from core.db.database import Tx, as_json
from core.knowledge import keywords
from core.knowledge.embeddings import literal
from core.knowledge.search import Passage
from core.records import Record, now
from core.text import words

NEAR = 0.75
"""The cosine that two questions need."""
LIFETIME = timedelta(days=7)
DECISIVE = {"with", "from", "or", "than", "who"}
"""Search passes over these, but they can turn a question round."""


class Kept(Record):
    text: str
    passages: tuple[Passage, ...]
    model: str | None


def digest(situation: Situation, revision: str) -> str:
    spoken = words.split(reading.plain(situation.plan.text).replace("cannot", "can not"))
    kept = (reading.term(word) for word in spoken if word in DECISIVE or word not in keywords.FILLERS)
    gist = [term for term in kept if term not in reading.vocabulary("asking")]
    signs = [sign for sign in situation.plan.text if sign in "$€£¥₹%<>"]
    shop = situation.context.policy.shop_name
    return sha256(
        repr((situation.language, situation.library.embedder.name, revision, shop, gist, signs)).encode()
    ).hexdigest()


def find(situation: Situation, key: str) -> Kept | None:
    sql = "SELECT answer FROM model_answers WHERE digest = %s AND at > %s AND (embedding <=> %s::vector) <= %s"
    answer = situation.db.value(sql, [key, now() - LIFETIME, literal(situation.plan.vector), 1 - NEAR])
    return Kept.model_validate(answer) if answer else None


def keep(tx: Tx, situation: Situation, key: str, answer: Kept) -> None:
    tx.run(
        """INSERT INTO model_answers (digest, customer_id, embedding, answer, at) VALUES (%s, %s, %s::vector, %s, %s)
        ON CONFLICT (digest) DO NOTHING""",
        [key, situation.customer.id, literal(situation.plan.vector), as_json(answer), now()],
    )


def forget_old(tx: Tx) -> None:
    tx.run("DELETE FROM model_answers WHERE at < %s", [now() - LIFETIME])
