"""Reads the plan to verify: any Markdown, or the JSON that `plan`, `show` or `export` prints."""

import re
import sys
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic import AliasChoices, Field, ValidationError

from app.cli.plan.plan_file import FORMAT_VERSION, MAX_PLAN_BYTES
from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import text_of
from app.domain.github import Issue
from app.domain.plan import ActionPlan, Design
from app.errors import Failure
from app.values import Value

_STARTS_AS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|\]\s*$))')
PLAN_KEY = re.compile(r'"(?:action_)?plan"\s*:\s*\{')
_OPENING_FENCE = re.compile(r"(?i)(`{3,}|~{3,}) ?(?:markdown|md|json|text)? *")


class SavedPlan(Value):
    """The part of a revision that is checked. A model's answer has only the plan."""

    format_version: int = FORMAT_VERSION
    plan: ActionPlan = Field(validation_alias=AliasChoices("plan", "action_plan"))
    design: Design | None = None
    issue: Issue | None = None
    commit: str = ""
    model: str | None = ""
    """None for an outline, whose findings are search results and make no statement."""


class _Export(Value):
    content: SavedPlan


class _Keys(Value):
    """Tells the kinds of JSON apart, so that an error is about the kind that was meant."""

    content: object = None
    task_id: object = None


class PlanInput(NamedTuple):
    text: str
    saved: SavedPlan | None
    """None for Markdown."""
    file: Path | None = None


def read_plan(file: Path) -> PlanInput:
    source = f"The plan file {file}"
    try:
        with file.open("rb") as stream:
            text = _read_text(stream, source)
    except OSError as error:
        raise _bad_plan(source, f"cannot be read: {error.strerror}") from None
    return parse_plan(text, source, is_json=file.suffix.lower() == ".json")._replace(file=file)


def read_standard_input() -> PlanInput:
    source = "Standard input"
    return parse_plan(_read_text(sys.stdin.buffer, source) if sys.stdin else "", source)


def parse_plan(text: str, source: str, *, is_json: bool = False) -> PlanInput:
    """`source` is the subject of an error's sentence."""
    text = _without_enclosing_fence(text)
    if not text.strip():
        raise _bad_plan(source, "is empty")
    if is_json or _looks_like_json(text):
        return PlanInput(text, _parse_json(text, source))
    # Text that is pasted from a page has no-break spaces, after which `#` and `-` are no Markdown.
    return PlanInput(text.replace("\xa0", " "), None)


def _without_enclosing_fence(text: str) -> str:
    """A plan that is copied from a chat is often one block of code. Lines keep their numbers."""
    first, _, rest = text.strip().partition("\n")
    body, _, last = rest.rpartition("\n")
    if not (opening := _OPENING_FENCE.fullmatch(first)) or last != opening[1]:
        return text
    return f"{text.partition(first)[0]}\n{body}"


def _looks_like_json(text: str) -> bool:
    """Also after other lines, such as those of a log. Read as Markdown, it would mislead."""
    before, brace, rest = text.partition("\n{")
    follows_other_lines = brace and not re.search("```|~~~", before) and PLAN_KEY.search(rest)
    return bool(_STARTS_AS_JSON.match(text) or follows_other_lines)


def _read_text(stream: BinaryIO, source: str) -> str:
    content = stream.read(MAX_PLAN_BYTES + 1)
    if len(content) > MAX_PLAN_BYTES:
        raise _bad_plan(source, f"is over {MAX_PLAN_BYTES >> 20} MiB, far larger than any plan")
    if isinstance(text := text_of(content), SkipReason):
        raise _bad_plan(source, "is not text: save it as Markdown")
    return text


def _parse_json(text: str, source: str) -> SavedPlan:
    try:
        keys = _Keys.model_validate_json(text)
        if keys.task_id:
            raise _bad_plan(source, "is a blueprint: export the plan with `--format json`")
        if keys.content:
            saved = _Export.model_validate_json(text).content
        else:
            saved = SavedPlan.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise _bad_plan(source, f"is not a plan in Groundplan's JSON ({cause})") from None
    if saved.format_version > FORMAT_VERSION:
        raise _bad_plan(source, "was saved by a newer Groundplan: upgrade to verify it")
    return saved


def _bad_plan(source: str, problem: str) -> Failure:
    return Failure("bad-plan-file", f"{source} {problem}.")
