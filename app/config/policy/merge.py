"""Builds a `Policy` by merging a validated file over the built-in one."""

import re
from typing import Any

from app.commands.table import BUILT_IN
from app.config.policy.document import PolicyDocument
from app.config.policy.model import (
    Instructions,
    Policy,
    PolicyOrigin,
    Requirement,
    Signal,
    State,
    normalize_label,
)
from app.domain.plan import DESIGN_SECTIONS, PLAN_SECTIONS
from app.domain.revision import Readiness
from app.domain.roles import DEFAULT_ROLE
from app.markdown import code_excerpt

Data = dict[str, Any]

BUILT_IN_SECTIONS = {"plan": PLAN_SECTIONS, "design": DESIGN_SECTIONS}


def merge_policy(document: PolicyDocument, default: PolicyDocument, source: PolicyOrigin) -> Policy:
    """The result has no instructions yet: `load.py` reads them."""
    data = _merge(default.data, document.data)
    states = _states(document, data["states"], default.data["states"])
    return Policy(
        source=source,
        instructions=Instructions(),
        sections={
            part: _sections(names, BUILT_IN_SECTIONS[part])
            for part, names in data["sections"].items()
        },
        states=states,
        signals=tuple(_signal(name, own, states) for name, own in data["signals"].items()),
        approvals=data["approvals"],
        requirements=_requirements(data),
        commands=data["commands"],
        triggers=data["triggers"],
        reactions=data["reactions"],
        images=data["images"],
        hidden_paths=tuple(map(_pattern, data["hidden_paths"])),
        limits=data["limits"],
        footer=data["footer"],
    )


def _merge(base: Data, over: Data) -> Data:
    """Mappings merge key by key. Anything else, a list too, replaces."""
    return base | {
        key: _merge(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }


def _sections(names: list[str], built_in: tuple[str, ...]) -> tuple[str, ...]:
    """`Non-goals` is the built-in `non_goals`, not a second section beside it."""
    spelt = ((name, re.sub("[ -]", "_", name.lower())) for name in names)
    return tuple(dict.fromkeys(plain if plain in built_in else name for name, plain in spelt))


def _states(document: PolicyDocument, states: Data, built_in: Data) -> tuple[State, ...]:
    for name, own in states.items():
        if "means" not in own:
            cause = f"The state {code_excerpt(name)} does not say what it stands for."
            raise document.invalid(
                ("states", name), cause, "Add a line like `means: needs-review`."
            )
        if name in built_in and own["means"] != name:
            cause = f"The built-in state `{name}` cannot mean something else."
            raise document.invalid(("states", name, "means"), cause, "Give yours another name.")
    claimed = {own["means"] for own in states.values() if own.get("entry")}
    return tuple(
        State(
            name=name,
            means=own["means"],
            label=normalize_label(own.get("label", f"plan: {name}")),
            color=own.get("color", built_in[own["means"]]["color"]).lstrip("#").lower(),
            hint=own.get("hint", built_in[own["means"]]["hint"]),
            entry=own.get("entry", False) or (name == own["means"] and name not in claimed),
        )
        for name, own in states.items()
    )


def _signal(name: str, own: Data, states: tuple[State, ...]) -> Signal:
    target = own.get("to")
    anywhere_open = [state.name for state in states if state.means.is_open]
    default_help = f"Move the plan to `{target}`" if target else "Sign off one revision"
    return Signal(
        name=name,
        help=own.get("help", default_help),
        sources=own.get("from", anywhere_open),
        target=target,
    )


def _requirements(data: Data) -> dict[str, Requirement]:
    teams = {name: [team.lstrip("@") for team in own] for name, own in data["teams"].items()}
    requirements: dict[str, Requirement] = {}

    def require(name: str, like: Requirement) -> None:
        requirements[name] = Requirement(
            role=data["roles"].get(name, like.role), teams=teams.get(name, like.teams)
        )

    for row in BUILT_IN.rows:
        require(row.name, requirements[row.follows] if row.follows else Requirement(role=row.role))
    for name, own in data["signals"].items():
        # A signal that approves inherits the rules for `/approve`, so that it cannot bypass them.
        approves = data["states"].get(own.get("to"), {}).get("means") == Readiness.APPROVED
        require(name, requirements["approve"] if approves else Requirement(role=DEFAULT_ROLE))
    return requirements


def _pattern(written: str) -> str:
    """`./secrets` matches nothing in a `.gitignore`, where it is spelt `/secrets`."""
    return re.sub(r"^(!?)\./", r"\1/", re.sub(r"\\(?=\w)", "/", written))
