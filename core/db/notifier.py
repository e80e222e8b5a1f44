"""Wake-up calls. They are hints only: whoever listens also polls, so a lost ring loses nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str], None]


class Notifier:
    """Tells listeners that a topic, such as `jobs` or `customer:ID`, has news."""

    def __init__(self) -> None:
        self._listeners: tuple[Listener, ...] = ()
        self.relay: Listener | None = None
        """Carries rings to other processes, which pass them to `hear`."""

    def ring(self, topic: str) -> None:
        self.hear(topic)
        if self.relay:
            self.relay(topic)

    def hear(self, topic: str) -> None:
        for listener in self._listeners:
            listener(topic)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        """The listener runs on the ringer's thread, so it must only set a flag."""
        self._listeners += (listener,)
        try:
            yield
        finally:
            self._listeners = tuple(other for other in self._listeners if other is not listener)
