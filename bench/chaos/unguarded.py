"""python -m bench.chaos.unguarded GUARD serve: runs the server with one guard disabled."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from unittest.mock import patch

from app.cli.main import main
from app.commands.grant import Grant, grant
from app.domain.writes import WriteScope
from app.jobs.engine import QUICK_JOBS_PER_INSTALLATION


class Guard(StrEnum):
    RECOVERY = "recovery"
    LOOKUP = "lookup"
    GRANT = "grant"
    CHECKPOINTS = "checkpoints"
    SHARES = "shares"
    STORING = "storing"
    EARLIER_RUN = "earlier-run"


@dataclass(frozen=True)
class Patch:
    target: str
    replacement: object


async def _nothing_found(*_: object) -> None:
    return None


def _with_a_comment(*arguments: Any) -> Grant:
    granted = grant(*arguments)
    return granted.model_copy(update={"writes": granted.writes | {WriteScope.COMMENT}})


PATCHES = {
    Guard.RECOVERY: Patch("dbos._recovery._recover_workflow", lambda *_: False),
    Guard.LOOKUP: Patch("app.publishing.comments.CommentSender.find_posted", _nothing_found),
    Guard.GRANT: Patch("app.jobs.admission.grant", _with_a_comment),
    Guard.CHECKPOINTS: Patch("app.store.ledger.resume", lambda *_: []),
    Guard.SHARES: Patch("app.jobs.engine.QUICK_JOBS_AT_ONCE", QUICK_JOBS_PER_INSTALLATION),
    Guard.STORING: Patch("app.jobs.intake.IntakeResult.acknowledged", True),
    Guard.EARLIER_RUN: Patch("app.jobs.worker.find_earlier_run", _nothing_found),
}

if __name__ == "__main__":
    chosen = PATCHES[Guard(sys.argv.pop(1))]
    with patch(chosen.target, chosen.replacement):
        main()
