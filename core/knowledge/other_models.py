"""Any embedding model but the default, through sentence-transformers."""

import threading
from collections.abc import Sequence

import numpy as np

from core.errors import Refused
from core.knowledge.embeddings import Vector

MAX_DIMENSIONS = 2000
"""The most that pgvector indexes."""
# Unrelated sentences, each in English, Spanish, French and German, with few words that look alike.
_PROBES = (
    ("The dog is sleeping.", "El perro está durmiendo.", "Le chien dort.", "Der Hund schläft."),
    ("Where are my keys?", "¿Dónde están mis llaves?", "Où sont mes clés ?", "Wo sind meine Schlüssel?"),
    ("It will rain tomorrow.", "Mañana lloverá.", "Il pleuvra demain.", "Morgen wird es regnen."),
    ("I bought fresh bread.", "Compré pan fresco.", "J'ai acheté du pain frais.", "Ich habe frisches Brot gekauft."),
    ("She teaches children.", "Ella enseña a niños.", "Elle enseigne aux enfants.", "Sie unterrichtet Kinder."),
    ("Close the window.", "Cierra la ventana.", "Ferme la fenêtre.", "Schließ das Fenster."),
    ("My knee hurts.", "Me duele la rodilla.", "J'ai mal au genou.", "Mein Knie tut weh."),
    ("They won the game.", "Ganaron el partido.", "Ils ont gagné le match.", "Sie haben das Spiel gewonnen."),
    ("Is the river deep?", "¿Es profundo el río?", "La rivière est-elle profonde ?", "Ist der Fluss tief?"),
    ("Taxes have gone up.", "Han subido los impuestos.", "Les impôts ont augmenté.", "Die Steuern sind gestiegen."),
)


class SentenceModel:
    def __init__(self, name: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise Refused(f"EMBEDDING_MODEL: {name} needs the models extra: pip install '.[models]'") from error
        from transformers.utils import logging

        logging.disable_progress_bar()
        try:
            try:  # once it is cached, the hub is not contacted
                self._model = SentenceTransformer(name, local_files_only=True)
            except OSError:
                self._model = SentenceTransformer(name)
        except (OSError, ValueError) as error:
            raise Refused(f"EMBEDDING_MODEL: {name} cannot be loaded: {str(error).splitlines()[0]}") from error
        self._encoding = threading.Lock()  # its tokenizer cannot be shared between threads
        english = self._encode([probe[0] for probe in _PROBES])
        self.name, self.dimensions = name, int(english.shape[1])
        if self.dimensions > MAX_DIMENSIONS:
            raise Refused(f"EMBEDDING_MODEL: {name} has more than {MAX_DIMENSIONS} dimensions, too many to index.")
        self._common = _common_part(english)
        translations = [self.embed(language) for language in zip(*_PROBES, strict=True)]
        self.multilingual = all(float((translations[0] * other).sum(axis=1).mean()) > 0.5 for other in translations[1:])

    def _encode(self, texts: Sequence[str]) -> Vector:
        with self._encoding:
            vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)

    def knows(self, word: str) -> bool:
        with self._encoding:
            return len(self._model.tokenizer.tokenize(word)) == 1

    def embed(self, texts: Sequence[str]) -> Vector:
        vectors = self._encode([text[:20_000] for text in texts]).reshape(len(texts), self.dimensions) - self._common
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def _common_part(unrelated: Vector) -> Vector:
    """Some models, such as E5, give any two texts a high cosine. Unless that is taken out, everything seems a match."""
    baseline = np.median(unrelated @ unrelated.T)
    return np.asarray(unrelated.mean(axis=0) * (baseline > 0.3), dtype=np.float32)
