"""The effects that `--comment` and `--label` ask for, and none where they were not given."""

from app.config.policy.model import Policy, State
from app.config.policy.review import Review, state_of
from app.store.effects import Effect, PostText, SetReadinessLabel
from app.store.records import Admission, Status, Verdict


def requested(admission: Admission, *possible: Effect | None) -> tuple[Effect, ...]:
    granted = admission.grant.writes
    return tuple(effect for effect in possible if effect and effect.needs in granted)


def label_for(policy: Policy, review: Review | None) -> SetReadinessLabel | None:
    return label_of(policy, state_of(policy, review)) if review else None


def label_of(policy: Policy, state: State) -> SetReadinessLabel:
    return SetReadinessLabel(
        name=state.label,
        colour=state.color,
        description=policy.respell(state.hint).replace("`", ""),
        replaces=tuple(label for label in policy.labels if label != state.label),
    )


def explanation(admission: Admission, verdict: Verdict) -> PostText:
    """Why a command was refused, or failed."""
    ending = "was refused" if verdict.status is Status.REFUSED else "failed"
    word = admission.policy.word(admission.command.name)
    return PostText(markdown=f"**`{word}` {ending}.** {verdict.reason}")
