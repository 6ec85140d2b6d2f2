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


def mask_secrets(text: str, secrets: Collection[str]) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[redacted]")
    return redact(text)


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, str | int] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": mask_secrets(record.getMessage(), self._secrets),
            **(log_context.current.get() or {}),
        }
        if record.exc_info:
            line["traceback"] = mask_secrets(self.formatException(record.exc_info), self._secrets)
        return json.dumps(line)


def log_as_json(secrets: Collection[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.WARNING)
