"""One reply from the parts for several requests: answers first, then what a person gets, and the question last."""

from collections.abc import Sequence
from dataclasses import replace

from core.dialogue import handover
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.dialogue.state import Dialogue


def together(situation: Situation, flow: Flow, parts: Sequence[Draft]) -> Draft:
    """At most one of the parts asks a question, and at most one acts."""
    asking = next((part for part in parts if part.prompt), None)
    acted = next((part for part in parts if part.action), None)
    handed = _handed(situation, [part for part in parts if part.hand_over])
    told = [part for part in parts if not (part.hand_over or part.prompt or part.reason == "put_off")]
    if all(part.words for part in told):
        told.sort(key=lambda part: situation.text.find(part.words))
    texts = [situation.say("chat.got_file")] if situation.has_files else []
    texts += [part.text for part in (*told, handed) if part]
    texts += [part.text for part in parts if part.reason == "put_off"]
    dialogue = Dialogue()
    if asking and asking.prompt:
        between = "\n\n" if "\n" in asking.text else " "
        texts.append(f"{asking.text}{between}{asking.prompt.text}".strip())
        had_aside = any(part.passages or part.hand_over or part.reason == "article" for part in parts)
        prompt = asking.prompt
        dialogue = Dialogue(
            awaiting=prompt.awaiting, takes_text=prompt.takes_text, choices=prompt.choices, had_aside=had_aside
        )
    elif handed and _needs_an_address(situation, handed):
        texts.append(situation.say("identity.ask_contact"))
        dialogue = Dialogue(awaiting="email")
    is_busy = any(action.state == "proposed" or action.under_way for action in situation.context.actions)
    return replace(
        asking or parts[0],
        flow=acted.flow if acted else flow,
        reason=(handed or acted or asking or parts[0]).reason,
        text="\n\n".join(dict.fromkeys(filter(None, texts))),
        order=next((part.order for part in (acted, asking, *reversed(parts)) if part and part.order), None),
        passages=tuple(passage for part in parts for passage in part.passages),
        action=acted.action if acted else None,
        hand_over=handed is not None,
        suggestion=next((part.suggestion for part in parts if part.suggestion), None),
        promise=handed.promise if handed else None,
        closes=all(part.closes for part in parts) and situation.case is not None and not is_busy,
        memory=tuple(fact for part in parts for fact in part.memory),
        follow_up=any(part.follow_up for part in parts)
        or (situation.checkpoint.follow_up and situation.offer is not None),
        dialogue=dialogue,
    )


def _handed(situation: Situation, parts: Sequence[Draft]) -> Draft | None:
    """Each is named, and what happens next is said once."""
    if not parts:
        return None
    gravest = min(parts, key=lambda part: part.reason not in handover.STANDING)
    text = "\n\n".join(dict.fromkeys(filter(None, (part.text for part in parts))))
    return handover.announced(situation, replace(gravest, text=text))


def _needs_an_address(situation: Situation, handed: Draft) -> bool:
    """A visitor may be gone by the time a person answers."""
    is_visitor = situation.customer.email is None and situation.message.channel != "slack"
    return is_visitor and handed.promise is not None and handed.reason not in ("off_topic", "unproven")
