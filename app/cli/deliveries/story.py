"""One delivery, as GitHub and Groundplan's database each remember it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.github.deliveries import Delivery, Exchange
from app.store.records import CommandRecord, Status, WriteRecord


def field_of(payload: dict[str, Any] | None, part: str, name: str) -> Any:
    """Which parts a payload has depends on its event."""
    found = (payload or {}).get(part)
    return found.get(name) if isinstance(found, dict) else None


@dataclass(frozen=True)
class Story:
    delivery: Delivery
    exchange: Exchange
    """Of the attempt that was named; or else of the last that arrived; or else of the last."""
    record: CommandRecord | None = None
    writes: Sequence[WriteRecord] = ()

    def field(self, part: str, name: str) -> Any:
        return field_of(self.exchange.request.payload, part, name)

    @property
    def event(self) -> str:
        return ".".join(filter(None, (self.exchange.event, self.exchange.action)))

    @property
    def repository(self) -> str | None:
        name: str | None = self.field("repository", "full_name")
        return name

    @property
    def issue(self) -> int | None:
        number: int | None = self.field("issue", "number")
        return number

    @property
    def place(self) -> str:
        account = (self.field("installation", "account") or {}).get("login")
        return (self.repository or account or "") + (f"#{self.issue}" if self.issue else "")

    @property
    def command_failed(self) -> bool:
        return self.record is not None and self.record.status is Status.FAILED
