"""The result of one of `groundplan doctor`'s checks."""

from enum import StrEnum

from pydantic import Field

from app.values import Value


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "skipped"


class DoctorResult(Value):
    level: Level
    detail: str
    fix: str | None = Field(default=None, serialization_alias="mend")  # The released JSON key.

    def lines(self, check: str, figures: str = "") -> list[str]:
        level = self.level.upper() if self.level is Level.FAILED else self.level
        fix = [f"{'':24}Fix: {self.fix}"] if self.fix else []
        return [f"{level:9}{check:15}{figures}{self.detail}", *fix]


def ok(detail: str) -> DoctorResult:
    return DoctorResult(level=Level.OK, detail=detail)


def skipped(detail: str) -> DoctorResult:
    return DoctorResult(level=Level.SKIPPED, detail=detail)


def warning(detail: str, fix: str) -> DoctorResult:
    return DoctorResult(level=Level.WARNING, detail=detail, fix=fix)


def failed(detail: str, fix: str) -> DoctorResult:
    return DoctorResult(level=Level.FAILED, detail=detail, fix=fix)
