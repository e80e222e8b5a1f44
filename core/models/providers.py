"""Bedrock, Gemini and OpenAI-compatible servers, through pydantic-ai. Slow to import, so only `Models` does."""

import asyncio
import threading
from functools import cache
from urllib.parse import urlsplit

from pydantic import SecretStr
from pydantic_ai import direct
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError
from pydantic_ai.messages import ModelRequest, ModelResponse, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from core.models.exchange import Answer, Call, Failure, Prompt
from core.models.settings import ModelSettings
from core.records import Record

PASSING = {408, 424, 429, 500, 502, 503, 504, 529}
PAUSE = 0.1


class Client:
    """One model. Its library makes a single attempt, since `Models` knows how much time is left for another."""

    def __init__(self, name: str, settings: ModelSettings) -> None:
        provider, _, model_id = name.partition(":")
        self._model = {"bedrock": _bedrock, "google": _google, "openai": _openai}[provider](model_id, settings)
        self._output_tokens = settings.llm_output_tokens

    def ask(self, prompt: Prompt, seconds: float) -> Answer:
        request = direct.model_request(
            self._model,
            [ModelRequest([UserPromptPart(prompt.text)], instructions=prompt.instructions)],
            # Without a limit, Bedrock is asked for a stream, and Llama refuses tools in one.
            model_settings={"max_tokens": self._output_tokens},
            model_request_parameters=ModelRequestParameters(
                function_tools=[_definition(name, arguments) for name, arguments in prompt.tools.items()]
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
            retry_in = (error.retry_after or PAUSE) if error.status_code in PASSING else None
            raise Failure(f"HTTP {error.status_code}", retry_in=retry_in) from None
        except ModelConnectionError:
            raise Failure("no connection", retry_in=PAUSE) from None
        except Exception as error:  # three client libraries, each with its own errors for an answer it cannot read
            raise Failure(type(error).__name__, free=False) from None


def _answer(response: ModelResponse) -> Answer:
    return Answer(
        text=(response.text or "").replace("\0", "").strip(),
        calls=tuple(Call(call.tool_name, call.args or {}) for call in response.tool_calls),
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
        whole=response.finish_reason in ("stop", "tool_call"),
    )


@cache
def _definition(name: str, arguments: type[Record]) -> ToolDefinition:
    schema = arguments.model_json_schema()
    description = " ".join(schema.pop("description").split())
    return ToolDefinition(name=name, description=description, parameters_json_schema=schema, strict=False)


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


def _openai(model_id: str, settings: ModelSettings) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    key = _plain(settings.openai_api_key) or "none"  # the client wants one even if the server does not
    client = AsyncOpenAI(base_url=settings.openai_base_url, api_key=key, max_retries=0)
    # OpenAI has renamed `max_tokens`, and a server that does not know the new name would write without limit.
    renamed = (urlsplit(str(client.base_url)).hostname or "").endswith((".openai.com", ".azure.com"))
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=renamed)
    return OpenAIChatModel(model_id, provider=OpenAIProvider(openai_client=client), profile=profile)


def _plain(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
