"""A press of a button and the sending of a form, by a member of staff who has just been checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from channels.slack.api import Declined, Json, Unavailable
from channels.slack.workspace import Workspace
from core.db import key_values
from core.db.database import Tx
from core.errors import Refused
from core.team import Person

T = TypeVar("T")


@dataclass(frozen=True)
class Press:
    workspace: Workspace
    person: Person
    subject: str
    """The id of the record that it is about."""

    def do(self, operation: Callable[..., T], *arguments: Any, **options: Any) -> T:
        """Run one of the core's operations on the subject, in this person's name."""
        return self.workspace.db.transact(lambda tx: operation(tx, self.subject, self.person, *arguments, **options))


@dataclass(frozen=True)
class Click(Press):
    trigger_id: str
    in_window: bool
    seen: str = ""
    """What the button's card showed, where a later change matters."""

    def open(self, view: Json) -> None:
        """Slack allows three seconds from the click."""
        try:
            self.workspace.api.ask(
                "views.push" if self.in_window else "views.open", trigger_id=self.trigger_id, view=view
            )
        except (Declined, Unavailable) as error:
            raise Refused(f"Slack did not open the form ({error}). Try again.") from error


@dataclass(frozen=True)
class Submission(Press):
    values: Mapping[str, str]
    carried: Json

    def __getitem__(self, field: str) -> str:
        return self.values.get(field, "")

    def do_once(self, operation: Callable[..., object], *arguments: Any) -> None:
        """After a late acknowledgement Slack leaves the form open, and it is sent again."""

        def unless_done(tx: Tx, subject: str, person: Person) -> None:
            if key_values.once(tx, f"slack.form:{self.carried['nonce']}"):
                operation(tx, subject, person, *arguments)

        self.do(unless_done)


Buttons = dict[str, Callable[[Click], object]]
Forms = dict[str, Callable[[Submission], Json | None]]
"""A form's handler may return the view to show next."""
