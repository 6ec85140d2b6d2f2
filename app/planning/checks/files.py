"""Checks the files that a plan changes, and that its design stays within them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Design, FileChange
from app.domain.revision import Problem
from app.markdown import code_span
from app.planning.passages import sentences

_PLACEHOLDER = re.compile(
    r"[<>*?…]|(^|/)(\.\.\.|path/to/|your[_-])|(?<!\{)\{[\w,]*\}(?!\})|\.\w+ (\(|or )"
    r"|(?<![A-Za-z])(TBD|XX+|xxx+|NNN+|YYYY[MDHS]*)(?![A-Za-z])"
)
_SUGGESTIONS = 3

_SPAN = re.compile(r"`([^`\n]{1,300})`")
_LIKE_A_PATH = re.compile(r"(?:[\w.-]+/)+[\w-][\w.-]*\.[a-z]{1,5}")
# These patterns only match English. `mentioned_files` reports what they miss.
_NEGATION = re.compile(
    r"(?i)n['’]t\b|\b(no|not|never|nor|without|unchanged|untouched|instead of|rather than|"
    r"such as|for example|e\.g|later|follow-up)\b"
)
_CHANGE_BEFORE = re.compile(
    r"(?i)(\b(update|modify|edit|change|extend|rewrite|delete|remove|rename)( the file)?"
    r"|(^|, |\b(and|then|also|we) )(add|append|move) (`[^`]*`|[^`,;]){1,80} (to|into)) $"
)
_CHANGE_AFTER = re.compile(
    r"(?i) (also )?(gains|gets a new|(must|will|needs to|has to) change|(is|(must|will|should|"
    r"needs to|has to) be) (also )?(updated|modified|edited|changed|extended|deleted|removed))\b"
)


def file_problems(changes: Sequence[FileChange], workspace: Workspace) -> Iterator[Problem]:
    listed = Counter(change.path for change in changes)
    for change in {change.path: change for change in changes}.values():
        problem = (
            "is listed more than once"
            if listed[change.path] > 1
            else _path_problem(change, workspace)
        )
        if problem:
            yield Problem(subject=change.path, message=f"{code_span(change.path)} {problem}.")


def is_folder(path: str, workspace: Workspace) -> bool:
    position = bisect_left(workspace.paths, f"{path}/")
    return any(found.startswith(f"{path}/") for found in workspace.paths[position : position + 1])


def _path_problem(change: FileChange, workspace: Workspace) -> str | None:
    path = change.path
    if workspace.exists(path):
        return "is to be created, but exists already" if change.action == "create" else None
    if path.endswith("/") or is_folder(path, workspace):
        return "is a folder, not a file"
    if {"", ".", "..", ".git"} & set(path.split("/")) or re.search(r"[\\\0-\x1f]|^~|^\w:", path):
        return "is not a path from the repository's root"
    if _PLACEHOLDER.search(path):
        return "is a placeholder, not a real path"
    if change.action != "create":
        return f"does not exist at this commit{_same_name_hint(path, workspace)}"
    if any(workspace.exists(str(parent)) for parent in PurePosixPath(path).parents):
        return "cannot be created, because one of its folders is a file"
    return None


def _same_name_hint(path: str, workspace: Workspace) -> str:
    name = "/" + path.rpartition("/")[2].casefold()
    found = [other for other in workspace.paths if f"/{other}".casefold().endswith(name)]
    if not 0 < len(found) <= _SUGGESTIONS:
        return ""
    return f" (the name is found at {', '.join(map(code_span, found))})"


def silent_scope_changes(
    design: Design, plan: ActionPlan, workspace: Workspace
) -> Iterator[Problem]:
    declared = _declared(design, plan)
    parts = [("summary", design.summary, ()), *((s.name, s.body, s.files) for s in design.sections)]
    for name, prose, listed in parts:
        for path in dict.fromkeys([*listed, *_files_changed_in(prose, workspace)]):
            if path not in declared:
                message = (
                    f"The design's section {code_span(name)} touches {code_span(path)}, which is "
                    "neither in the action plan nor proposed as a change of scope."
                )
                yield Problem(subject=name, message=message)


def mentioned_files(design: Design, plan: ActionPlan, workspace: Workspace) -> list[str]:
    """The files that the design's text names, but that are neither changed nor cited."""
    known = _declared(design, plan) | {c.path for c in (*plan.citations, *design.citations)}
    texts = (design.summary, *(section.body for section in design.sections))
    named = dict.fromkeys(path for text in texts for path in _SPAN.findall(text))
    return [path for path in named if workspace.exists(path) and path not in known]


def is_negated(before: str) -> bool:
    """Whether the words before a name deny the change, or make it a mere example."""
    return bool(_NEGATION.search(_SPAN.sub("", before).rpartition(";")[2]))


def _declared(design: Design, plan: ActionPlan) -> set[str]:
    return {change.path for change in (*plan.files, *design.scope_changes)}


def _files_changed_in(prose: str, workspace: Workspace) -> Iterator[str]:
    """A file that has yet to be created, or one that a sentence says will change."""
    for sentence in (each for line in prose.split("\n") for each in sentences(line.lstrip("-* "))):
        for span in _SPAN.finditer(sentence):
            before, after = sentence[: span.start()][-300:], sentence[span.end() :]
            if is_negated(before):
                continue
            if workspace.exists(span[1]):
                if _CHANGE_BEFORE.search(before) or _CHANGE_AFTER.match(after):
                    yield span[1]
            elif _LIKE_A_PATH.fullmatch(span[1]) and is_folder(span[1].split("/")[0], workspace):
                yield span[1]
