"""Checks that a schema cannot make: every name is defined, and every state can be reached."""

from collections.abc import Collection, Iterable

from app.commands.table import RESERVED_NAMES
from app.config.policy.document import Key, PolicyDocument, suggest
from app.config.policy.model import Policy, Signal
from app.config.policy.patterns import UnusablePattern, matcher_for
from app.domain.revision import Readiness
from app.markdown import code_excerpt


def check_consistency(policy: Policy, document: PolicyDocument) -> None:
    _check_names(policy, document)
    _check_words(policy, document)
    _check_states(policy, document)
    for signal in policy.signals:
        _check_transition(policy, document, signal)
    _check_reachable(policy, document)
    _check_no_dead_end(policy, document)
    _check_patterns(policy, document)


def _check_names(policy: Policy, document: PolicyDocument) -> None:
    def known(kind: str, valid: Collection[str], uses: Iterable[tuple[Key, str]]) -> None:
        for key, name in uses:
            if name not in valid:
                cause = f"There is no {kind} {code_excerpt(name)}."
                raise document.invalid(key, cause, suggest(name, valid))

    commands, states = policy.requirements, [state.name for state in policy.states]
    for table in ("roles", "teams"):
        known("command", commands, (((table, name), name) for name in document.data.get(table, ())))
    known("command", commands, _items(("commands", "disabled"), policy.commands.disabled))
    known("command", commands, _items(("commands", "prefixed"), policy.commands.prefixed))
    signals = [signal.name for signal in policy.signals]
    known("signal", signals, _items(("approvals", "requires"), policy.approvals.requires))
    for signal in policy.signals:
        known("state", states, _items(("signals", signal.name, "from"), signal.sources))
        if signal.target:
            known("state", states, [(("signals", signal.name, "to"), signal.target)])


def _items(key: Key, names: Iterable[str]) -> list[tuple[Key, str]]:
    return [((*key, index), name) for index, name in enumerate(names)]


def _check_words(policy: Policy, document: PolicyDocument) -> None:
    written = document.data.get("commands", {})
    if "prefix" in written and "prefixed" not in written:
        fix = "List the commands that take it, as in `prefixed: [approve]`."
        raise document.invalid(("commands", "prefix"), "No command takes this prefix.", fix)
    words = [row.word for row in policy.command_table.rows]
    for signal in policy.signals:
        if signal.name in RESERVED_NAMES or words.count(policy.word(signal.name)) > 1:
            cause = f"The signal `{signal.name}` has the name of another command."
            raise document.invalid(("signals", signal.name), cause, "Give it another name.")
    if len(set(words)) < len(words):
        cause = "This prefix gives two commands the same name."
        raise document.invalid(("commands", "prefix"), cause, "Choose another.")


def _check_states(policy: Policy, document: PolicyDocument) -> None:
    own = document.data.get("states", {})
    labels: dict[str, str] = {}
    entries: dict[Readiness, str] = {}
    # Check the file's own states last, so that a clash is reported at one of its lines.
    for state in sorted(policy.states, key=lambda state: state.name in own):
        if (other := labels.setdefault(state.label.casefold(), state.name)) != state.name:
            cause = f"The states `{other}` and `{state.name}` have the same label."
            raise document.invalid(("states", state.name, "label"), cause, "Give each its own.")
        if state.entry and (other := entries.setdefault(state.means, state.name)) != state.name:
            cause = f"Both `{other}` and `{state.name}` are the entry for `{state.means}`."
            raise document.invalid(("states", state.name, "entry"), cause, "Keep one.")


def _check_transition(policy: Policy, document: PolicyDocument, signal: Signal) -> None:
    key = ("signals", signal.name, "from")
    if (blocked := policy.entry(Readiness.BLOCKED).name) in signal.sources:
        cause = f"No signal can be given in `{blocked}`: only `/reopen-plan` lifts a `/block`."
        raise document.invalid(key, cause, "Remove that state from the list.")
    closed = [s.name for s in policy.states if s.name in signal.sources and not s.means.is_open]
    if closed and policy.is_approval(signal.name):
        cause = f"A plan in `{closed[0]}` cannot be approved."
        raise document.invalid(key, cause, "List only states that are still under review.")


def _check_reachable(policy: Policy, document: PolicyDocument) -> None:
    reached = reachable_states(policy)
    for state in policy.states:
        # A replaced built-in state is unreachable. It is kept so that its label is still removed.
        if state.name not in reached and state.name != state.means:
            cause = f"Nothing leads to the state `{state.name}`."
            fix = f"Give it `entry: true`, or add a signal with `to: {state.name}`."
            raise document.invalid(("states", state.name), cause, fix)
    for signal in policy.signals:
        if reached.isdisjoint(signal.sources):
            cause = f"No plan is ever in a state where `/{signal.name}` can be given."
            fix = "List a state that is an entry, or that another signal leads to."
            raise document.invalid(("signals", signal.name, "from"), cause, fix)


def reachable_states(policy: Policy) -> set[str]:
    reached = {state.name for state in policy.states if state.entry}
    signals = [signal for signal in policy.signals if signal.name not in policy.commands.disabled]
    while more := {
        signal.target
        for signal in signals
        if signal.target and signal.target not in reached and reached.intersection(signal.sources)
    }:
        reached |= more
    return reached


def _check_no_dead_end(policy: Policy, document: PolicyDocument) -> None:
    enabled, key = {row.name for row in policy.command_table.rows}, ("commands", "disabled")
    if not any(map(policy.is_approval, enabled)):
        fix = "Put `approve` behind a prefix instead, or add a signal with `to: approved`."
        raise document.invalid(key, "With `/approve` off, nothing leads to approval.", fix)
    if "reopen-plan" not in enabled and any(map(policy.is_block, enabled)):
        cause = "With `/reopen-plan` off, a blocked plan would stay blocked for good."
        raise document.invalid(key, cause, "Keep it on, or switch off whatever blocks as well.")
    for place, name in _items(("approvals", "requires"), policy.approvals.requires):
        if name not in enabled or policy.is_approval(name) or policy.is_block(name):
            cause = f"Approval cannot wait for `/{name}`, which approves, blocks or is off."
            raise document.invalid(place, cause, "Require a signal that only signs off.")


def _check_patterns(policy: Policy, document: PolicyDocument) -> None:
    key: Key = ("hidden_paths",)
    try:
        matcher_for(policy.hidden_paths)
    except UnusablePattern as error:
        subject = "`hidden_paths`"
        if error.entry is not None:
            key += (policy.hidden_paths.index(error.entry),)
            subject = f"The pattern {code_excerpt(error.entry)}"
        raise document.invalid(key, f"{subject} {error.fault}.", error.fix) from None
