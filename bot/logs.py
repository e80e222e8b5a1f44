"""JSON logs on standard error."""

import logging
import sys
from collections.abc import Sequence

import structlog


def configure(level: str) -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def ready(url: str | None, roles: Sequence[str]) -> None:
    structlog.get_logger().info("ready", url=url, roles=list(roles))
