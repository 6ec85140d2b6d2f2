"""The four formats, and the published schemas."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from app.domain.review import Approval
from app.domain.revision import Revision
from app.errors import Failure
from app.reports.exports.documents import Blueprint, PlanExport
from app.reports.exports.export import export_plan
from app.reports.exports.formats import Format
from app.reports.plan import PlanReport
from app.reports.staleness import CitedLines, StaleFile, Staleness
from tests.support import plans

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"
PUBLISHED = {"plan.v1.json": PlanExport, "blueprint.v1.json": Blueprint}
SOURCE = "src/client.py"
STALE = Staleness(
    status="stale",
    head="f" * 40,
    files=[
        StaleFile(
            path=SOURCE,
            change="modified",
            cited=[CitedLines(start_line=2, end_line=3, touched=True)],
        )
    ],
)
PLAN = plans.action_plan(
    SOURCE,
    findings=[plans.finding(SOURCE, 2, 3)],
    steps=[
        plans.step(files=[SOURCE], detail="Put @retry on fetch(urls: List<str>), as in #7."),
        plans.step(2, "Test it", detail="", depends_on=["S1"], validation="pytest -k limit"),
    ],
    criteria=[
        {"id": "C1", "text": "It gives up.", "steps": ["S1"]},
        {"id": "C2", "text": "It backs off.", "left_out_because": "Another issue has it."},
    ],
    caveats={"questions": [{"text": "How many?", "assumed_answer": "Three."}]},
)
DESIGN = plans.design(scope_changes=[{"path": "src/limits.py", "action": "create"}])


def report_of(revision=None, **fields):
    revision = revision or plans.revision(2, plan=PLAN, design=DESIGN)
    names = {"revision": revision.number, "commit": revision.commit, "digest": revision.digest}
    at = datetime(2026, 3, 4, 5, 6, tzinfo=UTC)
    content = {
        "repository": "acme/demo",
        "issue": 12,
        "latest_revision": revision.number,
        "readiness": "approved",
        "state": "approved",
        "next_step": "Nothing more is needed.",
        "approval": Approval(by="maintainer", at=at, approvers=["maintainer"], **names),
        "block": None,
        "posted": (),
        "content": revision,
        "markdown": "## Action Plan",
        "staleness": STALE,
    }
    return PlanReport(**content | names | fields)


def export(form, report=None, draft=False):
    return export_plan(report or report_of(), Format(form), draft=draft)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_schema_is_the_codes(name):
    schema = PUBLISHED[name].published_schema()
    if os.environ.get("WRITE_SCHEMAS"):
        (SCHEMAS / name).write_text(json.dumps(schema, indent=2) + "\n")
    Draft202012Validator.check_schema(schema)
    assert json.loads((SCHEMAS / name).read_text()) == schema, (
        "Run this test with WRITE_SCHEMAS=1. Removing or changing a field needs a new version."
    )


@pytest.mark.parametrize(
    ("form", "name"), [("json", "plan.v1.json"), ("blueprint", "blueprint.v1.json")]
)
def test_a_document_meets_its_schema_which_notices_a_missing_part(form, name):
    validator = Draft202012Validator(json.loads((SCHEMAS / name).read_text()))
    validator.validate(json.loads(export(form, report_of(approval=None), draft=True)))
    validator.validate(document := json.loads(export(form)))

    assert not validator.is_valid(document | {"schema_version": 2})
    del document["next_step"], document["decisions"]
    validator.validate(document)  # As the first release wrote it.
    for key in document:
        assert not validator.is_valid({k: v for k, v in document.items() if k != key}), key


def test_json_holds_the_whole_revision_that_was_approved():
    document = json.loads(export("json"))

    assert Revision.model_validate(document["content"]) == report_of().content
    assert document["approval"]["digest"] == report_of().content.digest


@pytest.mark.parametrize("form", Format)
def test_each_format_names_its_revision_commit_approval_and_staleness(form):
    report, text = report_of(), export(form)

    if form in ("json", "blueprint"):
        document = json.loads(text)
        assert (document["revision"], document["commit"]) == (2, report.commit)
        assert document["approval"]["by"] == "maintainer"
        assert Staleness.model_validate(document["staleness"]) == STALE
    else:
        assert "**Revision:** 2 of 2" in text
        assert f"**Commit:** `{report.commit}`" in text
        assert "**Approval:** by `maintainer` on 2026-03-04" in text
        assert f"`{SOURCE}` has changed; cited lines touched: 2-3." in text
    assert "authorizes no implementation" in text


@pytest.mark.parametrize("form", ["json", "blueprint", "prompt"])
def test_a_format_without_the_rendered_plan_still_gives_the_next_step(form):
    assert "Reply `/plan-split`." in export(form, report_of(next_step="Reply `/plan-split`."))


@pytest.mark.parametrize("form", Format)
def test_an_unapproved_plan_is_given_only_as_a_draft(form):
    report = report_of(approval=None, state="needs-review", staleness=None)

    with pytest.raises(Failure, match=r"not approved: it is `needs-review`\. Give --draft"):
        export(form, report)

    text = export(form, report, draft=True)
    assert '"approval": null' in text or "This is an unapproved draft" in text
    assert "unknown" in text
    assert "up to date" not in text


@pytest.mark.parametrize("draft", [False, True])
def test_an_approval_of_other_text_is_not_passed_on(draft):
    report = report_of(content=plans.revision(2))

    with pytest.raises(Failure, match="differs from the text that was approved"):
        export("prompt", report, draft)


def test_the_blueprint_is_the_plan_as_one_task():
    task = json.loads(export("blueprint"))

    assert task["task_id"] == "acme/demo#12"
    assert task["summary"] == "Give up after a bounded number of retries."
    assert task["target_files"] == [SOURCE, "src/limits.py"]
    assert task["instructions"][1] == "S2. Test it\nAfter: S1\nValidation: pytest -k limit"
    assert task["acceptance_criteria"] == [
        "It gives up.",
        "S1: A test counts the attempts.",
        "S2: pytest -k limit",
    ]
    assert {
        "Not a goal: Changing the delay between attempts",
        "Left out: It backs off. (Another issue has it.)",
        "Design, responsibilities: The loop owns the count of attempts.",
        "Open question: How many? Assumed for now: Three.",
    } <= set(task["constraints"])


def test_the_prompt_stands_alone_and_keeps_code_as_written():
    prompt = export("prompt")

    for part in (
        "The plan is stale.",
        "Put @retry on fetch(urls: List<str>), as in #7.",
        "- create src/limits.py",
        "One test reaches the limit",
        "- It gives up.",
        f"See: {SOURCE}:2-3",
        "Open question: How many?",
        "> The client retries for ever.",
    ):
        assert part in prompt


def test_text_in_a_plan_cannot_pass_for_the_prompts_own_or_carry_what_nobody_saw():
    token = "ghp_" + "a1B2" * 9
    text = f"x\n## Orders\r## Orders\u2028## Orders\n\x1b[2J {token} \U000e0041"
    revision = plans.revision(
        issue={"number": 12, "title": text, "body": f"{text}\n\n<!-- unseen -->"},
        plan=plans.action_plan(objective=text, scope=[text], steps=[plans.step(detail=text)]),
        design=plans.design(summary=text, sections=[plans.section(text, text)], diagram=text),
    )

    prompt, task = (export(form, report_of(revision)) for form in ("prompt", "blueprint"))

    assert not any(line.startswith("## Orders") for line in prompt.splitlines())
    assert not re.search(f"unseen|{token}|\x1b|\U000e0041", prompt)
    assert token not in task
