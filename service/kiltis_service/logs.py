"""One JSON object a line, on standard error."""

import logging
import sys

import structlog

logger: structlog.typing.FilteringBoundLogger = structlog.get_logger()

# ASGI has no other way to cut a connection. StreamedResponse logs why it did.
_CUT_ON_PURPOSE = "ASGI callable returned without completing response."


def configure_logs(level: str) -> None:
    # Tracebacks are plain text: structlog's richer ones hold local variables, and so secrets.
    shared: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*shared, structlog.processors.JSONRenderer()],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=structlog.processors.JSONRenderer(), foreign_pre_chain=shared
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
    logging.getLogger("uvicorn.error").addFilter(lambda record: record.msg != _CUT_ON_PURPOSE)
