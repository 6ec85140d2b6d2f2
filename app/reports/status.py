"""A plan's status, and the commands that move it on.

`status_of` is the only place that decides what to do next. Comments, pages, exports and refusals
all show its result.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from app.commands.parser import Command
from app.commands.table import ArgumentKind, Option
from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy, State
from app.config.policy.review import is_allowed, missing_approvals, missing_signals, state_of
from app.domain.review import Review
from app.domain.revision import Readiness, Revision
from app.domain.roles import DEFAULT_ROLE, Role
from app.markdown import code_span, defuse_line, join_words
from app.rendering.comment import render_revision
from app.reports.issue_facts import IssueFacts
from app.reports.posted_copy import CopyNotice
from app.reports.staleness import Staleness, StalenessStatus
from app.store.records import PlanState

_NO_FACTS = IssueFacts()
_ANYBODY = ""
"""A login that has neither requested nor approved any revision."""
_FORMER_HINTS = ("Remove what blocks it, then `/reopen-plan`.",)
"""Built-in hints of earlier releases. The policies stored with their plans still contain them."""


@dataclass(frozen=True)
class Participant:
    """The person whom the steps are for."""

    login: str
    role: Role
    typed: Command | None = None
    """Their refused command. A step that repeats it keeps its options."""


class Obstacle(Enum):
    """A problem that the store does not know of, which the caller has found on GitHub."""

    STALE = auto()
    POSTED_TEXT_CHANGED = auto()
    INVALID_POLICY = auto()

    @classmethod
    def of(cls, copy: CopyNotice, staleness: Staleness | None) -> "Obstacle | None":
        if copy.is_changed:
            return cls.POSTED_TEXT_CHANGED
        return cls.STALE if staleness and staleness.status is StalenessStatus.STALE else None


@dataclass(frozen=True)
class NextStep:
    name: str
    """The name of the command or signal, without a prefix."""
    command: str
    """What to type under this policy, as in `/gp-approve 3`."""
    purpose: str
    """It completes "Reply with this command to ..."."""
    argument: str = ""
    """What the person must add after the command, as in "your answers"."""
    conditions: tuple[str, ...] = ()
    """What the policy also requires, where that could not be checked here."""

    @property
    def explanation(self) -> str:
        """The words that follow the command in a sentence."""
        argument = f"and {self.argument} " if self.argument else ""
        conditions = f" (needs {join_words(self.conditions)})" if self.conditions else ""
        return f"{argument}to {self.purpose}{conditions}"


@dataclass(frozen=True)
class StatusReport:
    state: str
    """The policy's name for the state, or `superseded`. Empty where there is no plan."""
    steps: tuple[NextStep, ...]
    """The most likely first."""
    notes: tuple[str, ...] = ()
    """Sentences that are safe to post: the policy's own hint, and what approval waits for."""
    needed_input: str = ""
    """The revision's `next_input`, until a person changes the plan's readiness."""

    @property
    def advice(self) -> str:
        """The notes and the steps as one line of Markdown. It quotes nothing from a revision."""
        steps = ", or ".join(f"`{step.command}` {step.explanation}" for step in self.steps)
        sentences = [*self.notes, f"Reply {steps}."] if steps else self.notes
        return " ".join(sentences) or "The policy offers no command for this state."

    @property
    def next_line(self) -> str:
        return f"**Next:** {self.advice}"


def status_of(
    policy: Policy,
    plan: PlanState,
    revision: Revision | None,
    *,
    is_posted: bool,
    facts: IssueFacts = _NO_FACTS,
    person: Participant | None = None,
    obstacle: Obstacle | None = None,
) -> StatusReport:
    """The status of `revision`, which is None for an issue with no plan.

    Without a `person`, as in a posted comment, the steps are those that somebody can take.
    """
    if obstacle is Obstacle.INVALID_POLICY:
        blocked = policy.entry(Readiness.BLOCKED).name
        return StatusReport(blocked, (), ("Fix the policy, then give the command again.",))
    if plan.review is None or revision is None:
        status = StatusReport("", _first_steps(policy))
    elif revision.number < plan.revision:
        publish = _step(policy, "publish", plan.revision, "see the latest revision")
        note = f"This revision has been superseded by revision {plan.revision}."
        status = StatusReport("superseded", publish, (note,))
    else:
        latest = _LatestRevision(policy, plan.review, revision, is_posted, facts.is_split, obstacle)
        status = latest.status()
    if facts.is_gone:
        return StatusReport(status.state, (), ("The issue is gone, and takes no more commands.",))
    if facts.is_labelled:
        status = replace(status, steps=tuple(_with_label(policy, step) for step in status.steps))
    return _for_person(status, policy, plan.review, person)


def relabel_steps(policy: Policy, person: Participant) -> tuple[NextStep, ...]:
    """What corrects the readiness label, and leaves the plan as it is."""
    steps = _step(policy, "plan-status", "--label", "correct the label")
    return _for_person(StatusReport("", steps), policy, None, person).steps


def label_description(policy: Policy, state: State) -> str:
    """The state's hint, unless it is a built-in hint that names a disabled command."""
    hint = policy.respell(state.hint)
    is_usable = all(map(policy.command_table.typed, re.findall(r"`(/[^`]+)`", hint)))
    return hint.replace("`", "") if is_usable or _custom_hint(state) else ""


def _custom_hint(state: State) -> str:
    """The policy's own hint. A built-in hint is left out: the steps say the same more exactly."""
    built_in = (built_in_policy().entry(state.means).hint, *_FORMER_HINTS)
    return "" if state.hint in built_in else state.hint


@dataclass(frozen=True)
class _LatestRevision:
    policy: Policy
    review: Review
    revision: Revision
    is_posted: bool
    is_split: bool
    obstacle: Obstacle | None

    def status(self) -> StatusReport:
        review, revision = self.review, self.revision
        is_unchanged = review.meaning is revision.readiness and not review.block
        steps, publish = self._steps(), self._publish()
        return StatusReport(
            state=state_of(self.policy, review).name,
            steps=publish + steps if self._is_copy_changed else steps + publish,
            notes=tuple(self._notes()),
            needed_input=revision.next_input if is_unchanged else "",
        )

    def _notes(self) -> Iterator[str]:
        policy, review = self.policy, self.review
        if hint := _custom_hint(state_of(policy, review)):
            yield defuse_line(policy.respell(hint))
        elif review.approved and not self._is_stale:
            yield "Nothing more is needed, and approval authorizes no implementation."
        if not review.meaning.is_open:
            return
        if signals := missing_signals(policy, review):
            words = [f"`{policy.word(name)}`" for name in signals]
            yield f"Approval waits for {join_words(words)}."
        if (needed := policy.approvals.count) > 1:
            yield f"Approvals so far: {needed - missing_approvals(policy, review)} of {needed}."

    def _steps(self) -> tuple[NextStep, ...]:
        match self.review.meaning:
            case Readiness.APPROVED:
                return self._after_approval() + self._reopen("review it again")
            case Readiness.BLOCKED if self.review.block:
                return self._signals_to_review() + self._reopen("lift the block")
            case Readiness.BLOCKED:
                revise = self._revise("how the blockers were removed")
                return revise + self._signals_to_review() + self._reopen("review it as it is")
            case Readiness.NEEDS_CLARIFICATION:
                return self._revise("your numbered answers") or self._towards_approval()
            case _ if self._is_stale:
                return self._update() + self._towards_approval()
            case Readiness.DRAFT:
                return self._revise("what to change") + self._towards_approval()
            case Readiness.NEEDS_REVIEW if self.revision.problems:
                return self._revise("what to change") + self._towards_approval()
            case Readiness.NEEDS_REVIEW:
                return self._towards_approval() + self._revise("what to change")

    def _revise(self, argument: str) -> tuple[NextStep, ...]:
        revise = _step(self.policy, "revise", self._option, "get a new revision", argument)
        return revise or _step(self.policy, "plan", self._option, "plan it again", argument)

    def _update(self) -> tuple[NextStep, ...]:
        steps = self._revise("what to change") if self._is_stale else ()
        return tuple(replace(step, purpose="bring the plan up to date") for step in steps)

    def _reopen(self, purpose: str) -> tuple[NextStep, ...]:
        return _step(self.policy, "reopen-plan", "", purpose)

    def _publish(self) -> tuple[NextStep, ...]:
        number = self.revision.number
        if self._is_copy_changed:
            return _step(self.policy, "publish", number, "post a clean copy")
        publish = _step(self.policy, "publish", number, "post this revision on the issue")
        return () if self.is_posted else publish

    def _after_approval(self) -> tuple[NextStep, ...]:
        split = _step(self.policy, "plan-split", "", "make a sub-issue of each step")
        check = _step(
            self.policy, "plan-check", self._option, "check its changes", "a pull request's number"
        )
        ids = [step.id for step in self.revision.plan.steps]
        if self.is_split:  # The work has begun, and its own commits make the plan stale.
            return check + self._update()
        return self._update() + (split if ids and len(set(ids)) == len(ids) else ()) + check

    def _towards_approval(self) -> tuple[NextStep, ...]:
        policy, number = self.policy, self.revision.number
        if self._is_copy_changed:
            return ()
        if signals := self._allowed(missing_signals(policy, self.review)):
            return tuple(self._signal(name, "sign off this revision") for name in signals)
        names = self._allowed([row.name for row in policy.command_table.rows])
        if not (approvals := [name for name in names if policy.is_approval(name)]):
            return self._signals_to_review()
        if self._is_stale and policy.approvals.refuse_stale:
            return ()
        purpose = "accept this revision"
        if self.review.meaning is Readiness.DRAFT:
            purpose = "accept this draft as it is"
        elif self._is_stale or self.revision.problems:
            purpose += " as it is"
        return tuple(NextStep(name, f"{policy.word(name)} {number}", purpose) for name in approvals)

    def _signals_to_review(self) -> tuple[NextStep, ...]:
        """The policy's signals that lift a block, or move the plan to another state of review."""
        current = state_of(self.policy, self.review)
        targets = {
            signal.name: target.name
            for signal in self.policy.signals
            if (target := self.policy.state(signal.target or current.name)) and target != current
            if target.means is Readiness.NEEDS_REVIEW
            or (target.means.is_open and not current.means.is_open)
        }
        return tuple(
            self._signal(name, f"move it to {code_span(targets[name])}")
            for name in self._allowed(list(targets))
        )

    def _signal(self, name: str, purpose: str) -> NextStep:
        row = self.policy.command_table.named(name)
        number = f" {self.revision.number}" if row and row.takes is ArgumentKind.REVISION else ""
        return NextStep(name, self.policy.word(name) + number, purpose)

    def _allowed(self, names: list[str]) -> list[str]:
        enabled = filter(self.policy.command_table.named, names)
        return [name for name in enabled if is_allowed(self.policy, self.review, name, _ANYBODY)]

    @property
    def _is_copy_changed(self) -> bool:
        return self.obstacle is Obstacle.POSTED_TEXT_CHANGED

    @property
    def _is_stale(self) -> bool:
        return self.obstacle is Obstacle.STALE

    @property
    def _option(self) -> str:
        """No step but `/publish` may post anything of a private draft."""
        return "--comment" if self.is_posted else ""


def _first_steps(policy: Policy) -> tuple[NextStep, ...]:
    posted = _step(policy, "plan", "--comment", "make a plan and post it")
    return posted + _step(policy, "plan", "", "make a private draft")


def _step(
    policy: Policy, name: str, suffix: int | str, purpose: str, argument: str = ""
) -> tuple[NextStep, ...]:
    """The step for a built-in command, or no step where the repository lacks that command."""
    if not policy.has_built_in(name):
        return ()
    return (NextStep(name, f"{policy.word(name)} {suffix}".rstrip(), purpose, argument),)


def _with_label(policy: Policy, step: NextStep) -> NextStep:
    row = policy.command_table.named(step.name)
    takes_it = row and Option.LABEL in row.options
    return replace(step, command=f"{step.command} --label") if takes_it else step


def _for_person(
    status: StatusReport, policy: Policy, review: Review | None, person: Participant | None
) -> StatusReport:
    def may_take(step: NextStep) -> bool:
        if person is None:
            return True
        if person.role < policy.requirement(step.name).role:
            return False
        is_approval = policy.is_approval(step.name)
        return not (review and is_approval) or is_allowed(policy, review, step.name, person.login)

    steps = tuple(
        replace(
            step,
            command=_with_options(step, person.typed if person else None),
            conditions=tuple(_conditions(policy, step.name, person)),
        )
        for step in status.steps
        if may_take(step)
    )
    notes = status.notes
    if status.steps and not may_take(first := status.steps[0]):
        notes += (f"Only somebody else can give `{policy.word(first.name)}`.",)
    return replace(status, steps=steps, notes=notes)


def _with_options(step: NextStep, typed: Command | None) -> str:
    options = typed.options if typed and typed.name == step.name else ()
    return " ".join(dict.fromkeys([*step.command.split(), *(f"--{each}" for each in options)]))


def _conditions(policy: Policy, name: str, person: Participant | None) -> Iterator[str]:
    required, is_approval = policy.requirement(name), policy.is_approval(name)
    if person is None and required.role > DEFAULT_ROLE:
        yield f"the `{required.role}` role"
    if required.teams:
        yield f"a member of {join_words([code_span(team) for team in required.teams], 'or')}"
    if person is None and is_approval and not policy.approvals.requester_counts:
        yield "somebody other than the requester"
    if is_approval and policy.approvals.refuse_stale:
        yield "a plan that is up to date"


def render_in_review(
    revision: Revision,
    state: PlanState,
    policy: Policy,
    *,
    is_posted: bool = True,
    facts: IssueFacts = _NO_FACTS,
    compared_with: Revision | None = None,
    receipts: Sequence[str] = (),
    page_url: str | None = None,
    overlaps: str = "",
) -> str:
    """A revision as Markdown, with the current status of its review."""
    status = status_of(policy, state, revision, is_posted=is_posted, facts=facts)
    return render_revision(
        revision,
        compared_with=compared_with,
        state=status.state,
        needed_input=status.needed_input,
        confirmed_actions=receipts,
        page_url=page_url,
        footer=policy.footer,
        next_line=status.next_line,
        overlaps=overlaps,
    )
