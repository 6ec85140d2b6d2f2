"""One delivery as GitHub and the database record it, and what Groundplan decided about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.commands.parser import Command
from app.config.policy.model import Policy
from app.github.deliveries import Attempt, Delivery, Exchange
from app.jobs.intake import IntakeResult
from app.store.records import CommandRecord, Status, WriteRecord, WriteStatus
from app.values import Value
from app.web.screening import Ignored

_IN_PROGRESS = {
    Status.RECEIVED: "Stored. The sender's role and the policy have yet to be checked.",
    Status.WAITING: "Accepted, and waiting for an earlier command on the issue to end.",
    Status.RUNNING: "Running, or about to.",
}
_FIXES = {
    0: "Check that the server is running, and that GitHub can reach the webhook's address.",
    401: "GITHUB_WEBHOOK_SECRET must be the same as the webhook secret in the App's settings.",
    404: "The webhook's address must end in /webhook, and lead to Groundplan.",
    405: "The webhook's address must end in /webhook.",
    502: "The proxy could not reach the server.",
    503: "The server was overloaded, or not running. See its /readyz.",
    504: "The proxy gave up waiting for the server.",
}


@dataclass(frozen=True)
class DeliveryDetails:
    delivery: Delivery
    exchange: Exchange
    """One attempt's request and response: by default the latest to arrive, or else the latest."""
    record: CommandRecord | None = None
    writes: Sequence[WriteRecord] = ()
    typed: str | None = None
    """The command in a comment that was never admitted, with its options."""

    def field(self, part: str, name: str) -> Any:
        return self.exchange.field(part, name)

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
    def label(self) -> str | None:
        name: str | None = self.field("label", "name")
        return name

    @property
    def location(self) -> str:
        account = (self.field("installation", "account") or {}).get("login")
        return (self.repository or account or "") + (f"#{self.issue}" if self.issue else "")

    @property
    def command_failed(self) -> bool:
        return self.record is not None and self.record.status is Status.FAILED


class WriteSummary(Value):
    write: str
    status: WriteStatus
    receipt: str | None


class Decision(Value):
    outcome: str
    """`missed`, `ignored`, `acknowledged`, or the stored command's status."""
    reason: str
    code: str | None = None
    command: str | None = None
    step: str | None = None
    """The step at which the command is running, or at which it failed."""
    runs: int = 0
    duplicate: bool = False
    """Whether the command was already stored when this attempt arrived."""
    writes: tuple[WriteSummary, ...] = ()

    @property
    def sentence(self) -> str:
        where = f" at the step `{self.step}`" if self.step else ""
        command = f" ({self.command})" if self.command else ""
        return f"{self.outcome}{where}{command}: {self.reason}"


def delivery_decision(details: DeliveryDetails) -> Decision:
    answer = details.exchange.response.payload or ""
    if details.record:
        duplicate = answer == IntakeResult.DUPLICATE.value
        seen = {"duplicate": duplicate, "writes": tuple(map(_summarize_write, details.writes))}
        decision = command_decision(details.record)
        return decision.model_copy(update=seen | {"command": decision.command or details.typed})
    if not details.exchange.succeeded:
        later = " A later attempt arrived." if details.delivery.received else ""
        reason = explain_miss(details.exchange) + later
        return Decision(outcome="missed", reason=reason, command=details.typed)
    if ignored := Ignored.parse(answer):
        return Decision(outcome="ignored", reason=ignored.reason)
    reason = _explain_missing_record(details)
    return Decision(outcome="acknowledged", reason=reason, command=details.typed)


def command_decision(record: CommandRecord) -> Decision:
    verdict = record.verdict
    admission = record.admission
    return Decision(
        outcome=record.status,
        reason=verdict.reason if verdict else _IN_PROGRESS[record.status],
        code=verdict.code if verdict else None,
        command=format_command(admission.command, admission.policy) if admission else None,
        step=_failed_step(record) if record.status is Status.FAILED else record.stage,
        runs=record.attempt,
    )


def format_command(command: Command, policy: Policy) -> str:
    return " ".join([policy.word(command.name), *(f"--{option}" for option in command.options)])


def format_status(attempt: Attempt) -> str:
    return str(attempt.status_code or attempt.status)


def explain_miss(attempt: Attempt) -> str:
    code = attempt.status_code
    what = f"The answer was {code}." if code else f"No answer came ({attempt.status})."
    if 300 <= code < 400:
        return f"{what} GitHub follows no redirect: give the webhook its final address."
    return f"{what} {_FIXES.get(code, '')}".strip()


def _failed_step(record: CommandRecord) -> str | None:
    """The step at which the command failed.

    A policy or team that admission could not read counts as `admit`, although the command ends at a
    later step so that the failure can be posted.
    """
    admission, verdict = record.admission, record.verdict
    problems = (admission.policy_problem, admission.team_problem) if admission else ()
    if verdict is None or verdict.reason in (each.reason for each in problems if each):
        return "admit"
    return verdict.stage


def _explain_missing_record(details: DeliveryDetails) -> str:
    if details.exchange.status_code != 202:
        return _explain_foreign_answer(details.exchange)
    if details.delivery.changes_issue:
        return "The issue's title and state were recorded, unless a newer change had arrived."
    if not details.delivery.may_be_command:
        return "The change to the installation was recorded."
    return (
        "The server stored it, but this database does not hold it. Set GROUNDPLAN_DATA_DIR or "
        "DATABASE_URL as the server has them."
    )


def _explain_foreign_answer(exchange: Exchange) -> str:
    return (
        f"The answer, {exchange.status_code}, is not Groundplan's: a relay or another program "
        "listens at the webhook's address, and no command was stored."
    )


def _summarize_write(record: WriteRecord) -> WriteSummary:
    return WriteSummary(write=record.write.kind, status=record.status, receipt=record.receipt)
