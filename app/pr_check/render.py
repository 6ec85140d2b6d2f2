"""A check as Markdown: in full, or as counts that quote nothing of the revision."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from app.domain.pr_check import (
    Comparison,
    DiffLine,
    Opinion,
    PlannedFile,
    PlannedName,
    PullRequestCheck,
    StepCheck,
    WholeFileChange,
    WorkTreeCheck,
)
from app.markdown import (
    WARNING,
    blocks,
    bullets,
    code_span,
    count_of,
    defuse_line,
    join_words,
    with_title,
)
from app.rendering.links import SHORT_COMMIT

MAX_UNPLANNED_LISTED = 50

_BY_CODE = "Code compared the files by name. A touched file does not show that its step is done."


def summary_of(check: PullRequestCheck) -> str:
    """The check's counts and notes, on one line."""
    return " ".join([_counts(check, _subject(check)), *_tally(check), *check.notes])


def render_counts(check: PullRequestCheck) -> str:
    return blocks("## Plan check", summary_of(check))


def render_check(check: PullRequestCheck) -> str:
    return blocks(_render(check, _subject(check), check.url), f"<sub>{_basis(check)}</sub>")


def render_work_tree_check(check: WorkTreeCheck) -> str:
    subject = f"Changes since {code_span(check.base[:SHORT_COMMIT])}"
    return blocks(_render(check, subject), f"{_BY_CODE} Nothing was run.")


def _subject(check: PullRequestCheck) -> str:
    return f"Pull request #{check.pull_request}"


def _render(check: Comparison, subject: str, url: str = "") -> str:
    untouched_steps = [_title(step) for step in check.steps if step.status == "untouched"]
    absent = "not touched" if check.is_complete else "not seen"
    return blocks(
        "## Plan check",
        _counts(check, subject),
        bullets(check.notes),
        *(_step(step, url, absent) for step in check.steps),
        "---",
        with_title(f"Steps {absent}", bullets(untouched_steps)),
        with_title(f"Planned files {absent}", _paths(check.untouched)),
        with_title(f"Planned tests {_word_for_missing(check)}", _paths(check.missing_tests)),
        with_title("New names", bullets(map(_name, check.names))),
        with_title("Changes outside the plan", _unplanned(check)),
    )


def _counts(check: Comparison, subject: str) -> str:
    files, tests = check.files, len(check.missing_tests)
    outside = len(check.unplanned) + check.unplanned_hidden
    plans_tests = any(file.is_test for file in files)
    about_tests = f"{count_of(tests, 'planned test file')} {_word_for_missing(check)}"
    added = sum(name.status == "added" for name in check.names)
    about_names = f", {added} of {count_of(len(check.names), 'new name')} added"
    return (
        f"{subject} against revision {check.revision}: "
        f"{len(files) - len(check.untouched)} of {count_of(len(files), 'planned file')} "
        f"touched, {count_of(outside, 'file')} changed outside the plan, "
        f"{about_tests if plans_tests else 'no test file planned'}"
        f"{about_names if check.names else ''}."
    )


def _word_for_missing(check: Comparison) -> str:
    return "missing" if check.is_complete else "not seen"


def _tally(check: PullRequestCheck) -> list[str]:
    tally = Counter(step.opinion.judgement for step in check.steps if step.opinion)
    counts = join_words([f'{count} "{judgement}"' for judgement, count in tally.items()])
    return [f"The model's opinion of the steps: {counts}."] if tally else []


def _title(step: StepCheck) -> str:
    return defuse_line(f"{step.id}. {step.title}")


def _step(step: StepCheck, url: str, absent: str) -> str:
    return blocks(
        f"### {_title(step)}",
        bullets(_file(file, absent) for file in step.files) or "This step names no file.",
        _opinion(step.opinion, url) if step.opinion else "",
    )


def _file(file: PlannedFile, absent: str) -> str:
    name = code_span(file.path)
    if file.status is None:
        return f"❌ {name}: {absent}"
    if file.is_against_plan:
        return f"{WARNING} {name}: {defuse_line(file.status)}, but the plan was to {file.action} it"
    return f"✅ {name}: {defuse_line(file.status)}"


def _name(planned: PlannedName) -> str:
    name = code_span(planned.name)
    if planned.path:
        return f"✅ {name}: in {code_span(planned.path)}"
    if planned.status == "missing":
        return f"❌ {name}: did not appear"
    return f"{WARNING} {name}: not seen, but some changes could not be read"


def _opinion(opinion: Opinion, url: str) -> str:
    lost = (
        f"Left out, as the diff does not bear it out: {count_of(opinion.unverified, 'citation')}."
    )
    text = blocks(
        f"**The model's opinion: {opinion.judgement}.** {defuse_line(opinion.reason)}",
        bullets(
            [
                *(_citation(line, url) for line in opinion.citations),
                *map(_file_change, opinion.file_changes),
            ]
        ),
        lost if opinion.unverified else "",
    )
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _citation(line: DiffLine, url: str) -> str:
    side, verb = ("L", "removes") if line.is_removed else ("R", "adds")
    anchor = f"diff-{hashlib.sha256(line.path.encode()).hexdigest()}{side}{line.number}"
    place = code_span(f"{line.path}:{line.number}")
    return f"[{place}]({url}/files#{anchor}) {verb} {code_span(line.text)}"


def _file_change(change: WholeFileChange) -> str:
    origin = f" from {code_span(change.previous_path)}" if change.previous_path else ""
    return f"{code_span(change.path)} is {defuse_line(change.status)}{origin}"


def _paths(files: Sequence[PlannedFile]) -> str:
    return bullets(code_span(file.path) for file in files)


def _unplanned(check: Comparison) -> str:
    listed_here = check.unplanned[:MAX_UNPLANNED_LISTED]
    more, hidden = len(check.unplanned) - len(listed_here), check.unplanned_hidden
    lines = [
        f"{code_span(file.path)}: {defuse_line(file.status)}, +{file.additions} -{file.deletions}"
        for file in listed_here
    ]
    lines.append(f"{more:,} more" if more else "")
    lines.append(f"{count_of(hidden, 'file')} in paths that the policy hides" if hidden else "")
    return bullets(lines)


def _basis(check: PullRequestCheck) -> str:
    if check.model is None:
        return f"{_BY_CODE} No model judged the steps."
    return (
        f"{_BY_CODE} The opinions are those of {code_span(check.model)}, which ran nothing; "
        "code found each cited change in the diff."
    )
