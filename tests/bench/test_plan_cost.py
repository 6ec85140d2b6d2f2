from dataclasses import replace

import pytest

from app.errors import Failure
from bench.plans.cost import answers
from bench.plans.cost.answers import Lines
from bench.plans.cost.evidence import shown_by_all
from bench.plans.cost.figures import Cost, misses, table
from bench.plans.cost.release import ROOT, not_installed
from bench.plans.cost.runs import Runner, measure
from tests.support.repositories import write

FILES = {
    "client.py": "def fetch(url):\n    while True:\n        send(url)\n",
    "palette.py": "".join(f"SHADE_{number} = {number}\n" for number in range(300)),
}
ISSUE = "fetch never gives up\n\n`fetch` calls `send` for ever."


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "demo").mkdir()
    for path, content in FILES.items():
        (tmp_path / "demo" / path).write_text(content)
    return tmp_path / "demo"


@pytest.fixture
def runner(checkout, tmp_path):
    (tmp_path / "issue.md").write_text(ISSUE)
    return Runner("here", ROOT, checkout, tmp_path / "issue.md", tmp_path / "home")


async def test_each_scenario_is_run_and_counted(runner):
    costs = await measure([runner])
    clean, lacking, repaired, renamed = costs["here"].values()
    assert (clean.calls, repaired.calls, renamed.calls) == (2, 3, 1)
    assert 0 < clean.dollars < min(lacking.dollars, repaired.dollars)
    assert 0 < clean.design_cache_share < 1
    assert clean.evidence_characters > len(ISSUE + FILES["client.py"])
    assert "| one repair | here | 3 |" in table(costs)


async def test_a_run_that_strays_from_its_script_gives_no_figures(runner):
    shown = [Lines("client.py", 1, 3)]
    replies = [{"action_plan": answers.plan(shown)}, {"design": answers.design(shown)}, {}]
    with pytest.raises(Failure, match="2 calls for 3 replies"):
        await runner.cost("clean", replies)


async def test_evidence_of_another_size_is_not_passed_off_as_the_same(runner):
    with pytest.raises(Failure, match="No setting gives about 50,000 characters"):
        await runner.showing(50_000)


async def test_each_version_is_run_from_its_own_source(runner, tmp_path):
    main = 'raise SystemExit("This is the other version.")'
    source = write(tmp_path / "other", {"app/__init__.py": "", "app/cli/__main__.py": main})
    with pytest.raises(Failure, match="asked the model nothing:\nThis is the other version"):
        await measure([replace(runner, source=source)])


def test_only_the_libraries_that_are_missing_here_are_installed_for_a_release():
    lock = "PyYAML==1.0\ngone-since==2.0\nelsewhere==3.0 ; sys_platform == 'none'\n"
    assert not_installed(lock) == ["gone-since==2.0"]


def test_the_answers_cite_only_lines_that_every_version_shows():
    def prompt(*numbers):
        lines = "\n".join(f"{number}\tcode" for number in numbers)
        return f'<evidence-1 kind="file" path="a.py">\n{lines}\n</evidence-1>'

    assert shown_by_all([prompt(1, 2, 3, 4, 9), prompt(2, 3, 9)]) == [Lines("a.py", 2, 3)]


def cost(calls=2, read=900, output=100):
    usage = {"input_tokens": 60, "cache_creation_input_tokens": 40}
    usage |= {"cache_read_input_tokens": read, "output_tokens": output}
    return Cost.of([usage] * calls, evidence_characters=0)


def test_dollars_are_at_list_prices():
    assert cost().dollars * 1e6 == pytest.approx(2 * (60 * 4 + 40 * 5 + 900 * 0.2 + 100 * 20))


@pytest.mark.parametrize(
    ("measured", "missed"),
    [
        (cost(), []),
        (cost(calls=3, output=1), ["clean: 3 calls, not 2"]),
        (
            cost(read=800),
            ["clean: 88.9% of the design call's input is a cache read, less than 90%"],
        ),
        (cost(output=200), ["clean: $0.0092, more than $0.0052"]),
    ],
)
def test_each_missed_target_is_named(measured, missed):
    assert list(misses({"clean": measured}, {"clean": cost()})) == missed


def test_more_evidence_may_cost_more():
    costs, baseline = {"clean": cost(output=200)}, {"clean": cost()}
    assert list(misses(costs, baseline, same_evidence=False)) == []


def test_a_rename_has_targets_of_its_own():
    def missed(renamed):
        baseline = {"clean": cost(), "rename a step": cost(calls=4, output=300)}
        return list(misses({"clean": cost(), "rename a step": renamed}, baseline))

    assert missed(cost(calls=1, read=0)) == []
    assert missed(cost(output=250)) == [
        "rename a step: 2 calls, not 1",
        "rename a step: 500 tokens of answer, not under 300",
        "rename a step: $0.0112, more than a third of $0.0265",
    ]
