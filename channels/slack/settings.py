"""Slack is on when SLACK_BOT_TOKEN is set."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from core.records import CommaList, Record


def _id(value: str) -> str:
    if not value[0].isupper() or " " in value:
        raise ValueError("must be an id, not a name. In Slack it is under More, Copy member ID, or in channel details")
    return value


def is_group(slack_id: str) -> bool:
    return slack_id.startswith("S")


Ids = Annotated[CommaList, AfterValidator(lambda values: tuple(map(_id, values)))]


class SlackSettings(Record):
    slack_bot_token: str | None = Field(None, repr=False)
    slack_signing_secret: str | None = Field(None, repr=False)
    slack_app_token: str | None = Field(None, repr=False)
    slack_api_url: Annotated[str, Field(pattern=r"^https?://[^/\s]+")] = "https://slack.com/api/"
    slack_team_channel: Annotated[str, AfterValidator(_id)] | None = None
    slack_approvers: Ids = ()
    slack_leads: Ids = ()
    slack_rate_factor: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    """Multiplies Slack's published rate limits, and shortens the waits that follow from them."""

    @property
    def leads(self) -> tuple[str, ...]:
        return self.slack_leads or self.slack_approvers

    @property
    def names_groups(self) -> bool:
        return any(map(is_group, (*self.slack_approvers, *self.slack_leads)))

    @model_validator(mode="after")
    def _can_hear_and_speak(self) -> Self:
        hears = self.slack_signing_secret or self.slack_app_token
        if self.slack_bot_token and not hears:
            raise ValueError("SLACK_BOT_TOKEN needs SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP).")
        if not self.slack_bot_token and (hears or self.slack_team_channel):
            raise ValueError("SLACK_BOT_TOKEN is not set, though other Slack settings are.")
        return self
