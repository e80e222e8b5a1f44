import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from bot import settings
from bot.parts import models as part
from core import team
from core.errors import Refused
from core.models import chain, spending
from core.models.chain import Unanswered
from core.models.exchange import Prompt
from core.models.settings import ModelSettings
from core.records import Record, now
from tests.support.models import CUT_OFF, GARBAGE, HANG, HANG_UP, NAMES, ODD_END, READ, WRITTEN, reading, start
from tests.support.processes import process_env

PROMPT = Prompt("Be brief.", "Hello?")
each_provider = pytest.mark.parametrize("provider", NAMES)


def spare(provider):
    return "google" if provider == "openai" else "openai"


class Greeting(Record):
    word: str


@each_provider
def test_a_prompt_goes_out_with_its_key_and_limit_and_a_record_comes_back(connect, server, provider):
    server.will('```json\n{"word": "Hello"}\n```', provider=provider)
    consultation = connect(provider, LLM_PRICES=f"{NAMES[provider]}=1/10").consult(60)
    assert consultation.ask_for(Greeting, Prompt.of("Answer in JSON.", said="¿Hola?")) == Greeting(word="Hello")
    (request,) = server.requests
    assert request.texts == ("Answer in JSON.", '{"said":"¿Hola?"}')
    assert "dummy-" in str(request.headers) or provider == "ollama"
    expected = {
        "bedrock": ['"maxTokens": 4096'],
        "google": ['"maxOutputTokens": 4096', '"responseMimeType": "application/json"'],
        "openai": ['"max_tokens": 4096'],
        "responses": ['"max_output_tokens": 4096', '"type": "json_object"', '"store": false'],
        "ollama": ['"num_predict": 4096', '"num_ctx": 16384', '"truncate": false', '"format": "json"'],
    }
    assert [part for part in expected[provider] if part not in json.dumps(request.body)] == []
    assert (consultation.input_tokens, consultation.output_tokens) == (READ, WRITTEN)
    assert consultation.cost == Decimal("0.0011") == spending.on(consultation.models.db, now().date()).cost


def test_a_compatible_server_gets_nothing_that_it_may_not_know(connect, server):
    server.will({"word": "Hello"})
    connect(LLM_MODELS="openai:gpt-oss-20b").consult(60).ask_for(Greeting, Prompt.of("JSON", said="Hi"))
    assert set(server.requests[0].body) <= {"model", "messages", "max_tokens", "stream", "reasoning_effort"}


@pytest.mark.parametrize(
    ("provider", "effort", "sent"),
    [
        ("responses", None, '"effort": "none"'),
        ("responses", "low", '"effort": "low"'),
        ("google", None, '"thinking_level": "minimal"'),
        ("google", "high", '"thinking_level": "high"'),
        ("openai", "low", '"reasoning_effort": "low"'),
        ("ollama", None, '"think": false'),
        ("ollama", "medium", '"think": "medium"'),
    ],
)
def test_a_model_thinks_as_little_as_it_can_unless_told_otherwise(connect, server, provider, effort, sent):
    server.will("Hello.", provider=provider)
    connect(provider, **({"LLM_REASONING": effort} if effort else {})).consult(60).ask(PROMPT)
    assert sent in json.dumps(server.requests[0].body).lower().replace("thinkinglevel", "thinking_level")


@pytest.mark.parametrize(
    ("url", "api"),
    [(None, "Responses"), ("https://eu.api.openai.com/v1", "Responses"), ("http://localhost:8000/v1", "Chat")],
)
def test_only_openai_itself_is_spoken_to_through_the_responses_api(url, api):
    chosen = ModelSettings(llm_models=["openai:gpt-6"], openai_api_key="k", openai_base_url=url)
    assert type(chain.Models(None, chosen).provider("openai:gpt-6").model).__name__ == f"OpenAI{api}Model"


def test_an_answer_in_the_wrong_form_goes_to_the_next_model(connect, server):
    server.will("Hello!")
    server.will({"word": "Hi"}, provider="google")
    assert connect("openai", "google").consult(60).ask_for(Greeting, PROMPT).word == "Hi"


@each_provider
def test_throttling_and_a_dropped_connection_are_tried_once_more(connect, server, provider):
    models = connect(provider)
    for fault in (429, 503, HANG_UP):
        server.will(fault, "Hello.", provider=provider)
        assert models.consult(60).ask(PROMPT).text == "Hello."
    assert len(server.requests) == 6


@each_provider
def test_the_next_model_answers_for_one_that_fails(connect, server, provider):
    for faults in ([429, 429], [403], [GARBAGE], [CUT_OFF], [ODD_END]):
        server.requests.clear()
        server.will(*faults, provider=provider)
        server.will("Hello.", provider=spare(provider))
        consultation = connect(provider, spare(provider)).consult(60)
        assert consultation.ask(PROMPT).text == "Hello."
        assert consultation.model == NAMES[spare(provider)]
        assert [request.provider for request in server.requests] == [provider] * len(faults) + [spare(provider)]


@each_provider
def test_a_model_that_hangs_leaves_time_for_the_next(connect, server, provider, monkeypatch):
    monkeypatch.setattr(chain, "FIRST_SHARE", 0.01)
    server.will(HANG, provider=provider)
    server.will("Hello.", provider=spare(provider))
    consultation = connect(provider, spare(provider)).consult(60)
    assert consultation.ask(PROMPT).text == "Hello."
    assert list(consultation.failures) == [NAMES[provider]]


def test_a_failing_model_is_passed_over_with_an_alert_until_it_works_again(connect, server, db):
    models = connect()
    server.will(*[403] * chain.FAILURES_TO_OPEN, "Back.")
    assert [models.ask("a", "b") for _ in range(chain.FAILURES_TO_OPEN + 2)] == [None] * (chain.FAILURES_TO_OPEN + 2)
    assert len(server.requests) == chain.FAILURES_TO_OPEN
    assert ["HTTP 403" in alert.text for alert in team.standing_alerts(db)] == [True]
    models.breakers[NAMES["openai"]].reset_timeout = 0
    assert models.ask("a", "b") == "Back."
    assert not team.standing_alerts(db)


def test_a_turn_does_not_wait_past_its_deadline_for_a_client_to_load(connect, server, monkeypatch):
    models, loaded = connect(), threading.Event()
    monkeypatch.setattr(models, "load", lambda: loaded.wait(60))
    models.load_in_background()
    with pytest.raises(Unanswered, match="still loading"):
        models.consult(0.05).ask(PROMPT)
    loaded.set()
    server.will("Hello.")
    assert models.consult(200).ask(PROMPT).text == "Hello."


def test_calls_to_one_model_run_side_by_side(connect, server):
    both = threading.Barrier(2, timeout=60)
    server.otherwise = lambda request: f"Number {both.wait()}"
    models = connect()
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(models.ask, "ab", "cd")) == ["Number 0", "Number 1"]


@pytest.mark.parametrize(
    "cap", [{"LLM_DAILY_TOKENS": "9000"}, {"LLM_DAILY_DOLLARS": "9", "LLM_PRICES": "openai:local=1000/1000"}]
)
def test_calls_side_by_side_stay_under_the_daily_cap_and_the_team_hears_once(connect, server, db, cap):
    server.otherwise = lambda request: "Hello."
    models = connect(**cap)

    def is_answered(_):
        try:
            return bool(models.consult(60).ask(PROMPT))
        except Unanswered:
            return False

    with ThreadPoolExecutor(4) as pool:
        answered = sum(pool.map(is_answered, range(16)))
    assert 0 < answered == len(server.requests) < 16
    assert spending.on(db, now().date()).tokens == answered * (READ + WRITTEN) <= 9000
    assert ["cap" in alert.text for alert in team.standing_alerts(db)] == [True]


def test_background_work_leaves_half_of_the_cap_to_customers(connect, server):
    server.otherwise = lambda request: "Hello."
    models = connect(LLM_DAILY_TOKENS="3000", LLM_OUTPUT_TOKENS="1024")
    assert [models.ask("a", "b"), models.ask("a", "b")] == ["Hello.", None]
    assert models.consult(60).ask(Prompt("a", "b")).text == "Hello."


def test_the_doctor_has_each_model_read_a_message_and_gives_the_providers_own_words(make_service, server):
    server.will(reading(start("order_status", order="1001")))
    server.will(403, provider="google")
    server.will(reading(start("thanks")), provider="ollama")
    service = make_service(**server.env("openai", "google", LLM_CRITIC_MODELS=NAMES["ollama"]))
    good, refused, weak, spent = part.checks(service)
    assert [finding.ok for finding in (good, refused, weak, spent)] == [True, False, False, True]
    assert "no price" in good.detail and "misread" in weak.detail and "1,480 of" in spent.detail
    assert "HTTP 403" in refused.detail and "No." in refused.detail


def test_the_doctor_notices_a_server_that_cuts_the_prompt_or_misses_the_chat_deadline(make_service, server):
    server.will("It looks as if you have sent me some opening hours.", HANG)
    assert "cut the prompt" in next(part.checks(make_service(**server.env()))).fix
    assert "LLM_CHAT_SECONDS" in next(part.checks(make_service(**server.env(LLM_CHAT_SECONDS="0.5")))).fix


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"LLM_MODELS": "llama3"}, "LLM_MODELS"),
        ({"LLM_MODELS": "bedrock:x"}, "AWS_REGION"),
        ({"LLM_MODELS": "google:x"}, "GOOGLE_API_KEY"),
        ({"LLM_MODELS": "openai:x"}, "OPENAI_BASE_URL"),
        ({"LLM_MODELS": "openai:x", "OPENAI_API_KEY": "k", "LLM_PRICES": "openai:x=cheap"}, "LLM_PRICES"),
        ({"LLM_MODELS": "openai:x", "OPENAI_API_KEY": "k", "LLM_PRICES": "openai:y=1/2"}, "LLM_PRICES"),
    ],
)
def test_a_bad_setting_is_named(env, named):
    with pytest.raises(Refused, match=f"^{named}: "):
        settings.load(ModelSettings, env)


def test_a_library_is_imported_only_for_a_provider_that_is_configured(server):
    program = """
import os, sys, bot.wiring
from bot.parts.models import ModelSettings, Models
loaded = lambda: print(*sorted({"pydantic_ai", "openai", "boto3", "google.genai"} & set(sys.modules)))
loaded()
Models(None, bot.settings.load(ModelSettings, os.environ)).load()
loaded()
"""
    done = subprocess.run(
        [sys.executable, "-c", program], env=process_env(server.env()), capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["", "openai pydantic_ai"], done.stderr
