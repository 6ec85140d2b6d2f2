"""Builders of model answers that pass every check, and of stored revisions.

A clean run is `[plan_answer(path), design_answer()]`, where `path` exists in the repository.
With no path the plan creates a new file, and is valid in any repository.
"""

import json
import re

from app.domain.github import Issue, Repository
from app.domain.model_calls import Message, ModelReply, ToolCall, Usage
from app.domain.plan import ActionPlan, Design
from app.domain.revision import Readiness, Revision

NEW_FILE = "docs/retry-limit.md"
REPOSITORY = Repository(
    id=1,
    full_name="acme/demo",
    private=False,
    default_branch="main",
    url="https://github.com/acme/demo",
)
NEW_APPROACH = json.dumps({"new_approach": True})
USAGE = Usage(input_tokens=1_000, output_tokens=200)


def step(number=1, title="Add the retry limit", **fields):
    return {
        "id": f"S{number}",
        "title": title,
        "detail": "Stop after the configured number of attempts.",
        "files": [],
        "depends_on": [],
        "validation": "A test counts the attempts.",
    } | fields


def finding(path, start_line=1, end_line=1, symbol="", statement="The loop has no bound."):
    citation = {"path": path, "start_line": start_line, "end_line": end_line, "symbol": symbol}
    return {"statement": statement, "basis": "evidence", "citations": [citation]}


def action_plan(path=None, *, criteria_count=0, **fields):
    """`criteria_count` is how many acceptance criteria the issue lists; each is mapped to S1."""
    change = {"path": path or NEW_FILE, "action": "modify" if path else "create"}
    return {
        "objective": "Give up after a bounded number of retries.",
        "scope": ["The retry loop"],
        "non_goals": ["Changing the delay between attempts"],
        "files": [change | {"reason": "Holds the retry limit."}],
        "steps": [step(files=[change["path"]])],
        "criteria": [
            {"id": f"C{number}", "text": "As the issue says.", "steps": ["S1"]}
            for number in range(1, criteria_count + 1)
        ],
    } | fields


def section(name="responsibilities", body="The loop owns the count of attempts.", **fields):
    return {"name": name, "steps": ["S1"], "body": body} | fields


def design(**fields):
    sections = [section(), section("tests", "One test reaches the limit, and one stays below it.")]
    return {"summary": "Count attempts in the loop.", "sections": sections} | fields


def plan_answer(path=None, *, needs=None, **fields):
    """The text of a reply to the plan task. `fields` replace those of `ActionPlan`."""
    return json.dumps({"needs": needs, "action_plan": action_plan(path, **fields)})


def design_answer(*, needs=None, plan_edits=None, **fields):
    """The text of a reply to the design task. `fields` replace those of `Design`."""
    return json.dumps({"needs": needs, "design": design(**fields), "plan_edits": plan_edits})


def edit_answer(plan=None, design=None, **fields):
    """The text of a reply to the edit task. `fields` are `decisions`, `withdrawals` or `needs`."""
    return json.dumps({"edits": {"plan": plan, "design": design}} | fields)


def question_answer(path=None, text="The loop has no bound.", **fields):
    """The text of a reply to a question. `fields` replace those of `AnswerContent`."""
    findings = [finding(path)] if path else []
    return json.dumps({"answer": {"text": text, "findings": findings} | fields})


def needs_answer(*paths, **more):
    """The text of a reply that only asks for code."""
    return json.dumps({"needs": {"files": [{"path": path} for path in paths]} | more})


def task_of(request):
    """The current task, from a `ModelRequest` or the JSON body of a Messages request."""
    body = request if isinstance(request, dict) else request.model_dump()
    ours = (message for message in body["messages"] if message["role"] == "user")
    texts = (block.get("text", "") for message in ours for block in message["content"])
    return [text for text in texts if text.startswith("# Task:")][-1]


def last_text_of(request):
    """The end of a `ModelRequest`: its task, or what is sent back after an answer."""
    return request.messages[-1].content[-1]["text"]


def stage_of(request):
    if task_of(request).startswith("# Task: the answer"):
        return "answer"
    if task_of(request).startswith("# Task: the edits"):
        return "edit"
    return "design" if task_of(request).startswith("# Task: the design") else "plan"


def clean_answer(request, path=None):
    """A valid answer to any request of a run, whatever criteria the issue lists."""
    if stage_of(request) == "edit":
        return edit_answer()
    if stage_of(request) == "design":
        return design_answer()
    if stage_of(request) == "answer":
        return question_answer(path)
    criteria = set(re.findall(r"^C\d+(?=: )", task_of(request), re.MULTILINE))
    return plan_answer(path, criteria_count=len(criteria))


def is_written_in_full(reply):
    """Whether a scripted reply is a whole plan or design, which only a new approach leads to."""
    starts = ('{"needs": null, "action_plan"', '{"needs": null, "design"')
    return isinstance(reply, str) and reply.startswith(starts)


class ScriptedModel:
    """A `Model` with no HTTP. Each reply is a text, a list of `(tool, arguments)`, an exception
    or a function of the request. Once the script is used up it gives clean answers. If a whole
    plan or design is next when it is asked for edits, it first declares a new approach."""

    name = "scripted"

    def __init__(self, *replies, usage=USAGE):
        self.replies = list(replies)
        self.usage = usage
        self.requests = []

    async def ask(self, request, on_usage):
        self.requests.append(request)
        on_usage(self.usage)
        if self.replies and is_written_in_full(self.replies[0]) and stage_of(request) == "edit":
            self.replies.insert(0, NEW_APPROACH)
        reply = self.replies.pop(0) if self.replies else clean_answer
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, str):
            return self._reply([{"type": "text", "text": reply}], text=reply)
        calls = [
            ToolCall(id=f"toolu_{len(self.requests)}_{index}", name=name, arguments=arguments)
            for index, (name, arguments) in enumerate(reply)
        ]
        blocks = [
            {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments}
            for call in calls
        ]
        return self._reply(blocks, text="", tool_calls=calls)

    def _reply(self, blocks, **fields):
        message = Message(role="assistant", content=blocks)
        return ModelReply(message=message, **fields)


def revision(number=1, **fields):
    """A stored revision, made without running the pipeline."""
    content = {
        "number": number,
        "repository": REPOSITORY,
        "issue": Issue(number=12, title="Retries never stop", body="The client retries for ever."),
        "commit": "0123456789abcdef0123456789abcdef01234567",
        "policy": "built-in",
        "requested_by": "maintainer",
        "model": "scripted",
        "plan": ActionPlan.model_validate(action_plan("src/client.py")),
        "design": Design.model_validate(design()),
        "readiness": Readiness.NEEDS_REVIEW,
        "next_input": "A maintainer's review of the plan and its design.",
        "blobs": {"src/client.py": "b" * 40},
    }
    return Revision.model_validate(content | fields)
