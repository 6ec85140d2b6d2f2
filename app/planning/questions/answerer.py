"""Has a model answer a question. It has the tools from its first call."""

from app.codesearch.results import Query
from app.codesearch.workspace import Workspace
from app.domain.answer import AnswerContent
from app.domain.github import IssueSource
from app.domain.images import ImageSource
from app.domain.revision import Revision
from app.investigation.evidence import Evidence, gather_evidence
from app.investigation.images.result import IssueImages
from app.investigation.notes import format_names
from app.investigation.tools.toolbox import Toolbox
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import AnswerWithNeeds
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import Task, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.planning.checks.checker import Checker
from app.planning.questions.checks import MAX_FINDINGS, CheckedAnswer, check_answer
from app.planning.questions.draft import AnswerDraft
from app.planning.questions.request import OnStage, QuestionRequest
from app.planning.repository_tools import RepositoryTools
from app.planning.screenshots import gather_images, with_withdrawn_images
from app.redaction import redact

TASK = "answer"
PLAN_SHARE = 0.4
"""The part of the evidence's budget that the plan may take."""
# The model can read more from its first call, so it starts with less than a plan does.
_EVIDENCE_SHARE = 0.5
_MATCHING_FILES = 3

_PROMPTS = PromptTemplates("app.planning.questions")
_TOO_LARGE = "Too large for the context budget, and not read: the plan's {}."


class Reply(AnswerWithNeeds):
    schema_has_descriptions = False

    answer: AnswerContent | None = None

    @property
    def has_content(self) -> bool:
        return bool(self.answer and self.answer.text.strip())


async def ask_model(
    question: str,
    request: QuestionRequest,
    *,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model,
    budget: Budget,
    image_source: ImageSource | None,
    on_stage: OnStage,
) -> AnswerDraft:
    limits = budget.limits
    plan, unread_parts = _show_plan(request.revision, int(limits.context_bytes * PLAN_SHARE))
    known = [*plan, *filter(None, [request.earlier_answers])]
    async with budget.until_deadline():
        images = await gather_images(request, image_source, limits)
        taken = sum(map(len, known)) + images.size
        evidence = await _gather(question, request, workspace, source, limits, images, taken)
    toolbox = Toolbox(workspace, evidence.issues, evidence.shown_log)
    tools = RepositoryTools(toolbox, workspace, turns=limits.tool_turns, room=limits.context_bytes)
    instructions = redact(request.expectations.instructions).strip()
    conversation = Conversation(
        model,
        system=_PROMPTS.render("system", instructions=instructions, findings=MAX_FINDINGS),
        evidence="\n\n".join([evidence.text, *known]),
        images=[(each.caption, each.image) for each in images.shown],
    )
    if tools.turns:
        conversation.add_tools(tools.specs)
    # A name that the question brings is no invention of the model's, as in "Is there a `limit`?"
    asked = "\n\n".join([evidence.issue.title, evidence.issue.body, question])
    checker = Checker(workspace, evidence.shown_log, issue=asked)

    async def check(reply: Reply) -> CheckedAnswer:
        assert reply.answer
        return await check_answer(reply.answer, checker, request.revision)

    await on_stage("answer")
    prompt = _PROMPTS.render(
        "task", question=evidence.guidance[-1].strip(), request=request, unread=unread_parts
    )
    task = Task(TASK, prompt, Reply, check, _PROMPTS.render("repair"))
    result = await run_task(conversation, task, budget, tools)
    wanted = [redact(str(item)) for item in result.unread.items]
    return AnswerDraft(
        result.best,
        model=budget.model_name(TASK),
        cost=budget.cost(TASK),
        notes=(*result.notes("answer"), *map(_TOO_LARGE.format, unread_parts)),
        not_inspected=(
            *([workspace.coverage.note] if workspace.coverage.skipped else []),
            *with_withdrawn_images(evidence.notes, images, conversation).sentences,
            *([f"Asked for by the model, and not read: {format_names(wanted)}."] if wanted else []),
        ),
    )


def _show_plan(revision: Revision | None, room: int) -> tuple[list[str], list[str]]:
    """The parts that fit, and the names of the others.

    The revision's guidance and its stored diff are never posted, so they are not shown either.
    """
    if revision is None:
        return [], []
    shown, unread = [], []
    for name, part in (("action plan", revision.plan), ("design", revision.design)):
        content = part.model_dump_json(exclude_defaults=True)
        text = wrap_untrusted(name, content, revision=revision.number, commit=revision.commit[:7])
        if len(text) > room:
            unread.append(name)
        else:
            room -= len(text)
            shown.append(text)
    return shown, unread


async def _gather(
    question: str,
    request: QuestionRequest,
    workspace: Workspace,
    source: IssueSource | None,
    limits: Limits,
    images: IssueImages,
    taken: int,
) -> Evidence:
    """Beside the issue's code: what the question alone matches, and what the plan cites."""
    matching = (await workspace.investigate(Query(title=question))).files[:_MATCHING_FILES]
    revision, issue = request.revision, request.issue
    cited = revision.citations if revision else ()
    wanted = len(issue.title + issue.body) + int(limits.context_bytes * _EVIDENCE_SHARE)
    return await gather_evidence(
        workspace,
        source,
        request.repository,
        issue,
        budget=min(wanted, limits.context_bytes - taken),
        comments=request.comments,
        guidance=[request.guidance],
        extra_lines=[
            *((file.path, each.start, each.end) for file in matching for each in file.ranges[:1]),
            *((c.path, c.start_line, c.end_line) for c in cited if 1 <= c.start_line <= c.end_line),
        ],
        readable_repositories=limits.readable_repositories,
        images=images,
    )
