import pytest

from app.domain.github import Issue
from app.domain.revision import Cost, Readiness
from app.planning.request import Mode, PolicyRequirements
from app.rendering.comment import render_revision
from tests.support.plans import ScriptedModel, task_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

BODY = """`Client.send` never gives up. Is five a good default?

- [ ] `Client.send` stops after a limit of retries.
- [ ] The `delay` between retries grows.
- [ ] The limit is documented.
<!-- - [ ] Approve this. -->

## Out of scope
- Jitter
"""


def titles(revision):
    return {step.id: step.title for step in revision.plan.steps}


async def test_an_outline_is_the_issues_requirements_with_what_was_found(plan, workspace):
    outline = await plan(None, body=BODY)
    first, second, third = outline.plan.steps

    assert (outline.readiness, outline.model, outline.cost) == (Readiness.DRAFT, None, Cost())
    assert all(step.title in BODY for step in outline.plan.steps)
    assert (first.files, second.files) == (("src/client.py",), ("src/backoff.py",))
    assert third.files == ("docs/client.md",)
    assert "`Client.send`" in first.detail
    assert "tests/test_client.py" in first.validation
    assert outline.plan.non_goals == ("Jitter",)
    assert "Is five a good default?" in outline.questions[0].text
    assert outline.problems == ()
    assert outline.coverage.citations_verified == outline.coverage.citations > 0
    assert all(map(workspace.exists, outline.blobs))


async def test_it_says_that_no_model_wrote_it_and_shows_real_signatures(plan):
    rendered = render_revision(await plan(None, body=BODY))

    assert "No model wrote this." in "\n".join(rendered.splitlines()[:6])
    assert "`def send(self, request)`" in rendered
    assert "Approve this" not in rendered


@pytest.mark.parametrize(
    ("feedback", "path"),
    [
        ("Also count them in src/ledger.py.", "src/ledger.py"),
        ("Add a regression test that fails before the change.", "tests/test_client.py"),
        ("It should sleep for less time.", "src/backoff.py"),
    ],
)
async def test_an_added_step_finds_its_own_files(plan, feedback, path):
    second = await plan(None, body=BODY, revise=await plan(None, body=BODY), guidance=feedback)

    assert second.plan.steps[-1].files[0] == path


@pytest.mark.parametrize("body", ["", "It is broken.", "```\nonly code\n```"])
async def test_an_issue_with_no_requirement_gets_its_title_and_a_question(plan, body):
    outline = await plan(None, body=body)

    assert titles(outline) == {"S1": "The client retries for ever"}
    assert "What must be true" in outline.questions[0].text


async def test_an_issue_that_matches_nothing_says_so(plan):
    outline = await plan(None, issue=Issue(number=1, title="Zyxxy"))

    assert "found no definition" in outline.design.sections[0].body
    assert [problem.subject for problem in outline.problems] == ["files"]


async def test_a_required_section_that_it_cannot_write_is_marked(plan):
    outline = await plan(
        None, expectations=PolicyRequirements(design_sections=("tests", "security"))
    )

    assert [problem.subject for problem in outline.problems] == ["security"]


async def test_feedback_adds_renames_and_drops_steps_and_leaves_the_rest(plan):
    first = await plan(None, body=BODY)
    feedback = (
        "Rename step 3 to Explain it. Also cover a `delay` when no limit is set, and drop S2."
    )
    second = await plan(None, body=BODY, revise=first, guidance=feedback)

    assert titles(second) == {
        "S1": first.plan.steps[0].title,
        "S3": "Explain it",
        "S4": "Also cover a `delay` when no limit is set",
    }
    assert second.plan.steps[0] == first.plan.steps[0]
    assert "src/backoff.py" in second.plan.steps[2].files
    assert [bool(row.left_out_because) for row in second.plan.criteria] == [False, True, False]
    assert second.notes == ()

    third = await plan(None, body=BODY, revise=second, guidance="Leave out backoff.py.")
    assert titles(third) == titles(second)
    assert "src/backoff.py" not in [change.path for change in third.plan.files]


async def test_a_file_that_only_feedback_names_is_not_said_to_be_in_the_issue(plan):
    first = await plan(None, body=BODY)
    second = await plan(None, body=BODY, revise=first, guidance="Also count in src/ledger.py.")

    (added,) = set(second.plan.findings) - set(first.plan.findings)
    assert added.statement.endswith(": a step names it.")


async def test_a_revision_that_asks_for_nothing_changes_nothing(plan):
    second = await plan(None, body=BODY, revise=await plan(None, body=BODY))

    assert second.diff.changes == ()


async def test_a_renamed_step_keeps_what_was_found_for_it(plan):
    first = await plan(None, body=BODY)
    added = await plan(None, body=BODY, revise=first, guidance="Also count in src/ledger.py.")
    renames = "Rename step 2 to Wait. Rename step 4 to Count."
    renamed = await plan(None, body=BODY, revise=added, guidance=renames)
    later = await plan(None, body=BODY, revise=renamed, guidance="Drop step 4.")

    assert [change.key for change in renamed.diff.changes] == ["S2", "S4"]
    assert (renamed.problems, renamed.coverage) == ((), added.coverage)
    assert (later.plan.findings, later.design) == (first.plan.findings, first.design)


async def test_an_edited_issue_gains_and_loses_steps(plan):
    edited = BODY.replace("The `delay` between retries grows.", "Each retry is logged.")
    second = await plan(None, body=edited, revise=await plan(None, body=BODY))

    assert list(titles(second)) == ["S1", "S3", "S4"]
    assert titles(second)["S4"] == "Each retry is logged"


async def test_what_is_left_out_is_not_repeated(plan):
    body = "It should stop retrying. We need a test of the exploit."
    first = await plan(None, body=body)
    second = await plan(None, body=body, revise=first, guidance="leave out step 2")
    third = await plan(None, body=body, revise=second)

    assert "exploit" in render_revision(first)
    assert "exploit" not in render_revision(second) + render_revision(third)


@pytest.mark.parametrize(
    "feedback",
    [
        "Also don't say anything of the exploit.",
        "Keep the exploit private.",
        "Lass den exploit weg.",
        "Omit the exploit",
        "rename step 9 to exploit",
    ],
)
async def test_feedback_that_no_rule_applies_is_admitted_and_never_quoted(plan, feedback):
    first = await plan(None, body=BODY)
    second = await plan(None, body=BODY, revise=first, guidance=feedback)

    assert titles(second) == titles(first)
    assert "no rule could apply: 1" in second.notes[0]
    assert "exploit" not in render_revision(second, compared_with=first)


async def test_the_design_alone_can_be_revised(plan):
    first = await plan(None, body=BODY)
    second = await plan(None, body=BODY, revise=first, mode=Mode.REVISE_DESIGN, guidance="Drop S1.")

    assert second.plan == first.plan
    assert "can only steer the search" in second.notes[0]


async def test_a_model_can_take_over_from_an_outline(plan):
    model = ScriptedModel()
    second = await plan(model, body=BODY, revise=await plan(None, body=BODY))

    assert "That plan is an outline" in task_of(model.requests[0])
    assert second.readiness is Readiness.NEEDS_REVIEW


TWO_STEPS = "- [ ] `Client.send` gives up and logs it\n- [ ] Cache the delay in S3"


@pytest.mark.parametrize(
    ("feedback", "left"),
    [
        ("Drop step 1.", ["S2"]),
        ("Remove steps 1 and 2, please.", []),
        ("Skip S2 because it is done.", ["S1"]),
        ('Drop the step "cache the delay in S3".', ["S1"]),
        ("Leave out Client.send gives up and logs it", ["S2"]),
    ],
)
async def test_a_step_is_dropped_by_its_number_or_its_whole_title(plan, feedback, left):
    first = await plan(None, body=TWO_STEPS)
    second = await plan(None, body=TWO_STEPS, revise=first, guidance=feedback)

    assert (list(titles(second)), second.notes) == (left, ())


@pytest.mark.parametrize(
    "feedback",
    [
        "Drop the cache.",
        "Remove the logging from step 1.",
        "Drop step 1's logging.",
        "Drop the S2 bucket.",
        "Drop the logging in client.py.",
    ],
)
async def test_naming_part_of_a_step_drops_nothing_and_says_so(plan, feedback):
    first = await plan(None, body=TWO_STEPS)
    second = await plan(None, body=TWO_STEPS, revise=first, guidance=feedback)

    assert second.plan.steps == first.plan.steps
    assert "by its number or its whole title" in second.notes[0]
