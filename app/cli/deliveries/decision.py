"""What became of a delivery, in plain words."""

from app.cli.deliveries.story import Story
from app.github.deliveries import Attempt, Exchange
from app.jobs.intake import IntakeResult
from app.store.records import Admission, CommandRecord, Status, WriteRecord, WriteStatus
from app.values import Value
from app.web.screening import Ignored

_UNDER_WAY = {
    Status.RECEIVED: "Stored. The sender's role and the policy have yet to be checked.",
    Status.WAITING: "Accepted, and waiting for an earlier command on the issue to end.",
    Status.RUNNING: "Running, or about to.",
}
_MENDS = {
    0: "Check that the server is running, and that GitHub can reach the webhook's address.",
    401: "GITHUB_WEBHOOK_SECRET must be the same as the webhook secret in the App's settings.",
    404: "The webhook's address must end in /webhook, and lead to Groundplan.",
    405: "The webhook's address must end in /webhook.",
    502: "The proxy could not reach the server.",
    503: "The server was overloaded, or not running. See its /readyz.",
    504: "The proxy gave up waiting for the server.",
}


class WriteReceipt(Value):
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
    """At which it is running, or failed."""
    runs: int = 0
    duplicate: bool = False
    """Whether the attempt that is shown found its command already stored."""
    writes: tuple[WriteReceipt, ...] = ()

    @property
    def sentence(self) -> str:
        where = f" at the step `{self.step}`" if self.step else ""
        command = f" ({self.command})" if self.command else ""
        return f"{self.outcome}{where}{command}: {self.reason}"


def decision_on(story: Story) -> Decision:
    answer = story.exchange.response.payload or ""
    if story.record:
        duplicate = answer == IntakeResult.DUPLICATE.value
        seen = {"duplicate": duplicate, "writes": tuple(map(_receipt, story.writes))}
        return decision_in(story.record).model_copy(update=seen)
    if not story.exchange.succeeded:
        later = " A later attempt arrived." if story.delivery.received else ""
        return Decision(outcome="missed", reason=why_missed(story.exchange) + later)
    if ignored := Ignored.told_by(answer):
        return Decision(outcome="ignored", reason=ignored.reason)
    return Decision(outcome="acknowledged", reason=_without_record(story))


def decision_in(record: CommandRecord) -> Decision:
    verdict = record.verdict
    return Decision(
        outcome=record.status,
        reason=verdict.reason if verdict else _UNDER_WAY[record.status],
        code=verdict.code if verdict else None,
        command=as_typed(record.admission) if record.admission else None,
        step=_failed_step(record) if record.status is Status.FAILED else record.stage,
        runs=record.attempt,
    )


def as_typed(admission: Admission) -> str:
    options = (f"--{option}" for option in admission.command.options)
    return " ".join([admission.policy.word(admission.command.name), *options])


def answer_to(attempt: Attempt) -> str:
    return str(attempt.status_code or attempt.status)


def why_missed(attempt: Attempt) -> str:
    code = attempt.status_code
    what = f"The answer was {code}." if code else f"No answer came ({attempt.status})."
    if 300 <= code < 400:
        return f"{what} GitHub follows no redirect: give the webhook its final address."
    return f"{what} {_MENDS.get(code, '')}".strip()


def _failed_step(record: CommandRecord) -> str | None:
    """What admission could not read ends the command only later, so that it can be posted."""
    admission, verdict = record.admission, record.verdict
    problems = (admission.policy_problem, admission.team_problem) if admission else ()
    if verdict is None or verdict.reason in (each.reason for each in problems if each):
        return "admit"
    return verdict.stage


def _without_record(story: Story) -> str:
    if story.exchange.status_code != 202:
        return _not_our_answer(story.exchange)
    if not story.delivery.is_new_comment:
        return "The change to the installation was recorded."
    return (
        "The server stored it, but this database does not hold it. Set GROUNDPLAN_DATA_DIR or "
        "DATABASE_URL as the server has them."
    )


def _not_our_answer(exchange: Exchange) -> str:
    return (
        f"The answer, {exchange.status_code}, is not Groundplan's: a relay or another program "
        "listens at the webhook's address, and no command was stored."
    )


def _receipt(write: WriteRecord) -> WriteReceipt:
    return WriteReceipt(write=write.effect.kind, status=write.status, receipt=write.receipt)
