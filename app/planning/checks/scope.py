"""A design touches the plan's files, or says that it needs others. It is never silent."""

import re
from collections.abc import Iterator

from app.investigation.workspace import Workspace
from app.planning.checks.files import is_folder
from app.planning.passages import sentences
from app.planning.plan import ActionPlan, Design
from app.planning.revision import Problem
from app.text.defuse import code_span

_SPAN = re.compile(r"`([^`\n]{1,300})`")
_LIKE_A_PATH = re.compile(r"(?:[\w.-]+/)+[\w-][\w.-]*\.[a-z]{1,5}")
# These nets catch English alone. `mentioned_files` is for whatever they miss.
_DENIAL = re.compile(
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


def silent_scope_changes(
    design: Design, plan: ActionPlan, workspace: Workspace
) -> Iterator[Problem]:
    declared = _declared(design, plan)
    parts = [("summary", design.summary, ()), *((s.name, s.body, s.files) for s in design.sections)]
    for name, prose, listed in parts:
        for path in dict.fromkeys([*listed, *_touched_in(prose, workspace)]):
            if path not in declared:
                message = (
                    f"The design's section {code_span(name)} touches {code_span(path)}, which is "
                    "neither in the action plan nor proposed as a change of scope."
                )
                yield Problem(subject=name, message=message)


def mentioned_files(design: Design, plan: ActionPlan, workspace: Workspace) -> list[str]:
    """Files that the prose names, and that are neither to be changed nor cited as built upon."""
    known = _declared(design, plan) | {c.path for c in (*plan.citations, *design.citations)}
    texts = (design.summary, *(section.body for section in design.sections))
    named = dict.fromkeys(path for text in texts for path in _SPAN.findall(text))
    return [path for path in named if workspace.exists(path) and path not in known]


def _declared(design: Design, plan: ActionPlan) -> set[str]:
    return {change.path for change in (*plan.files, *design.scope_changes)}


def _touched_in(prose: str, workspace: Workspace) -> Iterator[str]:
    """A file that has yet to be created, or one that a sentence says will change."""
    for sentence in (each for line in prose.split("\n") for each in sentences(line.lstrip("-* "))):
        for span in _SPAN.finditer(sentence):
            before, after = sentence[: span.start()][-300:], sentence[span.end() :]
            if _DENIAL.search(_SPAN.sub("", before).rpartition(";")[2]):
                continue
            if workspace.exists(span[1]):
                if _CHANGE_BEFORE.search(before) or _CHANGE_AFTER.match(after):
                    yield span[1]
            elif _LIKE_A_PATH.fullmatch(span[1]) and is_folder(span[1].split("/")[0], workspace):
                yield span[1]
