"""The sandbox's logs of API writes, requests and webhook deliveries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Write:
    """One successful write through the API.

    kind                          detail
    comment                       the body
    label.create                  the name (`issue` is None)
    label.add, label.remove       the name, one write for each label
    assignee.add                  the login
    reaction.add, reaction.remove the content, such as `eyes`
    issue.create                  the title
    sub_issue.add, blocked_by.add the other issue, as `#7`
    """

    kind: str
    repository: str
    issue: int | None
    detail: str
    permissions: Mapping[str, str] | None
    at: float


class WriteLog(list[Write]):
    def summary(self, *, reactions: bool = False) -> list[tuple[str, int | None, str]]:
        """`(kind, issue, detail)` of each write, in order."""
        kept = (write for write in self if reactions or not write.kind.startswith("reaction."))
        return [(write.kind, write.issue, write.detail) for write in kept]

    def kinds(self, *, reactions: bool = False) -> list[str]:
        return [kind for kind, _, _ in self.summary(reactions=reactions)]


@dataclass
class Request:
    method: str
    path: str
    """The path as requested, including the API's prefix."""
    query: Mapping[str, str]
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)
    at: float
    status: int | None = None
    """None until the request is answered, and if its connection was dropped."""
    reply: bytes = field(default=b"", repr=False)
    """The body of a JSON answer."""


@dataclass(frozen=True)
class Attempt:
    id: int
    delivery: "Delivery" = field(repr=False)
    redelivery: bool
    url: str | None
    delivered_at: int
    duration: float
    request_headers: Mapping[str, str]
    status_code: int
    """0 if there was no response."""
    status: str
    response_headers: Mapping[str, str]
    response_body: str


@dataclass(eq=False)
class Delivery:
    """One webhook event. Its payload is fixed when the event happens."""

    guid: str
    event: str
    payload: Json = field(repr=False)
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def status(self) -> int | None:
        """The last attempt's HTTP status: 0 if no answer came, None if it was never sent."""
        return self.attempts[-1].status_code if self.attempts else None
