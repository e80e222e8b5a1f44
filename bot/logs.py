"""JSON logs on standard error, for our code and for libraries, without personal data or secrets.

No filter can tell a customer's words or a token from other text. So the text of an exception or of a library's record
is written only if it stands in the source code just so, and what was put into it never is.
"""

import inspect
import logging
import sys
import threading
import traceback
from collections.abc import Sequence
from pathlib import PurePath
from types import FrameType, TracebackType

import structlog
from structlog.typing import EventDict, WrappedLogger

LONGEST_CHAIN = 5
CODES = ("sqlstate", "errno", "status_code", "smtp_code")
log = structlog.get_logger()


def configure(level: str) -> None:
    threshold = logging.getLevelNamesMapping()[level.upper()]
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            _describe_error,
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    logging.basicConfig(handlers=[_Libraries(logging.WARNING)], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: log.error("thread.died", exc_info=failure.exc_value)
    sys.unraisablehook = lambda failure: log.warning("error.ignored", exc_info=failure.exc_value)


def ready(url: str | None, roles: Sequence[str]) -> None:
    """Written at every LOG_LEVEL, since scripts wait for it. From here on, a crash is logged like any other error."""
    structlog.wrap_logger(None, wrapper_class=structlog.BoundLogger).info("ready", url=url, roles=list(roles))
    sys.excepthook = lambda kind, error, trace: log.error("crashed", exc_info=error)
    if url and sys.stderr.isatty():
        print(f"\n  Console  {url}/console\n  Chat     {url}/chat\n\n  Ctrl-C stops it.\n", file=sys.stderr)


class _Libraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "psycopg" and str(record.msg).startswith("error ignored"):
            return  # said of each transaction that is about to be retried
        callers = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
        text = record.msg if any(_is_literal(record.msg, frame) for frame in callers) else None
        write = log.error if record.levelno >= logging.ERROR else log.warning
        where = _place(record.pathname, record.lineno, record.funcName)
        write("library", logger=record.name, text=text, at=where, exc_info=record.exc_info and record.exc_info[1])


def _describe_error(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """`errors` is the exception and then its causes."""
    given = event.pop("exc_info", None)
    error = given if isinstance(given, BaseException) else sys.exception() if given else None
    chain: list[dict[str, object]] = []
    while error is not None and len(chain) < LONGEST_CHAIN:
        chain.append(_described(error, error.__traceback__))
        error = error.__cause__ or error.__context__
    return {**event, "errors": chain} if chain else event


def _described(error: BaseException, trace: TracebackType | None) -> dict[str, object]:
    steps = list(traceback.walk_tb(trace))
    facts: dict[str, object] = {"type": f"{type(error).__module__}.{type(error).__name__}".removeprefix("builtins.")}
    if error.args and steps and _is_literal(error.args[0], steps[-1][0]):
        facts["text"] = error.args[0]
    holder = getattr(error, "response", error)
    facts |= {name: code for name in CODES if isinstance(code := getattr(holder, name, None), int | str)}
    return facts | {"stack": [_place(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in steps]}


def _is_literal(text: object, frame: FrameType) -> bool:
    return isinstance(text, str) and text in frame.f_code.co_consts


def _place(path: str, line: int, function: str) -> str:
    return f"{'/'.join(PurePath(path).parts[-2:])}:{line} {function}"
