"""The server's log: one JSON object per line on standard error, with secrets redacted."""

import json
import logging
from collections.abc import Collection
from datetime import UTC, datetime

from app.jobs import log_context
from app.redaction import redact

# Shorter secrets are not masked: they match ordinary words, so the masks would reveal them.
SHORTEST_SECRET = 8
_NOISY_LOGGERS = ("alembic", "httpx2", "dbos")


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__()
        self._secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, str | int] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._redact(record.getMessage()),
            **(log_context.current.get() or {}),
        }
        if record.exc_info:
            line["traceback"] = self._redact(self.formatException(record.exc_info))
        return json.dumps(line)

    def _redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return redact(text)


def log_as_json(secrets: Collection[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.WARNING)
