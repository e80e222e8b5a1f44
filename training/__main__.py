"""`make reader`: train the adapter, train the tagger on all but some trades, and set its thresholds on those."""

import argparse
import json
from pathlib import Path

from tokenizers import Tokenizer

from core.knowledge import adapter
from core.knowledge.embeddings import MiniLM, model_file
from core.nlu import corpus
from core.nlu.tagger import Tagger
from training import answers, network, thresholds
from training.variations import Message

HELD_OUT = ("trades/camping", "trades/toys", "trades/stationery")
EVERY = 12
"""Of the files that belong to no trade, one message in this many is held out."""


def divided(folder: Path | None = None) -> tuple[list[Message], list[Message]]:
    taught, held = list[Message](), list[Message]()
    for name, messages in corpus.load(folder).items():
        for number, message in enumerate(messages):
            is_held = name in HELD_OUT or (name.startswith("general/") and number % EVERY == 0)
            (held if is_held else taught).append(message)
    return taught, held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--out", type=Path, default=Path("kb/reader"))
    parser.add_argument("--epochs", type=int, default=7, help="0 keeps the tagger's network as it is")
    options = parser.parse_args()
    options.out.mkdir(exist_ok=True)
    answers.train(MiniLM(), options.out / adapter.FILE)
    taught, held = divided(options.corpus)
    if options.epochs:
        tokenizer = Tokenizer.from_file(model_file(network.BASE, "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        trained = network.train([*taught, *answers.messages()], tokenizer, options.epochs)
        tokenizer.save(str(options.out / "tokenizer.json"), pretty=False)
        network.export(trained, options.out / "tagger.onnx")
    (options.out / "thresholds.json").write_text("{}")
    chosen, figures = thresholds.fit(Tagger(options.out), held)
    (options.out / "thresholds.json").write_text(json.dumps(chosen, indent=2) + "\n")
    print(json.dumps({"taught": len(taught), "held_out": len(held), **figures, "thresholds": chosen}))


if __name__ == "__main__":
    main()
