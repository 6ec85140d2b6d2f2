"""A plan and a design of a usual size, which pass the checks on the code that was shown.

The prose fits any issue, since only its length reaches the figures. Every field is written out,
as structured output requires.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_FINDING = (
    "The method hands its arguments on without the preparation that its neighbours do first, so "
    "a caller that comes by this route gets the default behaviour."
)
_STEPS = (
    "Give the reported case its own method",
    "Apply the same change to the related class",
    "Cover both routes with regression tests",
    "Describe the corrected behaviour",
)
_DETAIL = (
    "Put the new method beside the existing one, and have it delegate there, so that the "
    "preparation and the checks run once and in the same order. Keep the signature, the keyword "
    "arguments and the attributes that callers inspect. Leave the inherited version in place."
)
_VALIDATION = (
    "Run the module's tests with the case from the issue added: it fails before this step with "
    "the reported result, and passes after it."
)
_SECTIONS = ("responsibilities", "interfaces", "data_flow", "tests", "compatibility")
_SECTION = (
    "The class that knows the relation owns the new behaviour, because only it can prepare the "
    "arguments before the call goes on. The base class stays as it is.\n\n"
    "- The new method takes the same arguments as the one beside it and returns the same value.\n"
    "- An unsaved or missing object raises the same error, with the same message, by either "
    "route.\n"
    "- When the inner call fails, its transaction is rolled back and the error reaches the caller "
    "as it is.\n\n"
    "A subclass that overrides the existing method keeps working, and its override now runs for "
    "both routes. Stored data is not affected."
)


@dataclass(frozen=True)
class Lines:
    path: str
    start: int
    end: int

    @property
    def citation(self) -> Json:
        return {"path": self.path, "start_line": self.start, "end_line": self.end, "symbol": ""}


def plan(shown: Sequence[Lines], also_citing: Sequence[Lines] = ()) -> Json:
    """One step for each of the first four files in `shown`."""
    paths = [lines.path for lines in shown[: len(_STEPS)]]
    steps = [
        {"id": f"S{number}", "title": title, "detail": _DETAIL, "files": [path]}
        | {"depends_on": ["S1"] if number > 1 else [], "validation": _VALIDATION}
        for number, (title, path) in enumerate(zip(_STEPS, paths, strict=False), 1)
    ]
    reason = "It holds a part of the behaviour that the issue reports."
    return {
        "findings": [_finding(lines) for lines in (*shown[: len(paths)], *also_citing)],
        "objective": "The reported call behaves like its established counterpart, by delegating "
        "to it in each class that prepares the arguments.",
        "scope": ["The methods that the issue names.", "Their tests and their documentation."],
        "non_goals": ["A new public option.", "Changes to methods that the issue does not name."],
        "files": [{"path": path, "action": "modify", "reason": reason} for path in paths],
        "steps": steps,
        "criteria": [
            {"id": name, "text": text, "steps": ["S1"], "left_out_because": ""}
            for name, text in (
                ("C1", "The call in the issue gives the result that its author expects."),
                ("C2", "Existing callers see no change in arguments, results or errors."),
            )
        ],
        "alternatives": [
            {
                "option": "Change the base class, so that each subclass inherits the correction.",
                "why_not": "The base class does not know the relation, and has other users.",
            }
        ],
        "departures": [],
        "sections": [],
        "caveats": _caveats("A subclass in another project may rely on the present behaviour."),
    }


def design(shown: Sequence[Lines]) -> Json:
    sections = [
        {"name": name, "steps": ["S1"], "files": [shown[0].path], "body": _SECTION}
        | {"citations": [shown[number % len(shown)].citation]}
        for number, name in enumerate(_SECTIONS)
    ]
    return {
        "summary": "Each class gets a thin method that delegates to the one that it already has. "
        "That keeps the preparation in one place, so the two routes cannot drift apart again.",
        "sections": sections,
        "diagram": "",
        "scope_changes": [],
        "findings": [_finding(shown[0])],
        "caveats": _caveats("The extra call adds a little time on a path that is used often."),
    }


def _finding(lines: Lines) -> Json:
    cited = {"statement": _FINDING, "basis": "evidence", "citations": [lines.citation]}
    return cited | {"search_term": "", "found_only_in": []}


def _caveats(risk: str) -> Json:
    assumption = "The behaviour of the existing method is the intended one."
    return {"assumptions": [assumption], "risks": [risk], "questions": [], "blockers": []}
