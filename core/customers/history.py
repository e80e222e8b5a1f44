"""One customer's own messages, searchable by meaning."""

from core.customers.messages import Message
from core.db.database import Tx
from core.knowledge.embeddings import Vector, literal

REMEMBER = "message.remember"
"""The job that embeds a staff reply and records the promises in it."""


def remember(tx: Tx, message: Message, vector: Vector) -> None:
    tx.run(
        """INSERT INTO memories (message_id, customer_id, embedding) VALUES (%s, %s, %s::vector)
        ON CONFLICT (message_id) DO NOTHING""",
        [message.id, message.customer_id, literal(vector)],
    )
