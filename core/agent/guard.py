"""Step 5: nothing is sent that the data does not bear out."""

from core.agent.assess import Situation
from core.agent.draft import Draft


def check(situation: Situation, draft: Draft) -> tuple[str, ...]:
    """What is wrong with a draft. Empty if it may be sent."""
    if draft.order and draft.order.email.lower() not in situation.context.addresses:
        return ("someone else's order",)
    return ()
