"""Where the review of an issue's latest revision stands. It is stored, and outlives its policy."""

from app.config.policy.model import Policy, State
from app.domain.review import Review
from app.markdown.defuse import defuse_line
from app.markdown.phrases import listed


def state_of(policy: Policy, review: Review) -> State:
    """Its state under today's policy, which can rename it but never change what it means."""
    state = policy.state(review.state)
    replaced = state and state.name == state.means and not _in_use(policy, state)
    if state is None or state.means is not review.meaning or replaced:
        return policy.entry(review.meaning)
    return state


def missing_signals(policy: Policy, review: Review) -> list[str]:
    given = {act.command for act in review.signals}
    return [name for name in policy.approvals.requires if name not in given]


def missing_approvals(policy: Policy, review: Review) -> int:
    people = {act.by.lower() for act in review.approvals if counts(policy, review, act.by)}
    return max(0, policy.approvals.count - len(people))


def counts(policy: Policy, review: Review, login: str) -> bool:
    return policy.approvals.requester_counts or login.lower() != review.requester.lower()


def next_step(policy: Policy, review: Review) -> str:
    """The state's hint, and whatever else approval still waits for."""
    sentences = [defuse_line(policy.respell(state_of(policy, review).hint))]
    if review.meaning.is_open:
        if signals := missing_signals(policy, review):
            words = listed([f"`{policy.word(name)}`" for name in signals])
            sentences.append(f"Approval waits for {words}.")
        if (needed := policy.approvals.count) > 1:
            given = needed - missing_approvals(policy, review)
            sentences.append(f"Approvals so far: {given} of {needed}.")
    return " ".join(sentences)


def _in_use(policy: Policy, state: State) -> bool:
    return state.entry or any(signal.target == state.name for signal in policy.signals)
