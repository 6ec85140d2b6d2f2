"""Finds the files that a plan may have forgotten: uses of what it changes, and companions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from app.codesearch.results import Companion, Use
from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Design, FileChange
from app.domain.revision import Omission, Omissions, Revision
from app.markdown import code_span, count_of, join_words
from app.planning.checks.files import is_negated
from app.planning.passages import sentences

MAX_CHANGED_NAMES = 20
MAX_FILES = 20
_NAMED_LINES = 5

# These patterns only match English. In any language, a plan can list its `changed_names`.
_KIND = r"(?: (?:function|method|helper|class|type|constant))?"
_NAME = rf"(?:the )?(?:\w+ )?`(?P<name>[\w#$.:]{{1,200}})(?:\([^`]{{0,200}}\))?`{_KIND}"
_WORDS = r"(?:(?!optional)[\w-]+ |`[^`]{1,80}` ){0,4}"
_PARAMETER = rf"{_WORDS}(?:parameter|argument)s?(?: `[^`]{{1,80}}`)?"
_CHANGES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\brenam(?:e|es|ing) {_NAME}",
        rf"\b(?:remove|delete|drop)s? {_NAME}(?=[.,;:]|$| and | from `[^`]*\.\w+`| entirely)",
        rf"{_NAME} (?:is|will be) (?:renamed|removed|deleted)\b(?! from)",
        rf"\bchang(?:e|es|ing) the (?:signature|return type|parameters|arguments) of {_NAME}",
        rf"\bchang(?:e|es|ing) {_NAME}(?:'s signature| to (?:take|accept) )",
        rf"\b(?:add|remove|drop|rename)s? {_PARAMETER} (?:to|from|of) {_NAME}",
        rf"{_NAME} (?:gains|loses|now takes) {_PARAMETER}",
    )
)
_FILE = r"`[\w./-]{1,200}\.\w{1,8}`"
_FILES = rf"(?P<name>{_FILE}(?:(?:,|,? and) {_FILE}){{0,12}})"
_DELETIONS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:remove|delete)s?[*:]{{0,3}} (?:the )?(?:files? |modules? )?{_FILES}"
        r"(?=[.;]|$|,? and (?!`)| entirely)",
        rf"{_FILES} (?:(?:is|are|will be) (?:removed|deleted)\b(?! from)|\((?:delete|remove)d?\))",
    )
)


async def find_omissions(
    plan: ActionPlan, design: Design | None, workspace: Workspace
) -> Omissions:
    changes = (*plan.files, *(design.scope_changes if design else ()))
    planned = sorted({change.path for change in changes})
    why: dict[str, list[str]] = defaultdict(list)
    names, searched = await _changed_names(plan, design, changes, workspace), []
    for name in names[:MAX_CHANGED_NAMES]:
        if (uses := await workspace.uses(name, planned, or_field=True)) is not None:
            searched.append(name)
            for path, in_file in groupby(uses, lambda use: use.path):
                why[path].append(_use_clause(name, list(in_file)))
    companions = await workspace.companions([c.path for c in changes if c.action == "modify"])
    for companion in companions.files:
        why[companion.path] = why[companion.path] or [_companion_clause(companion)]
    remarks = [*plan.non_goals, *plan.caveats.risks, *(design.caveats.risks if design else ())]
    omitted = [path for path in why if path not in planned and workspace.exists(path)]
    files = [
        Omission(
            path=path,
            message=f"{code_span(path)} {join_words(why[path])}.",
            explanation=_remark_on(path, remarks),
        )
        for path in omitted[:MAX_FILES]
    ]
    return Omissions(
        files=tuple(files),
        further_files=len(omitted[MAX_FILES:]),
        changed_names=tuple(searched),
        unsearched_names=len(names) - len(searched),
        commits=companions.searched,
    )


class OmissionReminders:
    """Gives the model one chance for each omission, and interrupts each stage at most once."""

    def __init__(self, workspace: Workspace, base: Revision | None) -> None:
        self._workspace = workspace
        self._raised = (
            {each.path for each in base.omissions.files} if base and base.omissions else set()
        )
        self._stages: set[str] = set()

    async def about(self, plan: ActionPlan, design: Design | None = None) -> tuple[str, ...]:
        stage = "design" if design else "plan"
        if stage in self._stages:
            return ()
        found = (await find_omissions(plan, design, self._workspace)).files
        new = [each for each in found if not each.explanation and each.path not in self._raised]
        if new:
            self._stages.add(stage)
            self._raised.update(each.path for each in new)
        advice = (
            f"Take it in, or name it in a {'risk' if design else 'non-goal'} that says why not."
        )
        return tuple(f"{each.message} The plan does not list it. {advice}" for each in new)


async def _changed_names(
    plan: ActionPlan, design: Design | None, changes: Sequence[FileChange], workspace: Workspace
) -> list[str]:
    texts = [plan.objective, *(text for step in plan.steps for text in (step.title, step.detail))]
    texts += [design.summary, *(section.body for section in design.sections)] if design else []
    names = [*plan.changed_names, *(name for text in texts for name in _said(_CHANGES, text))]
    for path in (change.path for change in changes if change.action == "delete"):
        if workspace.exists(path) and not workspace.skip_reason(path):
            names += [each.name for each in await workspace.symbols(path) if not each.parent]
    return list(dict.fromkeys(names))


def said_to_be_deleted(text: str) -> list[str]:
    """The files, for a plan that has no list of them."""
    return [span[1:-1] for files in _said(_DELETIONS, text) for span in re.findall(_FILE, files)]


def _said(patterns: Sequence[re.Pattern[str]], text: str) -> Iterator[str]:
    for sentence in (each for line in text.split("\n") for each in sentences(line)):
        for found in (each for pattern in patterns for each in pattern.finditer(sentence)):
            if not is_negated(sentence[: found.start("name") - 1]):
                yield found["name"]


def _remark_on(path: str, remarks: Sequence[str]) -> str:
    whole_path = re.compile(rf"(?<![\w./-]){re.escape(path)}(?![\w/-]|\.\w)")
    return next(filter(whole_path.search, remarks), "")


def _use_clause(name: str, uses: Sequence[Use]) -> str:
    lines = [str(use.line) for use in uses[:_NAMED_LINES]]
    lines += [f"{len(uses) - _NAMED_LINES} more"] if len(uses) > _NAMED_LINES else []
    return f"uses {code_span(name)} (line{'s' * (len(uses) > 1)} {join_words(lines)})"


def _companion_clause(companion: Companion) -> str:
    commits = count_of(companion.changes, "commit")
    return f"changed in {companion.together} of the last {commits} on {code_span(companion.of)}"
