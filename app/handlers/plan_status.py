"""`/plan-status`: post the plan's status, and the results of the last commands.

The comment is public, so it quotes nothing from a revision and names no path of a private draft.
"""

from app.config.policy.model import State
from app.config.policy.review import state_of
from app.domain.revision import Readiness
from app.domain.writes import PostText, WriteScope
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes, label_of_state
from app.markdown import blocks, code_span, defuse_line, join_words
from app.reports.approval import approval_text
from app.reports.issue_facts import readiness_labels, wrong_labels
from app.reports.overlaps import find_overlaps, render_overlaps
from app.reports.posted_copy import CopyNotice, check_last_copy
from app.reports.staleness import StalenessNotice
from app.reports.status import Obstacle
from app.store.records import CommandRecord

COMMANDS_SHOWN = 8


async def plan_status(context: CommandContext) -> Outcome:
    state, approval = _state(context), context.state.approval
    notice = await context.check_staleness() if context.state.revision else None
    copy = await context.check_posted_copy()
    status = await context.status(context.state, obstacle=_obstacle(context, notice, copy))
    text = blocks(
        "## Plan status",
        "\n".join(f"- {fact}" for fact in await _facts(context, state)),
        copy.sentence,
        notice.markdown if notice else "",
        await _overlaps(context, copy),
        approval_text(approval) if approval else "",
        await _last_commands(context),
        await _unchecked_comments(context),
        status.next_line,
    )
    post = PostText(markdown=text)
    label = label_of_state(context.policy, state) if state and _knows_labels(context) else None
    plan = f"Revision {context.state.revision}" if context.state.revision else "Planning"
    return Outcome(
        done("Reported the status."),
        granted_writes(context.admission, label, post),
        chat_summary=f"{plan} is `{state.name}`." if state else "The issue has no plan yet.",
        chat_advice=status.advice,
    )


def _knows_labels(context: CommandContext) -> bool:
    """False while the policy, which names the labels, cannot be fetched."""
    return context.admission.policy_is_invalid or not context.admission.policy_problem


def _state(context: CommandContext) -> State | None:
    if context.admission.policy_is_invalid:
        return context.policy.entry(Readiness.BLOCKED)
    review = context.state.review
    return state_of(context.policy, review) if review else None


async def _facts(context: CommandContext, state: State | None) -> list[str]:
    facts = [f"**Plan:** {await _plan(context)}"]
    if state:
        facts.append(f"**Readiness:** {code_span(state.name)}")
    if state and _knows_labels(context):
        facts.append(f"**Label:** {await _label(context, state)}")
    if block := context.state.review and context.state.review.block:
        facts.append(f"**Blocked by** {code_span(block.by)}: {defuse_line(block.remark)}")
    answers, posted = await context.history.answer_counts()
    if answers:
        facts.append(f"**Answers to questions:** {posted} posted, {answers - posted} not posted")
    problem = context.admission.policy_problem
    return [
        *facts,
        f"**Policy:** {problem.reason if problem else code_span(context.policy.name)}",
    ]


async def _plan(context: CommandContext) -> str:
    number = context.state.revision
    if not number:
        return "none yet"
    commit = (await context.history.revision(number)).commit
    copies = [c for c in await context.history.posted_copies() if c.revision == number]
    where = f"[posted]({copies[-1].parts[0].url})" if copies else "a private draft, not posted"
    return f"revision {number}, at commit `{commit[:7]}`, {where}"


async def _label(context: CommandContext, state: State) -> str:
    if WriteScope.LABEL in context.admission.grant.writes:
        return f"{code_span(state.label)} was asked for; see below"
    event = context.event
    issue = await context.github.issue(event.repository.full_name, event.issue.number)
    present = readiness_labels(context.policy, issue.labels)
    if present and not wrong_labels(context.policy, state, present):
        return f"{code_span(state.label)}, which agrees"
    fix = f"`{context.policy.word('plan-status')} --label` sets {code_span(state.label)}"
    if not present:
        return f"none. {fix}"
    return f"{join_words([code_span(label) for label in present])}, which does not agree. {fix}"


async def _overlaps(context: CommandContext, latest_copy: CopyNotice) -> str:
    """Of the last posted revision: even an issue's number would tell what a private one changes."""
    history, github, repository = context.history, context.github, context.event.repository
    number = max((copy.revision for copy in await history.posted_copies()), default=0)
    copy = latest_copy
    if number != context.state.revision:
        copy = await check_last_copy(history, number, github, repository.full_name)
    if not number or copy.sentence:
        return ""
    revision = await history.revision(number)
    overlaps = await find_overlaps(revision, history, github, repository.full_name)
    suffix = "" if number == context.state.revision else f" as revision {number}"
    return render_overlaps(overlaps, repository, suffix)


async def _last_commands(context: CommandContext) -> str:
    recent = await context.history.recent_commands(COMMANDS_SHOWN + 1)
    earlier = [record for record in recent if record.id != context.record.id][:COMMANDS_SHOWN]
    rows = [f"| {' | '.join(_cells(record))} |" for record in reversed(earlier)]
    return "\n".join(["| Command | By | Result |", "|---|---|---|", *rows]) if rows else ""


def _cells(record: CommandRecord) -> tuple[str, str, str]:
    assert record.admission
    command = record.admission.command
    typed = " ".join(
        [record.admission.policy.word(command.name), *(f"--{o}" for o in command.options)]
    )
    detail = record.verdict.reason if record.verdict else record.stage and f"Stage: {record.stage}."
    result = f"**{record.status}**. {' '.join((detail or '').split())}".strip()
    return (
        f"[`{typed}`]({record.event.url})" + ("" if record.event.comment_id else ", from a label"),
        code_span(record.event.sender),
        result.replace("\\|", "|").replace("|", "\\|"),
    )


async def _unchecked_comments(context: CommandContext) -> str:
    comments = (await context.history.failed_before_admission())[-COMMANDS_SHOWN:]
    links = join_words([f"[{n}]({each.event.url})" for n, each in enumerate(comments, 1)])
    return links and (
        f"**Not run:** the author's role could not be checked for these comments: {links}. "
        "Give any command among them again."
    )


def _obstacle(
    context: CommandContext, notice: StalenessNotice | None, copy: CopyNotice
) -> Obstacle | None:
    if context.admission.policy_is_invalid:
        return Obstacle.INVALID_POLICY
    return Obstacle.of(copy, notice.staleness if notice else None)
