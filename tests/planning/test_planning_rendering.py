"""Renderings, as GitHub's own parser reads them."""

import json
import random
import re

import pytest

from app.domain.revision import Readiness
from app.llm.answers import schema_of
from app.llm.limits import Limits
from app.markdown import split_comment
from app.planning.answers import DesignAnswerWithEdits, PlanAnswer
from app.planning.editing.answers import EditAnswer
from app.rendering.comment import render_revision
from tests.support.plans import (
    NEW_FILE,
    ScriptedModel,
    action_plan,
    design,
    finding,
    revision,
    section,
    stage_of,
    step,
)
from tests.support.rendered import Page, soups

HEADINGS = [
    "Action Plan",
    "Design Specification",
    "Readiness",
    "Assumptions, Risks, and Open Questions",
]
NEXT = "**Next:** Reply `/approve 3`."
BLOB = "https://github.com/acme/demo/blob/0123456789abcdef0123456789abcdef01234567"


def headings(markdown):
    return re.findall(r"<h[12]>(.*?)</h[12]>", Page(markdown).html, re.DOTALL)


def test_the_header_the_headings_and_the_last_line():
    rendered = render_revision(
        revision(3),
        confirmed_actions=["Set the label `plan: needs-review`."],
        page_url="https://plans.test/plans/acme/demo/12",
        footer="Ask in the planning channel.",
        next_line=NEXT,
    )
    header, *_, last = rendered.splitlines()

    assert Page(header).text.strip() == "Revision 3 · commit 0123456 · needs-review · open its page"
    assert headings(rendered) == [*HEADINGS, "Confirmed Actions"]
    assert last == NEXT
    assert "Ask in the planning channel." in rendered
    assert headings(render_revision(revision())) == HEADINGS


def test_the_objective_and_the_steps_come_before_anything_folded():
    steps = [
        step(1, "Count", files=[NEW_FILE]),
        step(2, "Stop", depends_on=["S1"], files=["src/client.py"]),
    ]
    rendered = render_revision(revision(2, plan=action_plan(steps=steps)))
    in_view = Page(rendered.partition("<details>")[0]).text

    assert "Give up after a bounded number of retries." in in_view
    assert "S1 Count\nS2 Stop" in in_view
    assert f"{NEW_FILE} (new): Holds the retry limit." in Page(rendered).text
    assert "S2 (after S1)" in Page(rendered).text


def test_cost_is_shown():
    usage = {"input_tokens": 1000, "cache_read_tokens": 20_000, "output_tokens": 3000}
    rendered = render_revision(revision(cost={"calls": 2, "usage": usage, "dollars": 0.068}))

    assert "2 calls · 21,000 tokens in (20,000 cached), 3,000 out · $0.07" in rendered


def test_files_and_lines_are_permalinks():
    paths = ["src/odd (name)#1.py", "README.md"]
    plan = action_plan(findings=[finding(paths[0], 3, 9), finding(paths[1], 4, 4)])
    links = Page(render_revision(revision(plan=plan, blobs=dict.fromkeys(paths, "b")))).links

    assert links[1:] == [
        f"{BLOB}/src/odd%20%28name%29%231.py#L3-L9",
        f"{BLOB}/README.md?plain=1#L4",
    ]


def test_a_notebooks_link_names_no_lines_of_its_json():
    plan = action_plan(findings=[finding("train.ipynb", 3, 9)])
    links = Page(render_revision(revision(plan=plan, blobs={"train.ipynb": "b"}))).links

    assert links[1:] == [f"{BLOB}/train.ipynb"]


@pytest.mark.parametrize(
    ("fields", "said"), [({"is_exact": False}, "local changes"), ({"commit": ""}, "without git")]
)
def test_code_that_is_not_on_github_is_not_linked(fields, said):
    rendered = render_revision(revision(**fields))

    assert said in rendered.splitlines()[0]
    assert "/blob/" not in rendered


def test_the_callers_state_and_needed_input_replace_the_revisions_own():
    rendered = render_revision(revision(), state="in-council", needed_input="")

    assert rendered.splitlines()[0].endswith("`in-council`")
    assert "needs-review" not in rendered
    assert revision().next_input not in rendered
    assert revision().next_input in render_revision(revision())


def test_code_stays_byte_for_byte():
    code, block = ["Vec<String>", "<a>x</a>", "@decorator", "a | b"], "@cache\ndef f(): ... # <b>\n"
    spans = " ".join(f"`{each}`" for each in code)
    plan = action_plan(objective=spans, criteria=[{"id": "C1", "text": spans, "steps": ["S1"]}])
    content = design(sections=[section(body=f"```python\n{block}```")])
    shown = Page(render_revision(revision(plan=plan, design=content))).code

    assert [shown.count(each) for each in [*code, block]] == [2, 2, 2, 2, 1]


def test_a_very_long_plan_splits_with_nothing_lost():
    lines = [f"line_{number} = {number}" for number in range(4500)]
    body = "```python\n" + "\n".join(lines) + "\n```"
    rendered = render_revision(
        revision(design=design(sections=[section(body=body)])), next_line=NEXT
    )
    pages = [Page(part) for part in split_comment(rendered, 65_000)]

    assert len(rendered) > 70_000
    assert len(pages) == 2
    assert all(page.tags.count("details") == page.closed.count("details") for page in pages)
    assert re.findall(r"line_\d+ = \d+", "".join("".join(page.code) for page in pages)) == lines
    assert "Next: Reply" in pages[-1].text


ANSWERS = {"plan": PlanAnswer, "design": DesignAnswerWithEdits, "edit": EditAnswer}
SCHEMAS = {stage: schema_of(answer) for stage, answer in ANSWERS.items()}
DEFINITIONS = {k: v for schema in SCHEMAS.values() for k, v in schema.get("$defs", {}).items()}


def invented(schema, chance, texts):
    """Any value that the output schema allows."""
    if "$ref" in schema:
        return invented(DEFINITIONS[schema["$ref"].rpartition("/")[2]], chance, texts)
    if "enum" in schema:
        return chance.choice(schema["enum"])
    match schema["type"]:
        case "object":
            return {k: invented(each, chance, texts) for k, each in schema["properties"].items()}
        case "array":
            return [invented(schema["items"], chance, texts) for _ in range(chance.randint(0, 2))]
        case "string":
            plausible = ["S1", "S2", "src/client.py", "", "approved", "\0", "ghp_" + "a1B2" * 9]
            return chance.choice(plausible) if chance.random() < 0.3 else next(texts)
    return chance.random() < 0.5 if schema["type"] == "boolean" else chance.randint(-2, 12)


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.parametrize("seed", range(12))
async def test_whatever_the_model_returns_is_unapproved_and_harmless_to_post(plan, seed):
    chance, texts = random.Random(seed), soups(100_000, seed=seed)

    def anything(request):
        return json.dumps(invented(SCHEMAS[stage_of(request)], chance, texts))

    model, limits = ScriptedModel(*[anything] * 32), Limits(tool_turns=2)
    first = await plan(model, limits=limits)
    second = await plan(model, revise=first, limits=limits)
    rendered = render_revision(second, compared_with=first, footer=next(texts), next_line=NEXT)
    page = Page(rendered)

    assert second.readiness is not Readiness.APPROVED
    assert not (second.problems and second.readiness is Readiness.NEEDS_REVIEW)
    assert second.cost.calls <= 16
    assert page.effects == []
    assert headings(rendered) == HEADINGS
    assert page.tags.count("details") == page.closed.count("details")
    assert page.html.rstrip().rpartition("\n")[2].startswith("<p><strong>Next:")
    assert not re.search(r"^/close(\s|$)", rendered, re.MULTILINE)
    assert "ghp_a1B2" not in rendered
