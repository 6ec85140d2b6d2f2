"""Issues with the files that their fixes changed."""

from collections.abc import Sequence
from pathlib import Path

from app.codesearch.results import Query
from app.values import Value

DEPTHS = (1, 5, 10)


class Case(Value):
    package: str
    version: str
    language: str
    title: str
    body: str
    gold_files: tuple[str, ...]

    @property
    def release(self) -> str:
        return f"{self.package}-{self.version}"

    @property
    def query(self) -> Query:
        return Query(title=self.title, body=self.body)

    def is_found(self, ranking: Sequence[str], depth: int) -> bool:
        """The top `depth` files hold as many gold files as they can."""
        gold = set(self.gold_files)
        return len(gold.intersection(ranking[:depth])) >= min(depth, len(gold))


def read_cases(path: Path) -> list[Case]:
    return [Case.model_validate_json(line) for line in path.read_bytes().splitlines() if line]
