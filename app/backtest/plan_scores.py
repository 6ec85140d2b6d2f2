"""How well the files of a model's plans match those of the fixes, and what the plans cost."""

from collections.abc import Collection, Iterable, Sequence

from app.codesearch.file_kinds import kind_of
from app.codesearch.results import FileKind
from app.domain.model_calls import Cost, Usage
from app.domain.plan import ActionPlan
from app.llm.model import BYTES_PER_TOKEN
from app.llm.prices import Prices
from app.values import Value

# Assumed for a plan and its design together, besides the first request.
LIKELY_FURTHER_INPUT_TOKENS = 8_000
LIKELY_OUTPUT_TOKENS = 10_000


class PlanScore(Value):
    outcome: str
    """The plan's readiness, or the code of the failure."""
    failure: str | None = None
    gold: tuple[str, ...]
    planned: tuple[str, ...] = ()
    comparable: tuple[str, ...] = ()
    """The planned files that could be gold files."""
    cost: Cost = Cost()


class PlanSummary(Value):
    """A plan that failed counts, with no file found. A share is None if it is of nothing."""

    plans: int
    failed: int
    precision: float | None
    """The percentage of the comparable files that are gold files."""
    recall: float | None
    """The percentage of the gold files that were planned."""
    calls: int
    dollars: float


def comparable_files(plan: ActionPlan) -> tuple[str, ...]:
    """A good plan also has tests, docs and new files, but those are never gold files."""
    existing = dict.fromkeys(change.path for change in plan.files if change.action != "create")
    return tuple(path for path in existing if kind_of(path, "") is FileKind.SOURCE)


def overlap(pairs: Iterable[tuple[Collection[str], Collection[str]]]) -> float | None:
    """Over all pairs, the share of the first's files that the second also has."""
    found = [path in second for first, second in pairs for path in first]
    return sum(found) / len(found) if found else None


def summarize_plans(scores: Sequence[PlanScore]) -> PlanSummary:
    precision = overlap((score.comparable, score.gold) for score in scores)
    recall = overlap((score.gold, score.planned) for score in scores)
    return PlanSummary(
        plans=len(scores),
        failed=sum(score.failure is not None for score in scores),
        precision=precision and 100 * precision,
        recall=recall and 100 * recall,
        calls=sum(score.cost.calls for score in scores),
        dollars=sum(score.cost.dollars for score in scores),
    )


def likely_dollars(request_bytes: int, prices: Prices) -> float:
    """For two calls: the first request is written to the cache, and the second reads it."""
    tokens = int(request_bytes / BYTES_PER_TOKEN)
    return prices.dollars(
        Usage(
            cache_write_tokens=tokens,
            cache_read_tokens=tokens,
            input_tokens=LIKELY_FURTHER_INPUT_TOKENS,
            output_tokens=LIKELY_OUTPUT_TOKENS,
        )
    )
