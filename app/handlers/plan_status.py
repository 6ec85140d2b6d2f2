"""`/plan-status`: where the plan stands, and what became of the last commands.

It is posted, so it quotes nothing of a revision, and names no path of a private draft.
"""

from app.commands.table import Write
from app.commands.wording import listed
from app.config.policy.model import Meaning, State
from app.config.policy.review import next_step, state_of
from app.handlers.approval import approval_text
from app.handlers.outcome import Outcome, done
from app.handlers.requested import label_of, requested
from app.handlers.situation import Situation
from app.handlers.staleness import latest_staleness
from app.store.effects import PostText
from app.store.records import CommandRecord
from app.text.defuse import code_span, defuse_line

COMMANDS_SHOWN = 8


async def plan_status(situation: Situation) -> Outcome:
    state, approval = _state(situation), situation.state.approval
    paragraphs = [
        "## Plan status",
        "\n".join(f"- {fact}" for fact in await _facts(situation, state)),
        (await latest_staleness(situation)).markdown if situation.state.revision else "",
        approval and approval_text(approval),
        await _last_commands(situation),
        await _unchecked(situation),
        _next(situation),
    ]
    post = PostText(markdown="\n\n".join(paragraph for paragraph in paragraphs if paragraph))
    label = label_of(situation.policy, state) if state and _knows_labels(situation) else None
    return Outcome(done("Reported the status."), requested(situation.admission, label, post))


def _knows_labels(situation: Situation) -> bool:
    return situation.admission.policy_is_invalid or not situation.admission.policy_problem


def _state(situation: Situation) -> State | None:
    if situation.admission.policy_is_invalid:
        return situation.policy.entry(Meaning.BLOCKED)
    review = situation.state.review
    return state_of(situation.policy, review) if review else None


async def _facts(situation: Situation, state: State | None) -> list[str]:
    facts = [f"**Plan:** {await _plan(situation)}"]
    if state:
        facts.append(f"**Readiness:** {code_span(state.name)}")
    if state and _knows_labels(situation):
        facts.append(f"**Label:** {await _label(situation, state)}")
    if block := situation.state.review and situation.state.review.block:
        facts.append(f"**Blocked by** {code_span(block.by)}: {defuse_line(block.remark)}")
    problem = situation.admission.policy_problem
    return [
        *facts,
        f"**Policy:** {problem.reason if problem else code_span(situation.policy.name)}",
    ]


async def _plan(situation: Situation) -> str:
    number = situation.state.revision
    if not number:
        return "none yet"
    commit = (await situation.history.revision(number)).commit
    copies = [c for c in await situation.history.posted_copies() if c.revision == number]
    where = f"[posted]({copies[-1].parts[0].url})" if copies else "a private draft, not posted"
    return f"revision {number}, at commit `{commit[:7]}`, {where}"


async def _label(situation: Situation, state: State) -> str:
    if Write.LABEL in situation.admission.grant.writes:
        return f"{code_span(state.label)} was asked for; see below"
    event = situation.event
    issue = await situation.github.issue(event.repository.full_name, event.issue.number)
    ours = {label.lower() for label in situation.policy.labels}
    present = [label for label in issue.labels if label.lower() in ours]
    if [label.lower() for label in present] == [state.label.lower()]:
        return f"{code_span(state.label)}, which agrees"
    mend = f"`{situation.policy.word('plan-status')} --label` sets {code_span(state.label)}"
    if not present:
        return f"none. {mend}"
    return f"{listed([code_span(label) for label in present])}, which does not agree. {mend}"


async def _last_commands(situation: Situation) -> str:
    recent = await situation.history.recent_commands(COMMANDS_SHOWN + 1)
    earlier = [record for record in recent if record.id != situation.record.id][:COMMANDS_SHOWN]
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
        f"[`{typed}`]({record.event.comment.url})",
        code_span(record.event.sender),
        result.replace("\\|", "|").replace("|", "\\|"),
    )


async def _unchecked(situation: Situation) -> str:
    comments = (await situation.history.unchecked_commands())[-COMMANDS_SHOWN:]
    links = listed([f"[{n}]({each.event.comment.url})" for n, each in enumerate(comments, 1)])
    return links and (
        f"**Not run:** the author's role could not be checked for these comments: {links}. "
        "Give any command among them again."
    )


def _next(situation: Situation) -> str:
    policy, review = situation.policy, situation.state.review
    if situation.admission.policy_is_invalid:
        return "**Next:** mend the policy, then give the command again."
    step = next_step(policy, review) if review else policy.respell("Start with `/plan --comment`.")
    return f"**Next:** {step}"
