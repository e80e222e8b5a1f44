"""What the customer agreed to and sent in, for whoever decides their request."""

from core.conversations import attachments, messages
from core.conversations.attachments import Attachment
from core.db.database import Reader
from core.records import Record
from core.shops.actions import Action


class Grounds(Record):
    offer: str | None = None
    """The words of the offer that they said yes to."""
    files: tuple[Attachment, ...] = ()


def of(db: Reader, action: Action) -> Grounds:
    if action.case_id is None:
        return Grounds()
    files = tuple(attachments.from_customer(db, action.case_id))
    if action.by_staff or action.follows or action.promise_id:
        return Grounds(files=files)
    said = [each for each in reversed(messages.of_case(db, action.case_id)) if each.at <= action.created_at]
    answered = next((each.tokens for each in said if each.role == "customer"), ())
    offers = [each for each in said if each.role == "agent" and each.tokens and each.state != "discarded"]
    offer = next((each for each in offers if not answered or each.tokens[0] in answered), None)
    return Grounds(offer=offer.prompt if offer else None, files=files)
