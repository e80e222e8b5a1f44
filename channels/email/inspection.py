"""What intake would do with a mail, as far as that can be told without the database."""

from channels.email import forwards, mime, opening
from channels.email.opening import Opened
from channels.email.settings import MailSettings


def verdict(opened: Opened, settings: MailSettings) -> str:
    mail, author = opened.mail, opened.author
    if not mail.robot and author.via != "form" and settings.is_inside(author.address):
        with mime.careful():
            forward = forwards.inside(opened)
        if opening.is_by_hand(mail) and opening.is_outgoing(mail, settings):
            return "no reply, because it is a colleague's word to a customer, whose case it joins"
        if forward and not settings.is_inside(forward.address):
            return f"no reply, because it is a colleague's forward, which opens a case for {forward.address}"
    if why := opening.spam(opened, settings):
        return f"for the spam list unless its sender has an order, because {why}"
    if objection := opening.objection(opened, settings):
        return f"no reply, because {objection}"
    if opened.is_from_marketplace:
        return "no reply, because a marketplace's mail goes to a person"
    return "written by a person" + (", in a contact form" if author.via == "form" else "")
