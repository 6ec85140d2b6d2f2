"""A run's tokens and dollars, and the targets that they must meet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from app.values import Value
from bench.plans.cost.scenarios import CLEAN, RENAME

# Opus's list prices for a million tokens. They are not the product's, which differ by version.
PRICES = {
    "input_tokens": 4.0,
    "cache_creation_input_tokens": 5.0,
    "cache_read_input_tokens": 0.2,
    "output_tokens": 20.0,
}
CLEAN_CALLS = 2
LEAST_CACHE_SHARE = 0.9
RENAME_OUTPUT_TOKENS = 300
RENAME_COST_SHARE = 1 / 3


class Cost(Value):
    calls: int
    uncached: int
    cache_write: int
    cache_read: int
    output: int
    dollars: float
    design_cache_share: float
    evidence_characters: int

    @classmethod
    def of(cls, usages: Sequence[Mapping[str, int]], evidence_characters: int) -> Self:
        """One usage for each call. The last call is the design's, unless it is the only one."""
        total = {kind: sum(usage[kind] for usage in usages) for kind in PRICES}
        design_input = sum(usages[-1][kind] for kind in PRICES if kind != "output_tokens")
        return cls(
            calls=len(usages),
            uncached=total["input_tokens"],
            cache_write=total["cache_creation_input_tokens"],
            cache_read=total["cache_read_input_tokens"],
            output=total["output_tokens"],
            dollars=sum(total[kind] * price for kind, price in PRICES.items()) / 1e6,
            design_cache_share=usages[-1]["cache_read_input_tokens"] / design_input,
            evidence_characters=evidence_characters,
        )


def misses(
    costs: Mapping[str, Cost], baseline: Mapping[str, Cost], *, same_evidence: bool = True
) -> Iterator[str]:
    """More evidence may cost more than the baseline. Every other target holds for any evidence."""
    if costs[CLEAN].calls != CLEAN_CALLS:
        yield f"{CLEAN}: {costs[CLEAN].calls} calls, not {CLEAN_CALLS}"
    for scenario, cost in costs.items():
        if scenario == RENAME:
            yield from _rename_misses(cost, baseline[RENAME])
        elif cost.design_cache_share < LEAST_CACHE_SHARE:
            yield (
                f"{scenario}: {cost.design_cache_share:.1%} of the design call's input is a cache "
                f"read, less than {LEAST_CACHE_SHARE:.0%}"
            )
        if same_evidence and cost.dollars > baseline[scenario].dollars:
            yield f"{scenario}: ${cost.dollars:.4f}, more than ${baseline[scenario].dollars:.4f}"


def _rename_misses(cost: Cost, baseline: Cost) -> Iterator[str]:
    if cost.calls != 1:
        yield f"{RENAME}: {cost.calls} calls, not 1"
    if cost.output >= RENAME_OUTPUT_TOKENS:
        yield f"{RENAME}: {cost.output} tokens of answer, not under {RENAME_OUTPUT_TOKENS}"
    if cost.dollars > baseline.dollars * RENAME_COST_SHARE:
        yield f"{RENAME}: ${cost.dollars:.4f}, more than a third of ${baseline.dollars:.4f}"


def table(costs: Mapping[str, Mapping[str, Cost]]) -> str:
    heads = ["Run", "Version", "Calls", "Uncached", "Cache write", "Cache read", "Output"]
    heads += ["Dollars", "Design's cache read", "Evidence, characters"]
    rows = [heads, ["---"] * len(heads)]
    for scenario in next(iter(costs.values())):
        for version, by_scenario in costs.items():
            cost = by_scenario[scenario]
            counts = (cost.calls, cost.uncached, cost.cache_write, cost.cache_read, cost.output)
            row = [scenario, version, *(f"{count:,}" for count in counts), f"{cost.dollars:.4f}"]
            rows.append([*row, f"{cost.design_cache_share:.1%}", f"{cost.evidence_characters:,}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
