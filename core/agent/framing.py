"""What is added to a reply whoever wrote it: who is speaking, an apology, and the shop's notices."""

from dataclasses import replace

from core import wording
from core.dialogue.draft import Draft
from core.dialogue.situation import Situation
from core.knowledge.embeddings import Vector


def with_notices(situation: Situation, draft: Draft, vector: Vector) -> Draft:
    informs = draft.outcome == "answered" and draft.reason in ("order_facts", "article")
    if not (informs and situation.context.has_notices):
        return draft
    if draft.order and not draft.passages and draft.order.status in ("delivered", "cancelled"):
        return draft
    notices = situation.library.notices(situation.db, situation.text, vector)
    notices = tuple(notice for notice in notices if notice.text not in draft.text)
    words = [situation.say("chat.notice", text=notice.text) for notice in notices]
    return replace(draft, text="\n\n".join([draft.text, *words]), passages=draft.passages + notices)


def introduced(situation: Situation, draft: Draft) -> Draft:
    """The first reply of a conversation says who is speaking. An angry customer also gets an apology."""
    if not draft.text:
        return draft
    policy, case, opening = situation.policy, situation.case, []
    if not any(said.role == "agent" and case and said.case_id == case.id for said in situation.context.window):
        name = situation.customer.name or (situation.message.author if situation.message.proven else None)
        first_name = wording.first_name(name) if policy.tone == "warm" else None
        opening.append(situation.say("chat.hello", name=first_name, shop=policy.shop_name))
    has_apology = draft.hand_over or draft.reason == "promised" or (draft.offer and draft.offer.cause != "other")
    if situation.reading.angry and policy.tone == "warm" and not has_apology:
        opening.append(situation.say("chat.sorry"))
    return replace(draft, text=f"{' '.join(opening)}\n\n{draft.text}") if opening else draft
