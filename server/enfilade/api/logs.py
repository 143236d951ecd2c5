"""The server's log: one JSON object a line, on standard error, with no secret in it."""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict, Processor


def start_logging(level: str) -> None:
    """Libraries log only warnings and worse: below that, they quote what clients send."""
    common: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        _with_error_messages if level == "debug" else _without_error_messages,
        structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=common,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler(sys.stderr)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[strip, *common]))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


_with_error_messages = structlog.processors.format_exc_info


def _without_error_messages(_: object, __: str, line: EventDict) -> EventDict:
    """An error's type and place. Its message may quote a hidden piece, so it is left out."""
    error = line.pop("exc_info", None)
    error = error[1] if isinstance(error, tuple) else error
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)
        line["error"] = type(error).__name__
        line["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return line
