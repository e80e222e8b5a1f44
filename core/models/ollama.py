"""Ollama's own API. Its OpenAI-compatible one cannot set the context, and silently cuts a prompt at 4,096 tokens."""

import httpx

from core.models.exchange import PAUSE, Answer, Failure, Prompt
from core.models.settings import ModelSettings

CONTEXT = 16_384
"""Tokens. It is the same for every call, since another size loads the model anew."""
_THINKING = {"none": False, "minimal": "low"}


class Ollama:
    def __init__(self, model_id: str, settings: ModelSettings) -> None:
        effort = settings.llm_reasoning or "none"
        self._client = httpx.Client(base_url=settings.ollama_base_url)
        self._body = {
            "model": model_id,
            "stream": False,
            "truncate": False,
            "think": _THINKING.get(effort, effort),
            "options": {"num_ctx": CONTEXT, "num_predict": settings.llm_output_tokens},
        }

    def ask(self, prompt: Prompt, seconds: float) -> Answer:
        said = [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.text}]
        body = self._body | {"messages": said} | ({"format": "json"} if prompt.wants_json else {})
        try:
            response = self._client.post("/api/chat", json=body, timeout=max(seconds, 0))
        except httpx.TimeoutException:
            raise TimeoutError from None
        except httpx.HTTPError as error:
            raise Failure("no connection", error, retry_in=PAUSE) from None
        if not response.is_success:
            raise Failure.of_status(response.status_code, response.text)
        try:
            answer = response.json()
            return Answer(
                text=answer["message"]["content"].replace("\0", "").strip(),
                input_tokens=int(answer.get("prompt_eval_count", 0)),
                output_tokens=int(answer.get("eval_count", 0)),
                whole=answer.get("done_reason") == "stop",
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Failure("an answer that is not Ollama's", response.text) from None
