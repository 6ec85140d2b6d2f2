"""Issues with the files that their fixes changed, and where the code before each fix is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from app.backtest.cases import Gold
from app.codesearch.results import Query
from app.codesearch.snapshots.git import Git, GitError
from app.decoding import decode
from app.errors import Failure
from app.values import Value

Parsed = TypeVar("Parsed")


class FixedIssue(Value):
    id: str
    language: str
    title: str
    body: str
    gold_files: tuple[str, ...] = Field(min_length=1)
    gold_lines: Gold = Field(default_factory=dict)

    @property
    def query(self) -> Query:
        return Query(title=self.title, body=self.body)

    @property
    def gold(self) -> Gold:
        return {path: self.gold_lines.get(path, ()) for path in self.gold_files}


class Case(FixedIssue):
    """Its code is the last release before the fix."""

    package: str
    version: str

    @property
    def project(self) -> str:
        return self.package

    @property
    def release(self) -> str:
        return f"{self.package}-{self.version}"

    def folder(self, releases: Path) -> Path:
        if not (folder := releases / self.release).is_dir():
            raise Failure("bad-case", f"{self.id} needs the folder {folder}.")
        return folder


class HistoryCase(FixedIssue):
    """Its code is the commit before the fix."""

    repository: str
    commit: str

    @property
    def project(self) -> str:
        return self.repository

    def folder(self, clones: Path) -> Path:
        owner, _, name = self.repository.partition("/")
        places = (f"{owner}+{name}", f"{owner}+{name}/repo", f"{name}.git")
        for place in places:
            if (clones / place / "HEAD").is_file():
                return clones / place
        wanted = " or ".join(places)
        raise Failure("bad-case", f"{self.id} needs a bare clone in {clones}: {wanted}.")


def in_replay_order(cases: Sequence[Case | HistoryCase], code: Path) -> list[Case | HistoryCase]:
    """By project and then by date, since each index is built from the one before."""

    def key(case: Case | HistoryCase) -> tuple[Path, bytes]:
        folder, date = case.folder(code), b""
        if isinstance(case, HistoryCase):
            with suppress(GitError):  # A missing commit fails its own case, later.
                date = Git(folder, as_user=True).run("log", "-1", "--format=%cs", case.commit, "--")
        return folder, date

    return sorted(cases, key=key)


def read_cases(file: Path) -> list[Case]:
    return _read_lines(file, Case.model_validate_json)


def read_any_cases(file: Path) -> list[Case | HistoryCase]:
    adapter: TypeAdapter[Case | HistoryCase] = TypeAdapter(Case | HistoryCase)
    return _read_lines(file, adapter.validate_json)


def _read_lines(file: Path, parse: Callable[[str], Parsed]) -> list[Parsed]:
    cases = []
    for number, line in enumerate(decode(file.read_bytes()).split("\n"), 1):
        try:
            cases += [parse(line)] if line.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join(map(str, [*first["loc"][-1:], first["msg"]]))
            raise Failure("bad-case", f"Line {number} of {file} is no case: {cause}.") from None
    return cases
