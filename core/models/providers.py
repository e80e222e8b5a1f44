"""Bedrock, Gemini and OpenAI's protocols, through pydantic-ai. Slow to import, so only `Models` does."""

import asyncio
import threading
from typing import Any, cast
from urllib.parse import urlsplit

from pydantic import SecretStr
from pydantic_ai import direct
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError
from pydantic_ai.messages import ModelRequest, ModelResponse, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings as RequestSettings

from core.models.exchange import PAUSE, Answer, Failure, Prompt
from core.models.settings import ModelSettings


class Client:
    """One model. Its library makes a single attempt, since `Models` knows how much time is left for another."""

    def __init__(self, name: str, settings: ModelSettings) -> None:
        provider, _, model_id = name.partition(":")
        provider = "openai-responses" if provider == "openai" and _is_openai_itself(settings) else provider
        makers = {"bedrock": _bedrock, "google": _google, "openai": _chat_completions, "openai-responses": _responses}
        self.model = makers[provider](model_id, settings)
        effort = settings.llm_reasoning
        chosen: dict[str, Any] = {
            "max_tokens": settings.llm_output_tokens,  # without a limit, Bedrock is asked for a stream
            "thinking": effort not in (None, "none") and effort,  # False is the least that the model allows
            "cache": {"messages": False},
        }
        if provider == "openai-responses":
            chosen["openai_store"] = False  # or OpenAI keeps what customers wrote
        elif provider == "openai" and effort:  # the library passes `thinking` on only for models that it knows
            chosen["openai_reasoning_effort"] = effort
            del chosen["thinking"]
        self._settings = cast(RequestSettings, chosen)

    def ask(self, prompt: Prompt, seconds: float) -> Answer:
        in_json_mode = prompt.wants_json and self.model.profile.get("supports_json_object_output", False)
        request = direct.model_request(
            self.model,
            [ModelRequest([UserPromptPart(prompt.text)], instructions=prompt.instructions)],
            model_settings=self._settings,
            model_request_parameters=ModelRequestParameters(
                output_mode="prompted" if in_json_mode else "text", prompted_output_template=False
            ),
            instrument=False,
        )
        pending = asyncio.run_coroutine_threadsafe(request, _loop())
        try:
            return _answer(pending.result(seconds))
        except TimeoutError:
            pending.cancel()
            raise
        except ModelHTTPError as error:
            raise Failure.of_status(error.status_code, error.body or "", error.retry_after) from None
        except ModelConnectionError as error:
            raise Failure("no connection", error, retry_in=PAUSE) from None
        except Exception as error:  # three client libraries, each with its own errors for an answer it cannot read
            raise Failure(type(error).__name__, error, free=False) from None


def _answer(response: ModelResponse) -> Answer:
    return Answer(
        text=(response.text or "").replace("\0", "").strip(),
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
        whole=response.finish_reason == "stop",
    )


_starting = threading.Lock()
_loops: list[asyncio.AbstractEventLoop] = []


def _loop() -> asyncio.AbstractEventLoop:
    """The clients are asynchronous, and their connections belong to the loop that opened them."""
    with _starting:
        if not _loops:
            _loops.append(asyncio.new_event_loop())
            threading.Thread(target=_loops[0].run_forever, name="models", daemon=True).start()
    return _loops[0]


def _bedrock(model_id: str, settings: ModelSettings) -> Model:
    import boto3
    from botocore.config import Config
    from pydantic_ai.models.bedrock import BedrockConverseModel
    from pydantic_ai.providers.bedrock import BedrockProvider

    session = boto3.Session(
        aws_access_key_id=settings.aws_access_key_id,
        aws_secret_access_key=_plain(settings.aws_secret_access_key),
        aws_session_token=_plain(settings.aws_session_token),
        region_name=settings.aws_region or settings.aws_default_region,
        profile_name=settings.aws_profile,
    )
    config = Config(
        connect_timeout=5,
        read_timeout=max(settings.llm_chat_seconds, settings.llm_mail_seconds),
        retries={"mode": "standard", "total_max_attempts": 1},
        max_pool_connections=40,
    )
    client = session.client("bedrock-runtime", endpoint_url=settings.aws_endpoint_url_bedrock_runtime, config=config)
    return BedrockConverseModel(model_id, provider=BedrockProvider(bedrock_client=client))


def _google(model_id: str, settings: ModelSettings) -> Model:
    from google.genai.types import HttpRetryOptions
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    key = _plain(settings.google_api_key or settings.gemini_api_key)
    assert key
    once = HttpRetryOptions(attempts=1)
    provider = GoogleProvider(api_key=key, base_url=settings.google_gemini_base_url, retry_options=once)
    return GoogleModel(model_id, provider=provider)


def _responses(model_id: str, settings: ModelSettings) -> Model:
    from pydantic_ai.models.openai import OpenAIResponsesModel

    return OpenAIResponsesModel(model_id, provider=_openai_provider(settings))


def _chat_completions(model_id: str, settings: ModelSettings) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile

    profile = OpenAIModelProfile(
        # OpenAI has renamed `max_tokens`, and a server that does not know the new name would write without limit.
        openai_chat_supports_max_completion_tokens=_host(settings).endswith(".azure.com"),
        # Compatible servers differ in these, and refuse what they do not know.
        supports_json_object_output=False,
        supports_cache=False,
    )
    return OpenAIChatModel(model_id, provider=_openai_provider(settings), profile=profile)


def _openai_provider(settings: ModelSettings) -> Any:
    from openai import AsyncOpenAI
    from pydantic_ai.providers.openai import OpenAIProvider

    key = _plain(settings.openai_api_key) or "none"  # the client wants one even if the server does not
    return OpenAIProvider(openai_client=AsyncOpenAI(base_url=settings.openai_base_url, api_key=key, max_retries=0))


def _is_openai_itself(settings: ModelSettings) -> bool:
    return settings.openai_base_url is None or _host(settings).endswith(".openai.com")


def _host(settings: ModelSettings) -> str:
    return urlsplit(settings.openai_base_url or "").hostname or ""


def _plain(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
