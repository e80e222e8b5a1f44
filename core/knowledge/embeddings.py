"""Text to unit vectors."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import orjson
from numpy.typing import NDArray

from core import onnx_models

Vector = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256


class Embedder(Protocol):
    name: str
    dimensions: int
    multilingual: bool

    def embed(self, texts: Sequence[str]) -> Vector:
        """One unit-length row per text."""
        ...

    def knows(self, word: str) -> bool:
        """Whether this is a word in its own right, and so no typing mistake."""
        ...

    def __hash__(self) -> int: ...


class MiniLM:
    """all-MiniLM-L6-v2 as int8 ONNX."""

    name = DEFAULT_MODEL
    dimensions = 384
    multilingual = False

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(model_file(self.name, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._session = onnx_models.session(model_file(self.name, "onnx/model_quantized.onnx"))

    def embed(self, texts: Sequence[str]) -> Vector:
        # One at a time: activations are quantised over the whole batch, so a text's vector would depend on its company.
        return np.array([self._embed(text) for text in texts], dtype=np.float32).reshape(len(texts), self.dimensions)

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def _embed(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text[: MAX_TOKENS * 12]).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vector = self._session.run(None, feed)[0][0].sum(axis=0)
        return vector / np.float32(np.linalg.norm(vector))


def load(name: str = DEFAULT_MODEL) -> Embedder:
    if name == DEFAULT_MODEL:
        return MiniLM()
    from core.knowledge.other_models import SentenceModel

    return SentenceModel(name)


def model_file(repository: str, name: str) -> str:
    """A file of a model, downloaded on first use. Once it is cached, the hub is not contacted."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, name)
    return cached if isinstance(cached, str) else hf_hub_download(repository, name)


def packed(vectors: Vector) -> bytes:
    """A byte for each dimension, for vectors that are read with their article and never searched by the database."""
    return bytes(np.rint(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8).tobytes())


def unpacked(data: bytes, dimensions: int) -> Vector:
    vectors = np.frombuffer(data, np.int8).reshape(-1, dimensions).astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def literal(vector: Vector) -> str:
    """The text to bind to `%s::vector`, which both engines accept."""
    return orjson.dumps(np.ascontiguousarray(vector), option=orjson.OPT_SERIALIZE_NUMPY).decode()
