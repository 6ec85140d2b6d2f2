"""Exports a plan in any format. An unapproved plan is refused unless a draft is asked for."""

import json

from app.errors import Failure
from app.markdown import blocks, defuse_line
from app.reports.exports.brief import render_brief
from app.reports.exports.documents import blueprint, plan_export
from app.reports.exports.formats import Format
from app.reports.exports.provenance import Provenance, provenance_text
from app.reports.plan import PlanReport


def export_plan(
    report: PlanReport, form: Format, *, draft: bool, draft_option: str = "--draft"
) -> str:
    """`draft_option` is what the refusal tells the user to add, in order to get a draft."""
    require_approval(report, draft, draft_option)
    match form:
        case Format.JSON:
            return as_json(plan_export(report))
        case Format.BLUEPRINT:
            return as_json(blueprint(report))
        case Format.MARKDOWN:
            return _markdown(report)
        case Format.PROMPT:
            return render_brief(report)


def as_json(document: Provenance) -> str:
    """The output is ASCII, so it works in any pipe and holds no terminal escape sequence."""
    return json.dumps(document.model_dump(mode="json"), indent=2)


def require_approval(
    report: PlanReport, draft: bool, draft_option: str, purpose: str = "export it"
) -> None:
    name = f"Revision {report.revision} of {report.repository}#{report.issue}"
    if report.approval is None and not draft:
        reason = f"{name} is not approved: it is `{report.state}`."
        fix = f"Give {draft_option} to {purpose} anyway. On the issue: {report.next_step}"
        raise Failure("not-approved", f"{reason} {fix}")
    if report.approval and report.approval.digest != report.content.digest:
        raise Failure("not-as-approved", f"{name} differs from the text that was approved.")


def _markdown(report: PlanReport) -> str:
    title = defuse_line(report.content.issue.title)
    heading = f"# Plan for `{report.repository}#{report.issue}`: {title}"
    return blocks(heading, provenance_text(report), "---", report.markdown)
