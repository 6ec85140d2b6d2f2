"""Asks the model whether a pull request does each step of the plan."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from app.domain.github import PullRequest
from app.domain.pr_check import DiffLine, Judgement, Opinion, StepCheck, WholeFileChange
from app.domain.revision import Revision
from app.investigation.discussion import show_item
from app.investigation.sanitizer import TextSanitizer
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import AnswerPart
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.loop import Task, TaskResult, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.pr_check.diff import Diff
from app.values import AnyCase

MAX_CITATIONS = 3
_SAW_WORK = ("done", "partly done")
_UNSUPPORTED = "The model saw work on this step, but cited no line that the diff changes."

MAX_REPLY_TOKENS = 16_000
MAX_DESCRIPTION_LENGTH = 6_000
TASK = "check"

_PROMPTS = PromptTemplates("app.pr_check")


class Quotation(AnswerPart):
    path: str
    line: str
    """One added or removed line of that file's diff, copied exactly, with its sign. Empty if the
    evidence is that the file was renamed, deleted, or added without lines."""


class StepAnswer(AnswerPart):
    id: str
    citations: tuple[Quotation, ...] = ()
    reason: str
    """One or two sentences: what the diff does of this step, and what it lacks."""
    judgement: Annotated[Judgement, AnyCase]


class StepsAnswer(AnswerPart):
    steps: tuple[StepAnswer, ...]


@dataclass
class CheckedSteps:
    opinions: dict[str, Opinion] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """For the model to fix. They quote nothing of its answer."""
    unjudged: int = 0

    @property
    def penalty(self) -> int:
        """A step without any opinion is worse than one whose citations fail."""
        return len(self.problems) + 10 * self.unjudged


def check_steps(answer: StepsAnswer, steps: Sequence[StepCheck], diff: Diff) -> CheckedSteps:
    given, checked = {step.id: step for step in answer.steps}, CheckedSteps()
    for step in steps:
        name = step.id
        if name not in given:
            checked.problems.append(f"{name} has no judgement.")
            checked.unjudged += 1
            continue
        opinion = _verify_citations(given[name], step, diff)
        if opinion.unverified:
            checked.problems.append(f"{name} cites a line that is no changed line of that file.")
        if opinion.judgement in _SAW_WORK and not (opinion.citations or opinion.file_changes):
            checked.problems.append(f"{name} is judged {opinion.judgement} without evidence.")
            unsupported = {"judgement": "cannot tell", "reason": _UNSUPPORTED}
            opinion = opinion.model_copy(update=unsupported)
        checked.opinions[name] = opinion
    return checked


def _verify_citations(answer: StepAnswer, step: StepCheck, diff: Diff) -> Opinion:
    found = [_verify(cited, diff) for cited in answer.citations[:MAX_CITATIONS]]
    planned = _planned_file_changes(step, diff) if answer.judgement in _SAW_WORK else []
    evidence = dict.fromkeys([*found, *planned])
    return Opinion(
        judgement=answer.judgement,
        reason=answer.reason,
        citations=tuple(each for each in evidence if isinstance(each, DiffLine)),
        file_changes=tuple(each for each in evidence if isinstance(each, WholeFileChange)),
        unverified=found.count(None),
    )


def _verify(cited: Quotation, diff: Diff) -> DiffLine | WholeFileChange | None:
    if cited.line.strip() and diff.has_lines(cited.path):
        return diff.locate(cited.path, cited.line)
    return diff.whole_file_change(cited.path)


def _planned_file_changes(step: StepCheck, diff: Diff) -> list[WholeFileChange]:
    """The step's own renames and deletions, which are evidence whether or not they are cited."""
    return [
        change
        for file in step.files
        if (change := diff.whole_file_change(file.path))
        and (
            change.status == "renamed" or (change.status == "removed") == (file.action == "delete")
        )
    ]


def build_evidence(revision: Revision, pull: PullRequest) -> str:
    """The plan, the design and the pull request's description. The diff is added later."""
    plan = revision.plan.model_dump_json(include={"objective", "non_goals", "files", "steps"})
    design = revision.design.model_dump_json(include={"summary", "sections"})
    sanitized = TextSanitizer().item(pull)
    short = sanitized.model_copy(update={"body": sanitized.body[:MAX_DESCRIPTION_LENGTH]})
    described = show_item(f"#{pull.number}", short, "pull request").text
    return "\n\n".join(
        [wrap_untrusted("approved plan", plan), wrap_untrusted("design", design), described]
    )


async def judge_steps(
    model: Model,
    budget: Budget,
    steps: Sequence[StepCheck],
    evidence: str,
    diff: Diff,
    guidance: str,
) -> TaskResult[CheckedSteps]:
    async def check_answer(answer: StepsAnswer) -> CheckedSteps:
        return check_steps(answer, steps, diff)

    guidance = await asyncio.to_thread(TextSanitizer().text, guidance)
    guidance = guidance.strip().replace("</", "<\\/")
    system = _PROMPTS.render("system", most_citations=MAX_CITATIONS)
    task = Task(
        TASK,
        _PROMPTS.render("task", guidance=guidance, files_cut=diff.files_cut),
        StepsAnswer,
        check_answer,
        repair_advice=_PROMPTS.render("repair"),
        max_tokens=MAX_REPLY_TOKENS,
    )
    return await run_task(Conversation(model, system, f"{evidence}\n\n{diff.text}"), task, budget)
