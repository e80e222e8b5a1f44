"""The two kinds of failure that are not our own faults."""


class Refused(Exception):
    """A person asked for something that cannot be done. The message tells them why, in one line."""


class Later(Exception):
    """A job cannot run yet. It waits, and the wait does not count as a failed attempt."""

    def __init__(self, seconds: float, why: str = "") -> None:
        super().__init__(why)
        self.seconds = seconds
