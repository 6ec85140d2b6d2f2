"""Checks a plan in Groundplan's JSON as the planner would, and finds each result's line in it."""

import json
import re
from collections.abc import Iterator

from app.cli.verify.plan_input import PLAN_KEY, SavedPlan
from app.cli.verify.report import Evidence, Fault, Report, name_fault
from app.codesearch.workspace import Workspace
from app.domain.names import NameStatus
from app.planning.verification import verify_saved_plan
from app.rendering.links import SHORT_COMMIT

_CITATION_LABEL = re.compile(r"(.+):(\d+)(?:-(\d+))?")


async def verify_json(text: str, saved: SavedPlan, workspace: Workspace) -> Report:
    issue = f"{saved.issue.title}\n{saved.issue.body}" if saved.issue else ""
    result = await verify_saved_plan(saved.plan, saved.design, workspace, issue=issue)
    names = [each.model_copy(update={"line": line_of(each.name, text)}) for each in result.names]
    missing = {each.name: each for each in names if each.status is NameStatus.MISSING}
    faults = [
        name_fault(missing[problem.subject])
        if problem.subject in missing
        else Fault(line=line_of(problem.subject, text), message=problem.message)
        for problem in result.problems
    ]
    faulty = {problem.subject for problem in result.problems}
    evidence = [
        Evidence(
            line=line_of(finding.statement, text),
            statement=finding.statement,
            quote=finding.quote,
            citations=tuple(citation.label for citation in finding.citations),
        )
        for finding in (*result.plan.findings, *(result.design.findings if result.design else ()))
        if finding.quote and finding.statement not in faulty
    ]
    return Report(
        faults=tuple(faults),
        names=tuple(names),
        evidence=() if saved.model is None else tuple(evidence),
        omissions=result.omissions,
        notes=tuple(_notes(saved, workspace)),
    )


def line_of(subject: str, text: str) -> int:
    """Where the JSON's plan first has the subject, or else where the plan starts."""
    start = key.start() if (key := PLAN_KEY.search(text)) else 0
    matches = (re.compile(pattern).search(text, start) for pattern in _patterns(subject))
    position = next((match.start() for match in matches if match), start)
    return text.count("\n", 0, position) + 1


def _patterns(subject: str) -> Iterator[str]:
    """The most exact comes first."""
    if label := _CITATION_LABEL.fullmatch(subject):
        lines = rf'"start_line":\s*{label[2]},\s*"end_line":\s*{label[3] or label[2]}\b'
        yield rf'"{_in_json(label[1])}",\s*{lines}'
    yield rf'"{_in_json(subject)}",\s*"action"'
    yield f'["`]{_in_json(subject)}["`]'
    yield _in_json(subject)


def _in_json(text: str) -> str:
    spellings = (json.dumps(text, ensure_ascii=escapes)[1:-1] for escapes in (True, False))
    return f"(?:{'|'.join(map(re.escape, spellings))})"


def _notes(saved: SavedPlan, workspace: Workspace) -> Iterator[str]:
    if saved.commit and workspace.commit and saved.commit != workspace.commit:
        yield (
            f"The plan was made at commit {saved.commit[:SHORT_COMMIT]}, and this checkout is at "
            f"{workspace.commit[:SHORT_COMMIT]}. Its line numbers may have moved."
        )
