"""The dealings with the model: one call, and only if need be, one more to mend its answer."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from app.comparison.answer import MOST_CITATIONS, SCHEMA, Checked, check
from app.comparison.diff import Diff
from app.errors import Failure
from app.github.facts import PullRequest
from app.investigation.discussion import Sieve, shown_item
from app.investigation.framing import framed
from app.llm.model import ModelRequest
from app.planning.budget import Budget
from app.planning.conversation import Conversation, text_block
from app.planning.research import refusals
from app.planning.revision import Revision

LONGEST_REPLY = 16_000
LONGEST_DESCRIPTION = 6_000

_TEMPLATES = Environment(
    loader=PackageLoader("app.comparison", "prompts"), undefined=StrictUndefined, trim_blocks=True
)


def background(revision: Revision, pull: PullRequest) -> str:
    """All the evidence but the diff."""
    plan = revision.plan.model_dump_json(include={"objective", "non_goals", "files", "steps"})
    design = revision.design.model_dump_json(include={"summary", "sections"})
    sieved = Sieve().item(pull)
    short = sieved.model_copy(update={"body": sieved.body[:LONGEST_DESCRIPTION]})
    described = shown_item(f"#{pull.number}", short, "pull request").text
    return "\n\n".join([framed("approved plan", plan), framed("design", design), described])


async def judge(
    budget: Budget, revision: Revision, evidence: str, diff: Diff, guidance: str
) -> Checked:
    ids = [step.id for step in revision.plan.steps]
    guidance = Sieve().text(guidance).strip().replace("</", "<\\/")
    conversation = Conversation(
        _prompt("system", most_citations=MOST_CITATIONS),
        f"{evidence}\n\n{diff.text}",
        [_prompt("task", guidance=guidance, files_cut=diff.files_cut)],
    )
    reply = await budget.ask(_request(conversation))
    first = check(reply.text, ids, diff)
    if not first.problems:
        return first
    repair = text_block(_prompt("repair", problems=first.problems))
    conversation.respond(reply, *refusals(reply.tool_calls), repair)
    try:
        second = check((await budget.ask(_request(conversation))).text, ids, diff)
    except Failure:
        if not first.opinions:
            raise
        return first  # It is paid for, and what failed in it has been left out.
    return min(second, first, key=lambda each: (-len(each.opinions), len(each.problems)))


def _request(conversation: Conversation) -> ModelRequest:
    shape = {"output_schema": SCHEMA, "max_tokens": LONGEST_REPLY}
    return conversation.request().model_copy(update=shape)


def _prompt(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()
