"""The models in fallback order, each behind a circuit breaker, within a deadline and the daily cap."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import pybreaker
import structlog

from core import team
from core.db.database import Database
from core.models import spending
from core.models.exchange import CHARACTERS_PER_TOKEN, Answer, Failure, Prompt, Provider, R, parsed
from core.models.settings import ModelSettings, Price
from core.models.spending import Spent
from core.records import now

FAILURES_TO_OPEN = 3
SECONDS_OPEN = 30
FIRST_SHARE = 0.6
"""Of the time left, for a model that has another behind it. One that hangs must not use it all."""
FAIR_SHARE = 0.3
"""Of a deadline. A time-out on less says nothing about the model."""
SHORTEST_CALL = 0.1
BACKGROUND_SHARE = Decimal("0.5")
"""Of the daily cap. The judge and the drafts stop there, and leave the rest to customers."""

log = structlog.get_logger()


class Unanswered(Exception):
    """No model answered. The message says why, for staff."""


class _NotItsFault(Exception):
    """A call failed for want of time or money."""


class Models:
    def __init__(self, db: Database, settings: ModelSettings, providers: Mapping[str, Provider] | None = None) -> None:
        self.db = db
        """The real one: money that a rehearsal spends is spent."""
        self.settings = settings
        self.breakers = {
            name: pybreaker.CircuitBreaker(
                FAILURES_TO_OPEN, SECONDS_OPEN, exclude=[_is_blameless], throw_new_error_on_trip=False
            )
            for name in settings.names
        }
        self._providers = dict(providers or {})
        self._loading = threading.Lock()
        self._loader: threading.Thread | None = None
        self._well: set[str] = set()

    def provider(self, name: str) -> Provider:
        with self._loading:
            if name not in self._providers:
                try:
                    self._providers[name] = _client(name, self.settings)
                except Exception as error:  # such as an AWS profile that does not exist
                    raise Failure(type(error).__name__, error) from None
            return self._providers[name]

    def load(self) -> None:
        """Import the clients, which takes longer than a chat turn may."""
        for name in self.breakers:
            try:
                self.provider(name)
            except Failure as failure:
                log.warning("model.unusable", model=name, why=str(failure))

    def load_in_background(self) -> None:
        self._loader = threading.Thread(target=self.load, name="models-loading", daemon=True)
        self._loader.start()

    def consult(self, seconds: float, share: Decimal = Decimal(1)) -> "Consultation":
        """A command waits for the clients. A server that has just started does so only within the deadline."""
        if self._loader is None:
            self.load()
        consultation = Consultation(self, seconds, time.monotonic() + seconds, share)
        if self._loader:
            self._loader.join(seconds)
            if self._loader.is_alive():
                consultation.failures = dict.fromkeys(self.breakers, "its client is still loading")
        return consultation

    def ask(self, instructions: str, text: str) -> str | None:
        """One answer for background work. None if every model fails or its share of the cap is used."""
        try:
            return self.consult(self.settings.llm_mail_seconds, BACKGROUND_SHARE).ask(Prompt(instructions, text)).text
        except Unanswered:
            return None

    def failed(self, name: str, why: str) -> None:
        log.warning("model.failed", model=name, why=why)
        if self.breakers[name].current_state == pybreaker.STATE_OPEN:
            self._well.discard(name)
            text = f"The model {name} keeps failing ({why}), and is being passed over. `throughline doctor` tests it."
            self.db.transact(lambda tx: team.alert(tx, f"models:down:{name}", text), repeatable=True)

    def worked(self, name: str) -> None:
        if name not in self._well:
            self.db.transact(lambda tx: team.clear_alert(tx, f"models:down:{name}"), repeatable=True)
            self._well.add(name)


@dataclass
class Consultation:
    """The calls of one turn. They share its deadline, and a model that has failed is not asked again."""

    models: Models
    seconds: float
    deadline: float
    share: Decimal
    model: str | None = None
    """The first that answered."""
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal = Decimal(0)
    failures: dict[str, str] = field(default_factory=dict)
    said: dict[str, str] = field(default_factory=dict)
    """The words of each that failed, which may repeat the prompt."""

    def ask(self, prompt: Prompt) -> Answer:
        return self._first(prompt, self.models.settings.llm_models, lambda text: True)

    def ask_for(self, record: type[R], prompt: Prompt, *, of_critic: bool = False) -> R:
        """A model whose answer is no such record is passed over for the next."""
        settings = self.models.settings
        names = (settings.llm_critic_models if of_critic else ()) or settings.llm_models
        found = parsed(record, self._first(prompt, names, lambda text: parsed(record, text) is not None).text)
        assert found is not None
        return found

    def _first(self, prompt: Prompt, chain: Sequence[str], is_usable: Callable[[str], bool]) -> Answer:
        breakers = self.models.breakers
        names = [name for name in chain if name not in self.failures]
        for place, name in enumerate(names, 1):
            backed = any(breakers[later].current_state != pybreaker.STATE_OPEN for later in names[place:])
            seconds = (self.deadline - time.monotonic()) * (FIRST_SHARE if backed else 1)
            try:
                with breakers[name].calling():
                    answer = self._with_retry(name, prompt, seconds)
            except pybreaker.CircuitBreakerError:
                self.failures[name] = "passed over after repeated failures"
            except _NotItsFault as reason:
                self.failures[name] = str(reason)
            except Failure as failure:
                self.failures[name], self.said[name] = str(failure), failure.said
                self.models.failed(name, str(failure))
            else:
                self.models.worked(name)
                if not (answer.whole and answer.text):
                    self.failures[name] = "an empty, filtered or unfinished answer"
                elif not is_usable(answer.text):
                    self.failures[name], self.said[name] = "an answer not in the form asked for", answer.text[:200]
                else:
                    self.model = self.model or name
                    return answer
        raise Unanswered("; ".join(f"{name}: {why}" for name, why in self.failures.items()))

    def _with_retry(self, name: str, prompt: Prompt, seconds: float) -> Answer:
        until = time.monotonic() + seconds
        try:
            return self._call(name, prompt, seconds)
        except Failure as failure:
            if failure.retry_in is None or failure.retry_in > (until - time.monotonic()) / 2:
                raise
            time.sleep(failure.retry_in)
            return self._call(name, prompt, until - time.monotonic())

    def _call(self, name: str, prompt: Prompt, seconds: float) -> Answer:
        if seconds < SHORTEST_CALL:
            raise _NotItsFault("out of time")
        until, day, db, settings = time.monotonic() + seconds, now().date(), self.models.db, self.models.settings
        provider, price = self.models.provider(name), settings.llm_prices.get(name, Price())
        most = _worth(price, prompt.tokens, settings.llm_output_tokens)
        cap = Spent(tokens=int(settings.llm_daily_tokens * self.share), cost=settings.llm_daily_dollars * self.share)
        if not db.transact(lambda tx: spending.set_aside(tx, day, name, most, cap)):
            if self.share == 1:
                db.transact(lambda tx: spending.raise_alarm(tx, day), repeatable=True)
            raise _NotItsFault("the daily cap is reached")
        read, written = prompt.tokens, 0  # a call that is given up on may still be billed
        try:
            answer = provider.ask(prompt, until - time.monotonic())
            read = answer.input_tokens or read  # some servers count nothing
            written = answer.output_tokens or len(answer.text) // CHARACTERS_PER_TOKEN
            return answer
        except TimeoutError:
            fair = seconds >= self.seconds * FAIR_SHARE
            raise (Failure("timed out") if fair else _NotItsFault("out of time")) from None
        except Failure as failure:
            read = 0 if failure.free else read
            raise
        finally:
            used = _worth(price, read, written)
            self.calls += 1
            self.input_tokens += read
            self.output_tokens += written
            self.cost += used.cost
            db.transact(lambda tx: spending.settle(tx, day, name, most, used))


def _client(name: str, settings: ModelSettings) -> Provider:
    """Each library is imported only if it is used."""
    if name.startswith("ollama:"):
        from core.models.ollama import Ollama

        return Ollama(name.removeprefix("ollama:"), settings)
    from core.models.providers import Client

    return Client(name, settings)


def _worth(price: Price, read: int, written: int) -> Spent:
    return Spent(tokens=read + written, cost=price.of(read, written))


def _is_blameless(error: BaseException) -> bool:
    return not isinstance(error, Failure)
