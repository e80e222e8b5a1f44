"""A real, weak model behind the guard, on a loopback server. It prints each reply that got through, to be read.

Search is made unsure of itself, so that the model gets even the questions that an article answers.
"""

import tempfile
from collections import Counter
from importlib.util import find_spec

from bot import service
from bot.demo import sample
from core.agent import replay
from tests.bench.load import report
from tests.support import builders
from tests.support.models import ModelServer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOST_TOKENS = 60
MESSAGES = [
    "How long is the return window?",
    "How much is express shipping?",
    "Do you ship to Japan?",
    "Do gift cards expire?",
    "Does the warranty cover accidents?",
    "Do you offer gift wrapping?",
    "Do you deliver at weekends?",
    "What are your opening hours?",
    "Can you engrave a name on a knife?",
    "Do you have a student discount?",
    "Is there any kind of voucher for loyal customers like me?",
    "Hola, quisiera saber cuándo llega mi pedido, por favor",
]


class Weak:
    """It cannot call tools, and given JSON it writes JSON. So its server lays the same material out as prose."""

    def __init__(self):
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        torch.set_num_threads(1)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)

    def __call__(self, request):
        material = request.material
        facts = "\n".join([*(a["text"] for a in material.get("articles", [])), material.get("memory", "")])
        if "draft" in material:
            instructions, text = request.texts
        else:
            instructions = "You are a shop's support assistant. Answer the customer in one sentence, from the facts."
            notes = " ".join(step["result"] for step in material.get("steps", []))
            text = f"Facts:\n{facts}\n{notes}\nCustomer: {material['message']}"
        talk = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        given = self.tokenizer.apply_chat_template(
            talk, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        written = self.model.generate(**given, max_new_tokens=MOST_TOKENS, do_sample=False)
        answer = self.tokenizer.decode(written[0, given["input_ids"].shape[1] :], skip_special_tokens=True)
        answer = answer[: answer.rfind(". ") + 1] or answer if answer[-1:] not in ".!?" else answer
        report("weak_model", role="critic" if "draft" in material else "writer", wrote=answer)
        return answer


def main():
    if not find_spec("transformers"):
        return report("weak_model", skipped="needs the models extra")
    counts = Counter()
    with (
        ModelServer(Weak()) as server,
        tempfile.TemporaryDirectory() as home,
        service.opened(server.env(THROUGHLINE_HOME=home, LLM_CHAT_SECONDS="600")) as shop,
    ):
        sample.load(shop)
        builders.add_order(shop.db, "77001", "weak@example.org", status="shipped", age=3)
        search = shop.library.search
        shop.library.search = lambda *given, **options: search(*given, **options).but(confident=False)
        for message in MESSAGES:
            script = replay.Script.model_validate({"id": 0, "from": "weak@example.org", "messages": [message]})
            (result,) = replay.play(shop.db, shop.agent, script)
            verdicts = result.turn.trace.verdicts
            counts.update(verdict.partition(":")[0].partition(" (")[0] for verdict in verdicts)
            sent = any(" passed " in verdict for verdict in verdicts)
            report("weak_model", message=message, sent=result.text if sent else None, verdicts=verdicts)
    return report("weak_model", messages=len(MESSAGES), verdicts=counts)


if __name__ == "__main__":
    main()
