"""Answers from the shop's articles, and small talk."""

from datetime import timedelta

from core.agent import reports, subject
from core.agent.assess import Situation, is_substantial
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.nlu.plan import Request
from core.nlu.procedures import Procedure

NEWS_FOR = timedelta(days=14)
CONFIDENT, DOUBT_COSTS = 0.5, 0.2
"""The less a message looks like a question for a shop, the better its article must fit: from 0.5 up to 0.7.
So a close match still answers in a shop that sells what the planner never heard of."""
ON_TOPIC = 0.75
"""The belief in a question whose topic the agent supplied, since that word alone raises the score."""


def from_articles(situation: Situation, request: Request) -> Draft | None:
    """None unless search is confident: a person answers better than a guess."""
    found = situation.library.search(situation.db, request.text, request.vector)
    guesses = dict(request.rivals) | {request.procedure.name: request.confidence}
    belief = max(guesses.get("question", 0), request.confidence if is_substantial(request) else 0)
    if not found.confident or found.passages[0].score < CONFIDENT + DOUBT_COSTS * (1 - belief):
        return None
    procedure = request.procedure if request.procedure.does == "answer" else situation.procedures["question"]
    passage = found.passages[0]
    text = f"{passage.text}\n\n{situation.say('chat.source', title=passage.title, url=passage.url)}"
    talk = Talk(order_number=situation.talk.order_number)
    return Draft(procedure, "answered", "article", text, passages=(passage,), talk=talk)


def on_topic(situation: Situation, request: Request, topic: str) -> Draft | None:
    """ "How long will it take?" finds its article only together with what is being talked about."""
    text = f"{topic.replace('_', ' ')}: {request.text}"
    vector = situation.library.embedder.embed([text])[0]
    return from_articles(situation, Request(situation.procedures["question"], True, ON_TOPIC, text, vector))


def own_words(situation: Situation, procedure: Procedure) -> str:
    """What a procedure says for itself: the shop's words if it has them, else its template."""
    if procedure.reply:
        return (
            procedure.reply.get(situation.language) or procedure.reply.get("en") or next(iter(procedure.reply.values()))
        )
    return situation.say(procedure.template) if procedure.template else ""


def small_talk(situation: Situation, procedure: Procedure) -> Draft:
    text, talk = own_words(situation, procedure), situation.talk
    if procedure.name == "thanks":
        busy = any(action.state == "proposed" or action.under_way for action in situation.context.actions)
        return Draft(procedure, "answered", "thanks", text, closes=not busy and situation.case is not None)
    if procedure.name == "greeting" and (order := subject.remembered(situation)):
        latest = next((action for action in situation.context.actions if action.order_number == order.number), None)
        if latest and situation.at - latest.created_at < NEWS_FOR:
            news = reports.news(situation, order)
            return Draft(procedure, "answered", "greeting", f"{news} {text}", order, talk=talk, memory=(news,))
    return Draft(procedure, "answered", "small_talk" if procedure.intent == "chat" else "procedure", text, talk=talk)
