"""A small sentence encoder, fine-tuned to label every token, and its export to int8 ONNX."""

import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import AutoModel

from core.nlu import labels
from core.nlu.tagger import WINDOW
from training.variations import UNMARKED, Message, Variations

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH_TOKENS = 768
BODY_RATE, HEAD_RATE = 2e-4, 3e-3
IGNORED = -100


class Network(torch.nn.Module):  # type: ignore[misc]
    """The encoder's layers are run here because the library's own masks do not export."""

    def __init__(self) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(BASE, hidden_dropout_prob=0.0)  # the variations do its work, and faster
        self.embeddings, self.layers, self.heads = base.embeddings, base.encoder.layer, base.config.num_attention_heads
        self.embeddings.word_embeddings.requires_grad_(False)  # unseen words must stay near the seen ones
        self.head = torch.nn.Linear(base.config.hidden_size, len(labels.ALL) + 1 + len(labels.MARKS))
        self.head.bias.data[: len(labels.ALL)] = -4.5

    def forward(self, ids: Any, attended: Any = None) -> Any:
        table = self.embeddings
        state = table.word_embeddings(ids) + table.position_embeddings.weight[: ids.shape[1]]
        state = functional.dropout(table.LayerNorm(state + table.token_type_embeddings.weight[0]), 0.1, self.training)
        for layer in self.layers:
            own = layer.attention.self
            query, key, value = (
                part(state).unflatten(2, (self.heads, -1)).transpose(1, 2) for part in (own.query, own.key, own.value)
            )
            mixed = functional.scaled_dot_product_attention(query, key, value, attended).transpose(1, 2).flatten(2)
            state = layer.attention.output(mixed, state)
            state = layer.output(layer.intermediate(state), state)
        return self.head(state)


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    segments: list[int]
    marks: list[int]
    labels: list[tuple[str, ...]]


def train(messages: Sequence[Message], tokenizer: Tokenizer, epochs: int, seed: int = 0) -> Network:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    network, variations = Network(), Variations(messages, chance)
    network.train()
    body = [p for name, p in network.named_parameters() if p.requires_grad and not name.startswith("head")]
    groups = [{"params": body, "lr": BODY_RATE}, {"params": network.head.parameters(), "lr": HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    plan = [list(_batches([_encode(variations.of(m), tokenizer) for m in messages], chance)) for _ in range(epochs)]
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (0.05 * steps), 1 - n / steps))
    for epoch, batches in enumerate(plan, 1):
        total = 0.0
        for batch in batches:
            loss = _loss(network, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(body, 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch} of {epochs}: loss {total / len(batches):.3f}", file=sys.stderr, flush=True)
    network.eval()
    return network


def export(network: Network, path: Path) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx"
        names = {"input_names": ["ids"], "output_names": ["logits"]}
        axes = {"ids": {1: "tokens"}, "logits": {1: "tokens"}}
        sample = (torch.ones((1, 9), dtype=torch.int64),)
        torch.onnx.export(network, sample, exact, dynamic_axes=axes, opset_version=20, dynamo=False, **names)
        # Seven bits, because processors without VNNI overflow on eight.
        quantize_dynamic(exact, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


def _encode(message: Message, tokenizer: Tokenizer) -> Encoded:
    text, owners = "", list[tuple[int, int]]()
    for number, example in enumerate(message):
        for part, mark in (*example.parts, (" ", None)):
            text += part
            owners += [(number, IGNORED if UNMARKED in example.labels else labels.MARKS.index(mark))] * len(part)
    tokens = tokenizer.encode(text)
    inner = [owners[start] for start, _ in tokens.offsets[1:-1]][:WINDOW]
    segments, marks = ([IGNORED, *(owner[n] for owner in inner), IGNORED] for n in (0, 1))
    ids = [*tokens.ids[: len(inner) + 1], tokens.ids[-1]]
    return Encoded(ids, segments, marks, [example.labels for example in message])


def _batches(encoded: list[Encoded], chance: random.Random) -> Iterator[list[Encoded]]:
    """Messages of a length go together, which wastes little on padding."""
    batches: list[list[Encoded]] = [[]]
    for each in sorted(encoded, key=lambda each: len(each.ids) * chance.uniform(0.85, 1.15)):
        if (len(batches[-1]) + 1) * len(each.ids) > BATCH_TOKENS and batches[-1]:
            batches.append([])
        batches[-1].append(each)
    chance.shuffle(batches)
    yield from batches


def _loss(network: Network, batch: Sequence[Encoded]) -> Any:
    width, count = max(len(each.ids) for each in batch), len(labels.ALL)

    def padded(name: str, filler: int) -> Any:
        return torch.tensor([getattr(each, name) + [filler] * (width - len(each.ids)) for each in batch])

    ids, segments, marks = padded("ids", 0), padded("segments", IGNORED), padded("marks", IGNORED)
    with torch.autocast("cpu", torch.bfloat16):
        logits = network(ids, (ids > 0)[:, None, None]).float()
    member = segments[:, None] == torch.arange(max(len(each.labels) for each in batch))[None, :, None]
    present = member.any(2)
    pooled = ((member.float() @ logits[..., :count]) / member.sum(2, keepdim=True).clamp(min=1))[present]
    wanted = torch.tensor([_targets(batch[row].labels[n]) for row, n in present.nonzero().tolist()])
    acts = len(labels.ACTS)
    has_act = wanted[:, :acts].any(1)
    each = functional.binary_cross_entropy_with_logits(pooled, wanted * 0.99, reduction="none")
    # A segment with only a flag does something too, which its writer did not name.
    independent = (each[:, :acts].sum(1) * has_act + 2 * each[:, acts:].sum(1)).mean()
    shares = wanted[has_act, :acts] / wanted[has_act, :acts].sum(1, keepdim=True)
    rival = functional.cross_entropy(pooled[has_act, :acts], shares, reduction="sum") / len(pooled)
    starts = (segments != segments.roll(1, 1)).float()
    inside = (segments != IGNORED) & ((marks != IGNORED) | (starts > 0))
    boundaries = functional.binary_cross_entropy_with_logits(
        logits[..., count][inside], starts[inside], pos_weight=torch.tensor(2.0)
    )
    wrong_marks = functional.cross_entropy(logits[..., count + 1 :].flatten(0, 1), marks.flatten(), reduction="sum")
    marking = wrong_marks / inside.sum()
    return 0.6 * independent + 0.5 * rival + 3 * boundaries + 3 * marking


def _targets(given: Sequence[str]) -> list[float]:
    return [
        float(label in given or (label == "angry" and not {"fury", "complaint"}.isdisjoint(given)))
        for label in labels.ALL
    ]
