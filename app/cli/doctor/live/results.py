"""What is said of each step that ended. It is counts and our own words, never what was read."""

from collections import Counter
from importlib.metadata import version

from app.cli.doctor.result import DoctorResult, ok, skipped, warning
from app.codesearch.history.packed import HistoryGap
from app.codesearch.workspace import Workspace
from app.config.policy.model import Policy
from app.domain.revision import Revision
from app.errors import Failure
from app.investigation.evidence import Evidence
from app.investigation.images.result import IssueImages
from app.jobs.services import Settings
from app.llm.limits import Limits
from app.llm.loop import STOPPED_EARLY
from app.markdown import count_of, split_comment
from app.publishing.comments import LONGEST_PART
from app.reports.status import render_in_review
from app.store.records import Admission, PlanState


def of_settings(settings: Settings) -> DoctorResult:
    model = settings.model
    used = f"{model.model} through {model.provider}" if model.uses_model else "no model"
    database = "PostgreSQL" if settings.server.database_url else "SQLite"
    return ok(f"Groundplan {version('groundplan')}, with {used}, on {database}.")


def of_policy(admission: Admission, limits: Limits) -> DoctorResult:
    commit = f", at commit {admission.commit[:7]}" if admission.commit else ""
    allowed = f"A run may take ${limits.dollars:.2f} and {limits.deadline_seconds:g} s."
    return ok(f"The {admission.policy.source.origin} policy{commit}. {allowed}")


async def of_history(workspace: Workspace) -> DoctorResult:
    try:
        history = await workspace.file_history("", skip=0, count=1)
    except Failure as failure:
        if failure.code != "no-history":
            raise
        if failure.message == HistoryGap.SWITCHED_OFF.note:
            return skipped(failure.message)
        fix = "Check that the host allows partial clones, or lower GROUNDPLAN_HISTORY_COMMITS."
        return warning(f"{failure} Plans are made without it.", fix)
    return ok(f"{count_of(history.searched, 'commit')} read.")


def of_images(images: IssueImages) -> DoctorResult:
    read, reasons = f"{count_of(len(images.shown), 'image')} read.", Counter(images.unread.values())
    if not reasons:
        return ok(read if images.shown else "There are none.")
    causes = " ".join(f"{count} not read, as {each.cause}." for each, count in reasons.items())
    otherwise = "Check that the upload opens, and that this machine can reach GitHub's uploads."
    fixes = dict.fromkeys(each.advice or otherwise for each in reasons)
    return warning(f"{read} {causes}", " ".join(fixes))


def of_evidence(evidence: Evidence) -> DoctorResult:
    notes = evidence.notes
    detail = (
        f"{len(evidence.text):,} characters, with {count_of(len(evidence.shown_log.files), 'file')}"
        f" and {count_of(len(notes.references_read), 'reference')}."
    )
    if unread := len(notes.references_missing):
        fix = "If they exist, install the App there and see GROUNDPLAN_READABLE_REPOSITORIES."
        return warning(f"{detail} {count_of(unread, 'reference')} could not be read.", fix)
    return ok(detail)


def of_checks(revision: Revision) -> DoctorResult:
    coverage = revision.coverage
    detail = (
        f"{count_of(len(revision.plan.steps), 'step')}, {coverage.citations_verified} of "
        f"{count_of(coverage.citations, 'citation')} verified, `{revision.readiness}`."
    )
    failing = ", ".join(dict.fromkeys(check.name for check in revision.checks if check.problems))
    problems = [f"Checks that found a problem: {failing}."] if failing else []
    if stops := [note for note in revision.notes if note.startswith(STOPPED_EARLY)]:
        fix = "Raise the limit that was reached, or mend the failure above."
        return warning(" ".join([detail, *problems, *stops]), fix)
    if problems:
        fix = "A real `/plan` marks them in the plan. If it is usual, use a more capable model."
        return warning(" ".join([detail, *problems]), fix)
    return ok(detail)


def of_rendering(
    revision: Revision, state: PlanState, policy: Policy, page_url: str | None
) -> DoctorResult:
    markdown = render_in_review(revision, state, policy, page_url=page_url)
    comments = count_of(len(split_comment(markdown, LONGEST_PART)), "comment")
    return ok(f"{len(markdown):,} characters, for {comments}. Not posted, and not kept.")
