"""Finds each finding's quote in the lines that it cites."""

import re
from collections.abc import Collection, Sequence

from app.codesearch.words import terms
from app.codesearch.workspace import Workspace
from app.domain.plan import Finding, Part
from app.domain.revision import Problem
from app.investigation.shown import MAX_LINE_LENGTH, load_file
from app.markdown import code_excerpt

LONGEST_QUOTE = 200

_ELLIPSIS = re.compile(r"…|\.\.\.")
_AS_CODE = re.compile(r"```\w*\n(.*)```|`([^`]*)`", re.DOTALL)

Passage = list[str]


async def verify_quotes(
    part: Part, workspace: Workspace, unverified: Collection[str], about: str = ""
) -> tuple[Part, list[Problem]]:
    """Evidence without a quote gets one from its lines, which saves a model call.

    `unverified` has the labels of the citations that failed. Their lines are not read. A quote is
    chosen to match `about`, or else the statement.
    """
    findings, problems = [], []
    for finding in part.findings:
        passages = await _cited_passages(finding, workspace, unverified)
        quote = _own_quote(finding) if passages else ""
        if quote and not _is_in(quote, passages):
            message = (
                f"The quote {code_excerpt(quote)} is not in the lines that are cited for: "
                f"{finding.statement}"
            )
            problems.append(Problem(subject=finding.statement, message=message))
        elif not quote and passages and finding.basis == "evidence":
            quote = _choose_quote(about or finding.statement, passages)
        findings.append(finding.model_copy(update={"quote": _shorten(quote)}))
    return part.model_copy(update={"findings": tuple(findings)}), problems


async def _cited_passages(
    finding: Finding, workspace: Workspace, unverified: Collection[str]
) -> list[Passage]:
    """As the model saw them, without secrets, so that no quote can reveal or confirm one."""
    return [
        (await load_file(workspace, each.path)).lines(each.start_line, each.end_line)
        for each in dict.fromkeys(finding.citations)
        if each.label not in unverified
    ]


def _own_quote(finding: Finding) -> str:
    as_code = _AS_CODE.fullmatch(finding.quote.strip())
    quote = (as_code[1] or as_code[2] or "") if as_code else finding.quote
    return " ".join(quote.split()) if re.search(r"\w", quote) else ""


def _is_in(quote: str, passages: Sequence[Passage]) -> bool:
    """White space does not count, and an ellipsis stands for any text."""
    text, position = "…".join("".join("".join(lines).split()) for lines in passages), 0
    for piece in _ELLIPSIS.split("".join(quote.split())):
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return True


def _choose_quote(statement: str, passages: Sequence[Passage]) -> str:
    """The cited lines that fit in a quote and share the most words with the statement."""
    words = set(terms(statement))
    runs = [run for lines in passages for run in _runs(lines)]
    return max(runs, key=lambda run: len(words.intersection(terms(run))), default="")


def _runs(passage: Passage) -> list[str]:
    """From each line, as many whole lines as fit."""
    lines = [" ".join(line[:MAX_LINE_LENGTH].split()) for line in passage if line.strip()]
    runs = []
    for start, run in enumerate(lines):
        for line in lines[start + 1 : start + LONGEST_QUOTE]:
            if len(run) + len(line) >= LONGEST_QUOTE:
                break
            run += f" {line}"
        runs.append(run)
    return runs


def _shorten(quote: str) -> str:
    return quote if len(quote) <= LONGEST_QUOTE else f"{quote[: LONGEST_QUOTE - 1].rstrip('.')}…"
