"""Real issues, each with the release before its fix and the files that the fix changed."""

from pathlib import Path

from pydantic import ValidationError

from app.decoding import decode
from app.errors import Failure
from bench.localization import cases as localization


class Case(localization.Case):
    id: str

    def folder(self, releases: Path) -> Path:
        return releases / self.release


def read_cases(file: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(decode(file.read_bytes()).split("\n"), 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise Failure("bad-case", f"Line {number} of {file} is no case: {cause}.") from None
    return cases
