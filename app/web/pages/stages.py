"""The stages of a running command, for its progress indicator."""

from dataclasses import dataclass
from typing import Literal

from app.commands.table import Option
from app.store.records import CommandRecord

_NAMES = {
    "fetch": "Fetch",
    "triage": "Triage",
    "investigate": "Investigate",
    "plan": "Action plan",
    "design": "Design",
    "check": "Check",
    "publish": "Finish",
}


@dataclass(frozen=True)
class StageProgress:
    name: str
    status: Literal["done", "current", "ahead"]


def stages_of(record: CommandRecord) -> list[StageProgress]:
    expected, current = _expected(record), record.stage
    if current and current not in expected:
        return [StageProgress(_name_of(current), "current")]
    reached = expected.index(current) if current else -1
    return [
        StageProgress(
            _name_of(key), "done" if place < reached else "ahead" if place > reached else "current"
        )
        for place, key in enumerate(expected)
    ]


def _name_of(stage: str) -> str:
    return _NAMES.get(stage, stage.capitalize())


def _expected(record: CommandRecord) -> list[str]:
    assert record.admission
    command = record.admission.command
    if command.name == "triage":
        return ["fetch", "triage", "publish"]
    if command.name == "plan-ask" and not record.admission.policy.signal(command.name):
        return ["fetch", "investigate", "answer", "publish"]
    if command.name not in ("plan", "revise"):
        return []
    skipped = {
        "triage": Option.TRIAGE not in command.options,
        "plan": Option.DESIGN in command.options,
    }
    return [key for key in _NAMES if not skipped.get(key)]
