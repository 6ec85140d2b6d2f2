"""Asks the model whether a pull request does each step of the plan."""

from app.comparison.answer import MOST_CITATIONS, Checked, ComparisonAnswer, check
from app.comparison.diff import Diff
from app.github.facts import PullRequest
from app.investigation.discussion import Sieve, shown_item
from app.investigation.framing import framed
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.loop import Result, Task, run_task
from app.llm.model import Model
from app.llm.templates import Templates
from app.planning.revision import Revision

LONGEST_REPLY = 16_000
LONGEST_DESCRIPTION = 6_000
TASK = "check"

_PROMPTS = Templates("app.comparison")


def background(revision: Revision, pull: PullRequest) -> str:
    """All the evidence but the diff."""
    plan = revision.plan.model_dump_json(include={"objective", "non_goals", "files", "steps"})
    design = revision.design.model_dump_json(include={"summary", "sections"})
    sieved = Sieve().item(pull)
    short = sieved.model_copy(update={"body": sieved.body[:LONGEST_DESCRIPTION]})
    described = shown_item(f"#{pull.number}", short, "pull request").text
    return "\n\n".join([framed("approved plan", plan), framed("design", design), described])


async def judge(
    model: Model, budget: Budget, revision: Revision, evidence: str, diff: Diff, guidance: str
) -> Result[Checked]:
    async def check_answer(answer: ComparisonAnswer) -> Checked:
        return check(answer, [step.id for step in revision.plan.steps], diff)

    guidance = Sieve().text(guidance).strip().replace("</", "<\\/")
    system = _PROMPTS.render("system", most_citations=MOST_CITATIONS)
    task = Task(
        TASK,
        _PROMPTS.render("task", guidance=guidance, files_cut=diff.files_cut),
        ComparisonAnswer,
        check_answer,
        repair_advice=_PROMPTS.render("repair"),
        max_tokens=LONGEST_REPLY,
    )
    return await run_task(Conversation(model, system, f"{evidence}\n\n{diff.text}"), task, budget)
