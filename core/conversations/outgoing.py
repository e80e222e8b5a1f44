"""Where a message from the team goes, whose name it bears, and what it can carry."""

from collections.abc import Collection, Sequence
from uuid import UUID

from core import identities
from core.conversations import inbox, messages
from core.conversations.attachments import Upload
from core.conversations.messages import Message
from core.db.database import Reader
from core.errors import Refused
from core.team import Person

MOST_FILES, MOST_FILE_BYTES = 5, 10_000_000


def addressed(
    db: Reader,
    customer_id: UUID,
    case_id: UUID | None,
    text: str = "",
    *,
    copy: Collection[str] = (),
    subject: str | None = None,
) -> Message | None:
    """A message that goes the way the customer last wrote, or failing that to their address. It is not yet stored."""
    last = messages.last_word(db, customer_id, case_id)
    if last is None and case_id:  # the team's own mail may be all that the case has
        last = next((said for said in messages.of_case(db, case_id) if said.role == "staff"), None)
    if last and not subject:
        message = messages.answer(last, text, case_id)
        cc = [each for each in last.route.get("copied", ()) if each in copy]
        return message.but(route=message.route | {"cc": cc}) if cc else message
    customer = identities.get(db, customer_id)
    if customer is None or customer.email is None:
        return None
    mail = messages.first_mail(customer_id, identities.email_handle(customer.email), text, case_id)
    return mail.but(subject=subject and inbox.storable(subject[:200]), route={"thread": str(mail.id)})


def signed(message: Message, person: Person) -> Message:
    route = {name: value for name, value in message.route.items() if name != "unsigned"}
    return message.but(
        role="staff", author=person.name, route=route if person.public_name else route | {"unsigned": True}
    )


def check_files(message: Message, uploads: Sequence[Upload]) -> None:
    if uploads and message.channel not in ("email", "chat"):
        raise Refused("Files can be sent by mail and in the chat only. Send a link instead.")
    if len(uploads) > MOST_FILES or sum(len(upload.content) for upload in uploads) > MOST_FILE_BYTES:
        raise Refused(f"A reply has at most {MOST_FILES} files, of {MOST_FILE_BYTES // 10**6} MB in all.")
