"""A comparison as Markdown: in full, or as counts that quote nothing of the revision."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from app.domain.pr_check import DiffLine, Opinion, PlannedFile, PullRequestCheck, StepCheck
from app.markdown.defuse import code_span, defuse_line
from app.markdown.layout import WARNING, blocks, bullets, titled
from app.markdown.phrases import counted, listed

MOST_UNPLANNED_LISTED = 50


def summary_of(comparison: PullRequestCheck) -> str:
    """One line."""
    return " ".join([_counts(comparison), *_tally(comparison), *comparison.notes])


def render_counts(comparison: PullRequestCheck) -> str:
    return blocks("## Plan check", summary_of(comparison))


def render_check(comparison: PullRequestCheck) -> str:
    absent = "not touched" if comparison.is_complete else "not seen"
    return blocks(
        "## Plan check",
        _counts(comparison),
        bullets(comparison.notes),
        *(_step(step, comparison.url, absent) for step in comparison.steps),
        "---",
        titled(f"Planned files {absent}", _paths(comparison.untouched)),
        titled(f"Planned tests {_missing(comparison)}", _paths(comparison.missing_tests)),
        titled("Changes outside the plan", _unplanned(comparison)),
        f"<sub>{_basis(comparison)}</sub>",
    )


def _counts(comparison: PullRequestCheck) -> str:
    files, tests = comparison.files, len(comparison.missing_tests)
    outside = len(comparison.unplanned) + comparison.unplanned_hidden
    plans_tests = any(file.is_test for file in files)
    about_tests = f"{counted(tests, 'planned test file')} {_missing(comparison)}"
    return (
        f"Pull request #{comparison.pull_request} against revision {comparison.revision}: "
        f"{len(files) - len(comparison.untouched)} of {counted(len(files), 'planned file')} "
        f"touched, {counted(outside, 'file')} changed outside the plan, "
        f"{about_tests if plans_tests else 'no test file planned'}."
    )


def _missing(comparison: PullRequestCheck) -> str:
    return "missing" if comparison.is_complete else "not seen"


def _tally(comparison: PullRequestCheck) -> list[str]:
    tally = Counter(step.opinion.judgement for step in comparison.steps if step.opinion)
    counts = listed([f'{count} "{judgement}"' for judgement, count in tally.items()])
    return [f"The model's opinion of the steps: {counts}."] if tally else []


def _step(step: StepCheck, url: str, absent: str) -> str:
    return blocks(
        f"### {defuse_line(f'{step.id}. {step.title}')}",
        bullets(_file(file, absent) for file in step.files) or "This step names no file.",
        _opinion(step.opinion, url) if step.opinion else "",
    )


def _file(file: PlannedFile, absent: str) -> str:
    name = code_span(file.path)
    if file.status is None:
        return f"❌ {name}: {absent}"
    is_gone = file.status == "removed"
    if file.status != "renamed" and is_gone != (file.action == "delete"):
        return f"{WARNING} {name}: {defuse_line(file.status)}, but the plan was to {file.action} it"
    return f"✅ {name}: {defuse_line(file.status)}"


def _opinion(opinion: Opinion, url: str) -> str:
    lost = f"Left out, as the diff does not bear it out: {counted(opinion.unverified, 'citation')}."
    text = blocks(
        f"**The model's opinion: {opinion.judgement}.** {defuse_line(opinion.reason)}",
        bullets(_citation(line, url) for line in opinion.citations),
        lost if opinion.unverified else "",
    )
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _citation(line: DiffLine, url: str) -> str:
    side, verb = ("L", "removes") if line.is_removed else ("R", "adds")
    anchor = f"diff-{hashlib.sha256(line.path.encode()).hexdigest()}{side}{line.number}"
    place = code_span(f"{line.path}:{line.number}")
    return f"[{place}]({url}/files#{anchor}) {verb} {code_span(line.text)}"


def _paths(files: Sequence[PlannedFile]) -> str:
    return bullets(code_span(file.path) for file in files)


def _unplanned(comparison: PullRequestCheck) -> str:
    listed_here = comparison.unplanned[:MOST_UNPLANNED_LISTED]
    more, hidden = len(comparison.unplanned) - len(listed_here), comparison.unplanned_hidden
    lines = [
        f"{code_span(file.path)}: {defuse_line(file.status)}, +{file.additions} -{file.deletions}"
        for file in listed_here
    ]
    lines.append(f"{more:,} more" if more else "")
    lines.append(f"{counted(hidden, 'file')} in paths that the policy hides" if hidden else "")
    return bullets(lines)


def _basis(comparison: PullRequestCheck) -> str:
    by_code = "Code compared the files by name. A touched file does not show that its step is done."
    if comparison.model is None:
        return f"{by_code} No model judged the steps."
    return (
        f"{by_code} The opinions are those of {code_span(comparison.model)}, which ran nothing; "
        "code found each cited line in the diff."
    )
