"""Which models to ask, how to reach them, and how much time and money they may take."""

import re
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, field_validator, model_validator

from core.records import CommaList, Record

Url = Annotated[str, Field(pattern=r"^https?://[^/\s]+\S*$")]
Seconds = Annotated[float, Field(gt=0, le=600)]


class Price(Record):
    """US dollars for a million tokens."""

    input: Decimal = Decimal(0)
    output: Decimal = Decimal(0)

    def of(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (self.input * input_tokens + self.output * output_tokens) / 1_000_000


class ModelSettings(Record):
    llm_models: CommaList = ()
    llm_critic_models: CommaList = ()
    """Those that judge what the others write. Without any, the same ones do."""
    llm_reasoning: Literal["none", "minimal", "low", "medium", "high"] | None = None
    llm_prices: dict[str, Price] = {}  # noqa: RUF012
    llm_daily_dollars: Annotated[Decimal, Field(ge=0, allow_inf_nan=False)] = Decimal(25)
    llm_daily_tokens: Annotated[int, Field(ge=0)] = 15_000_000
    llm_output_tokens: Annotated[int, Field(ge=16)] = 4096
    llm_chat_seconds: Seconds = 30
    llm_mail_seconds: Seconds = 120

    ollama_base_url: Url = "http://127.0.0.1:11434"
    openai_base_url: Url | None = None
    openai_api_key: SecretStr | None = None
    google_api_key: SecretStr | None = None
    gemini_api_key: SecretStr | None = None
    google_gemini_base_url: Url | None = None
    aws_region: str | None = None
    aws_default_region: str | None = None
    aws_profile: str | None = None
    aws_access_key_id: str | None = None
    aws_secret_access_key: SecretStr | None = None
    aws_session_token: SecretStr | None = None
    aws_endpoint_url_bedrock_runtime: Url | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.llm_models, *self.llm_critic_models)))

    @field_validator("llm_models", "llm_critic_models")
    @classmethod
    def _named_with_provider(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"(?:bedrock|google|ollama|openai|openai-responses):.+", name) for name in names):
            raise ValueError("each model is bedrock:ID, google:ID, ollama:ID, openai:ID or openai-responses:ID")
        return tuple(dict.fromkeys(names))

    @field_validator("llm_prices", mode="before")
    @classmethod
    def _prices(cls, value: str) -> dict[str, Price]:
        prices = {}
        for entry in filter(str.strip, value.split(",")):
            if not (found := re.fullmatch(r"\s*(\S+?)\s*=\s*\$?(\d*\.?\d+)\s*/\s*\$?(\d*\.?\d+)\s*", entry)):
                raise ValueError(
                    "each price is MODEL=INPUT/OUTPUT in dollars a million tokens, such as google:ID=0.3/2.5"
                )
            prices[found[1]] = Price(input=Decimal(found[2]), output=Decimal(found[3]))
        return prices

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        providers = {name.partition(":")[0].removesuffix("-responses") for name in self.names}
        if "bedrock" in providers and not (self.aws_region or self.aws_default_region):
            raise ValueError("AWS_REGION: a bedrock model needs it")
        if "google" in providers and not (self.google_api_key or self.gemini_api_key):
            raise ValueError("GOOGLE_API_KEY: a google model needs it")
        if "openai" in providers and not (self.openai_base_url or self.openai_api_key):
            raise ValueError("OPENAI_BASE_URL: an openai model needs it, or OPENAI_API_KEY for OpenAI itself")
        if providers and (stray := set(self.llm_prices).difference(self.names)):
            raise ValueError(f"LLM_PRICES: {min(stray)} is not in LLM_MODELS")
        return self
