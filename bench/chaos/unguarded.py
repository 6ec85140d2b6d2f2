"""python -m bench.chaos.unguarded GUARD serve: the server with one of its guards cut out."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from unittest.mock import patch

from app.cli.main import main
from app.commands.grant import Grant, grant
from app.domain.writes import WriteScope


class Guard(StrEnum):
    RECOVERY = "recovery"
    LOOKUP = "lookup"
    GRANT = "grant"
    CHECKPOINTS = "checkpoints"


@dataclass(frozen=True)
class Cut:
    target: str
    replacement: object


async def _nothing_found(*_: object) -> None:
    return None


def _with_a_comment(*arguments: Any) -> Grant:
    granted = grant(*arguments)
    return granted.model_copy(update={"writes": granted.writes | {WriteScope.COMMENT}})


CUTS = {
    Guard.RECOVERY: Cut("dbos._recovery._recover_workflow", lambda *_: False),
    Guard.LOOKUP: Cut("app.publishing.comments.CommentSender.find_posted", _nothing_found),
    Guard.GRANT: Cut("app.jobs.admission.grant", _with_a_comment),
    Guard.CHECKPOINTS: Cut("app.store.ledger.resume", lambda *_: []),
}

if __name__ == "__main__":
    cut = CUTS[Guard(sys.argv.pop(1))]
    with patch(cut.target, cut.replacement):
        main()
