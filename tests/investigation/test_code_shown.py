"""How the evidence spends its budget on code, in a repository that is larger than the budget."""

import pytest
import pytest_asyncio

from app.codesearch.workspace import Workspaces
from app.domain.github import Issue
from app.investigation.evidence import gather_evidence
from tests.support.issue_source import repository
from tests.support.repositories import write

pytestmark = pytest.mark.asyncio(loop_scope="module")

LINES_PER_FUNCTION = 80


def function(name, statement="record = next_stage(record, settings)"):
    return f"def {name}(record):\n" + f"    {statement}\n" * (LINES_PER_FUNCTION - 1)


def filler(prefix, count):
    return "".join(function(f"{prefix}_{number}") for number in range(count))


FILES = {
    "billing/invoice.py": filler("early", 10)
    + function("prorate_invoice", "record = clamp_days(record)")
    + filler("late", 9),
    "calendars/days.py": filler("other", 20)
    + "def clamp_days(record):\n    return min(record, 31)\n",
    "jobs/nightly.py": filler("job", 20) + "def run(accounts):\n    prorate_invoice(accounts)\n",
    **{f"reports/part{n}.py": f"def report_{n}():\n    return 'invoice'\n" for n in range(70)},
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def gather(tmp_path_factory):
    root = tmp_path_factory.mktemp("code-shown")
    write(root / "project", FILES)
    issue = Issue(number=1, title="`prorate_invoice` charges a day too many", body="")
    async with Workspaces(root / "cache") as pool, pool.local(root / "project") as workspace:
        yield lambda budget: gather_evidence(
            workspace, None, repository("a/b"), issue, budget=budget
        )


async def test_the_best_file_is_shown_whole_where_it_fits(gather):
    shown = (await gather(150_000)).shown_log
    assert shown.files["billing/invoice.py"] == ((1, 20 * LINES_PER_FUNCTION),)


async def test_a_smaller_budget_is_filled_outward_by_whole_definitions(gather):
    evidence = await gather(45_000)
    assert 40_000 < len(evidence.text) <= 45_000
    start, end = next(
        (start, end)
        for start, end in evidence.shown_log.files["billing/invoice.py"]
        if start <= 10 * LINES_PER_FUNCTION + 1 <= end
    )
    assert 3 * LINES_PER_FUNCTION <= end - start + 1 < 20 * LINES_PER_FUNCTION
    assert (start % LINES_PER_FUNCTION, end % LINES_PER_FUNCTION) == (1, 0)


async def test_the_callers_and_callees_of_a_named_function_are_shown(gather):
    text = (await gather(45_000)).text
    assert "return min(record, 31)" in text
    assert "prorate_invoice(accounts)" in text


async def test_further_candidates_are_listed_with_their_definitions(gather):
    evidence = await gather(150_000)
    assert len(evidence.ranking.further) >= 40
    for file in evidence.ranking.further:
        assert f"\n{file.path} | {file.symbols[0].name}" in evidence.text


@pytest.mark.parametrize("budget", range(3_000, 90_000, 7_919))
async def test_no_budget_is_exceeded_and_the_log_holds_just_what_was_shown(gather, budget):
    evidence = await gather(budget)
    assert len(evidence.text) <= budget
    logged = sum(
        end - start + 1 for each in evidence.shown_log.files.values() for start, end in each
    )
    assert logged == sum(line.partition("\t")[0].isdigit() for line in evidence.text.split("\n"))
    assert not set(evidence.notes.dropped) & set(evidence.shown_log.files)
