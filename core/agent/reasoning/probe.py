"""`doctor`'s test of a model: one reading of a made-up message, as long as real ones get."""

import time

from core.agent.reasoning import reader
from core.agent.reasoning.output import Output, Request
from core.dialogue import flow_files
from core.models.chain import Models, Unanswered
from core.models.exchange import Prompt
from core.policy import Policy

MESSAGE = "Hello, has my order 1001 been sent yet?"
FLOWS = ("order_status", "delivery_time")
"""Either is a right reading."""
PASSAGES = 150
MOST_CHARACTERS_PER_TOKEN = 6


class Failed(Exception):
    def __init__(self, why: str, fix: str) -> None:
        super().__init__(why)
        self.fix = fix


def read(models: Models) -> float:
    """The seconds that the first of the models took. Raises `Failed`."""
    filler = "Opening hours\nOn day {} of the year, the workshop is open from morning to evening."
    sources = {f"S{n}": filler.format(n) for n in range(1, PASSAGES)}
    prompt = Prompt.of(reader.reading_instructions(Policy(), flow_files.load(None)), sources=sources, message=MESSAGE)
    consultation, started = models.consult(models.settings.llm_chat_seconds), time.monotonic()
    try:
        commands = consultation.ask_for(Output, prompt).commands
    except Unanswered:
        name, why = next(iter(consultation.failures.items()))
        said = consultation.said.get(name)
        least = len(prompt.instructions + prompt.text) / MOST_CHARACTERS_PER_TOKEN
        is_cut = consultation.output_tokens > 0 and consultation.input_tokens < least
        raise Failed(f"{why}: {said}" if said else f"{why}.", _fix(why, is_cut)) from None
    if not any(isinstance(each, Request) and each.flow in FLOWS for each in commands):
        raise Failed("it misread a plain question about an order.", "Choose a more capable model.")
    return time.monotonic() - started


def _fix(why: str, is_cut: bool) -> str:
    if is_cut:
        return "The server cut the prompt. Give it a context of 16,384 tokens, or with Ollama name it ollama:ID."
    if "time" in why:
        return "Raise LLM_CHAT_SECONDS, or choose a faster model."
    if "unfinished" in why:
        return "Raise LLM_OUTPUT_TOKENS, or lower LLM_REASONING."
    return "Choose a more capable model." if "form" in why else "Check the model's id, its key and its address."
