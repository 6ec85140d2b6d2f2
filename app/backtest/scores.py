"""How much of a fix's code the first request holds: for one case, and for many."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean

from app.backtest.cases import Gold
from app.backtest.first_request import FirstRequest
from app.codesearch.workspace import Workspace
from app.values import Value

DEPTHS = (1, 5, 10)
# A shorter line, such as a closing brace, could have come from anywhere.
MIN_LINE_CHARACTERS = 12
SHOWN_SHARE = 0.8


class FileScore(Value):
    path: str
    rank: int | None = None
    """Counted from 1. None if the file is not in the ranking."""
    named: bool = False
    hunks: int
    hunks_shown: int = 0


class Score(Value):
    files: tuple[FileScore, ...]
    request_bytes: int | None = None
    """None if the case failed. It then counts as a miss in every other figure."""

    def is_found(self, depth: int) -> bool:
        """Whether the top `depth` files hold as many gold files as they can."""
        found = sum(file.rank is not None and file.rank <= depth for file in self.files)
        return found >= min(depth, len(self.files))

    @property
    def hunks(self) -> int:
        return sum(file.hunks for file in self.files)

    @property
    def hunks_shown(self) -> int:
        return sum(file.hunks_shown for file in self.files)

    @property
    def is_named(self) -> bool:
        return all(file.named for file in self.files)


class Summary(Value):
    """In percent. A figure is None where no case has it."""

    cases: int
    failed: int
    accuracy: dict[int, float | None]
    """Acc@k, by k."""
    all_hunks: float | None
    hunks: float | None
    named: float | None
    request_bytes: float | None


def ranked_score(gold: Collection[str], ranking: Sequence[str]) -> Score:
    """The score of a ranking alone, which is enough for Acc@k."""
    files = (FileScore(path=path, rank=_rank(path, ranking), hunks=0) for path in gold)
    return Score(files=tuple(files))


def failed_score(gold: Gold) -> Score:
    return Score(files=tuple(FileScore(path=path, hunks=len(gold[path])) for path in gold))


async def score_request(gold: Gold, request: FirstRequest, workspace: Workspace) -> Score:
    files = []
    for path, hunks in gold.items():
        is_readable = workspace.exists(path) and not workspace.skip_reason(path)
        lines = (await workspace.read(path)).split("\n") if is_readable and hunks else []
        shown = (is_shown(lines[first - 1 : last], request.text) for first, last in hunks)
        files.append(
            FileScore(
                path=path,
                rank=_rank(path, request.ranking),
                named=path in request.text,
                hunks=len(hunks),
                hunks_shown=sum(shown) if is_readable else 0,
            )
        )
    return Score(files=tuple(files), request_bytes=len(request.text.encode(errors="replace")))


def is_shown(hunk: Iterable[str], request: str) -> bool:
    lines = [line for line in map(str.strip, hunk) if len(line) >= MIN_LINE_CHARACTERS]
    return not lines or fmean(line in request for line in lines) >= SHOWN_SHARE


def summarize(scores: Sequence[Score]) -> Summary:
    sizes = [score.request_bytes for score in scores if score.request_bytes is not None]
    shares = [score.hunks_shown / score.hunks for score in scores if score.hunks]
    return Summary(
        cases=len(scores),
        failed=len(scores) - len(sizes),
        accuracy={depth: _percent([score.is_found(depth) for score in scores]) for depth in DEPTHS},
        all_hunks=_percent([share == 1 for share in shares]),
        hunks=_percent(shares),
        named=_percent([score.is_named for score in scores]),
        request_bytes=fmean(sizes) if sizes else None,
    )


def _rank(path: str, ranking: Sequence[str]) -> int | None:
    return ranking.index(path) + 1 if path in ranking else None


def _percent(shares: Sequence[float]) -> float | None:
    return 100 * fmean(shares) if shares else None
