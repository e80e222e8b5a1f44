"""How often a model is called for real customers' first messages, with a model that only counts."""

import json
from pathlib import Path

from core.agent.reasoning.reasoner import ModelReasoner

from core.agent import replay
from core.models.chain import Models
from core.models.exchange import Answer, Call
from core.models.settings import ModelSettings
from tests.bench.load import report, sample_shop

CASES = Path("../shared/data/triage/cases.jsonl")


class Counting:
    """It searches once and then gives up: two calls for each message that reaches it, and nothing to cache."""

    calls = 0

    def ask(self, prompt, seconds):
        self.calls += 1
        searched = "steps" in json.loads(prompt.text)
        return Answer("", (Call("hand_over", {}) if searched else Call("search_articles", {"query": "help"}),))


def main():
    if not CASES.exists():
        return report("model_calls", skipped=f"needs {CASES}")
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    settings = ModelSettings(llm_models=["openai:counting"], openai_api_key="none", llm_chat_seconds=60)
    with sample_shop() as shop:
        for name, on_topic in (("on topic", True), ("off topic", False)):
            model, texts = Counting(), [case["text"] for case in cases if bool(case["expect"]) == on_topic]
            shop.agent.reasoner = ModelReasoner(Models(shop.db, settings, {"openai:counting": model}))
            scripts = (
                replay.Script.model_validate({"id": 0, "from": "new@example.com", "messages": [t]}) for t in texts
            )
            reached = sum(replay.play(shop.db, shop.agent, s)[0].turn.trace.usage.path != "local" for s in scripts)
            report("model_calls", messages=name, count=len(texts), reached=reached, calls_each=model.calls / len(texts))
    return None


if __name__ == "__main__":
    main()
