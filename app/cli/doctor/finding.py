"""What one check has to say."""

from enum import StrEnum

from app.values import Value


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "skipped"


class Finding(Value):
    level: Level
    detail: str
    mend: str | None = None

    def lines(self, check: str) -> list[str]:
        level = self.level.upper() if self.level is Level.FAILED else self.level
        mend = [f"{'':24}Mend: {self.mend}"] if self.mend else []
        return [f"{level:9}{check:15}{self.detail}", *mend]


def ok(detail: str) -> Finding:
    return Finding(level=Level.OK, detail=detail)


def skipped(detail: str) -> Finding:
    return Finding(level=Level.SKIPPED, detail=detail)


def warning(detail: str, mend: str) -> Finding:
    return Finding(level=Level.WARNING, detail=detail, mend=mend)


def failed(detail: str, mend: str) -> Finding:
    return Finding(level=Level.FAILED, detail=detail, mend=mend)
