from bot.service import Service
from core.knowledge import embeddings
from core.knowledge.embeddings import Embedder


def attach(service: Service) -> None:
    pass


def embedder(service: Service) -> Embedder:
    return embeddings.load(service.settings.embedding_model)
