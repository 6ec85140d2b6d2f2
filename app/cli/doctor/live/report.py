"""Times the trial's steps and prints them. All of its output passes through here."""

import time
from collections import defaultdict
from enum import StrEnum, auto
from typing import Any

from app.cli.doctor.live.privacy import PrivateText
from app.cli.doctor.result import DoctorResult, Level
from app.cli.terminal import print_json, print_lines, print_note


class Step(StrEnum):
    """In order. The values are public."""

    SETTINGS = auto()
    INSTALLATION = auto()
    POLICY = auto()
    ISSUE = auto()
    SNAPSHOT = auto()
    INDEX = auto()
    HISTORY = auto()
    IMAGES = auto()
    EVIDENCE = auto()
    MODEL = auto()
    CHECKS = auto()
    RENDERING = auto()


class Report:
    def __init__(self, private: PrivateText, *, as_json: bool) -> None:
        self.step = Step.SETTINGS
        self._private = private
        self._as_json = as_json
        self._started = self._since = time.monotonic()
        self._seconds: dict[Step, float] = defaultdict(float)
        self._most_dollars = self._dollars = self._step_dollars = 0.0
        self._rows: list[dict[str, Any]] = []

    @property
    def has_failed(self) -> bool:
        return any(row["level"] == Level.FAILED for row in self._rows)

    def announce(self, issue: str, most_dollars: float) -> None:
        self._most_dollars = most_dollars
        cost = f"at most ${most_dollars:.2f}" if most_dollars else "nothing, as no model is used"
        line = f"Trying a /plan of {issue}. It writes nothing to GitHub, and spends {cost}."
        if self._as_json:
            print_note(line)
        else:
            print_lines(line, "")

    def begin(self, step: Step) -> None:
        """A step may be left and begun again, as the checks are for each model call."""
        now = time.monotonic()
        self._seconds[self.step] += now - self._since
        self.step, self._since = step, now

    def spend(self, dollars: float) -> None:
        self._dollars += dollars
        self._step_dollars += dollars

    def end(self, result: DoctorResult, then: Step | None = None) -> None:
        """Report the current step, with its time and cost since it was last reported."""
        step = self.step
        self.begin(then or step)
        seconds, dollars, self._step_dollars = self._seconds.pop(step), self._step_dollars, 0.0
        # The service's words and the secrets are withheld here, so that no step can forget to.
        is_unread = step is Step.ISSUE and result.level is Level.FAILED
        detail = self._private.withhold(result.detail, may_quote_unread_text=is_unread)
        result = result.model_copy(update={"detail": detail})
        self._rows.append(
            {"check": step}
            | result.model_dump(mode="json", by_alias=True)
            | {"seconds": round(seconds, 3), "dollars": round(dollars, 6)}
        )
        if not self._as_json:
            print_lines(*result.lines(step, f"{seconds:6.1f} s  ${dollars:.4f}  "))

    def summarize(self) -> None:
        seconds = time.monotonic() - self._started
        tried = {row["check"] for row in self._rows}
        untried = [step for step in Step if step not in tried]
        if self._as_json:
            totals = {"seconds": round(seconds, 3), "dollars": round(self._dollars, 6)}
            rest = {"most_dollars": self._most_dollars, "not_tried": untried, "checks": self._rows}
            print_json({"ok": not self.has_failed} | totals | rest)
            return
        verdict = f"Failed: {self.step}." if self.has_failed else "No step failed."
        left = f" Not tried: {', '.join(untried)}." if untried else ""
        total = f"It took {seconds:.1f} s and cost ${self._dollars:.4f}."
        print_lines("", f"{verdict}{left} {total} Nothing was written to GitHub.")
