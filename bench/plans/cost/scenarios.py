"""The model's replies in each scenario, in order."""

from collections.abc import Sequence
from dataclasses import replace

from bench.plans.cost import answers
from bench.plans.cost.answers import Json, Lines
from tests.support.messages_server import tool_calls

CLEAN, LACKS_A_FILE, ONE_REPAIR = "clean", "lacks one file", "one repair"
RENAME = "rename a step"
_NEW_TITLE = "Give the related manager its own method"
RENAME_FEEDBACK = f"Rename step 1 to {_NEW_TITLE}."


def scenarios(schema: Json, shown: Sequence[Lines], lacking: Lines) -> dict[str, list[object]]:
    """`schema` is the first request's, and tells how this version's model asks for a file."""
    envelope = _envelope(schema)
    plan = envelope | {"action_plan": answers.plan(shown)}
    design = envelope | {"design": answers.design(shown)}

    # Citing the file passes the checks only if it was really fetched.
    informed = envelope | {"action_plan": answers.plan(shown, [lacking])}
    path, start, end = lacking.path, lacking.start, lacking.end
    asking: list[object]
    if envelope:
        read = tool_calls(("read_file", {"path": path, "start": start, "end": end}))
        asking = [plan | {"lacks_evidence": [f"{path}, lines {start} to {end}"]}, read]
    else:
        files = [{"path": path, "start_line": start, "end_line": end}]
        asking = [{"needs": {"files": files, "symbols": [], "searches": []}}]

    miscited = answers.plan(shown)
    miscited["findings"][0]["citations"] = [replace(shown[0], path=f"old/{shown[0].path}").citation]
    return {
        CLEAN: [plan, design],
        LACKS_A_FILE: [*asking, informed, design],
        ONE_REPAIR: [envelope | {"action_plan": miscited}, plan, design],
    }


def renaming(schema: Json, shown: Sequence[Lines]) -> list[object]:
    """`schema` is that of a revision's first request, and tells whether it asks for edits."""
    if "edits" in schema.get("properties", {}):
        return [{"edits": {"plan": {"steps": [{"id": "S1", "title": _NEW_TITLE}]}}}]
    plan, envelope = answers.plan(shown), _envelope(schema)
    plan["steps"][0]["title"] = _NEW_TITLE
    return [envelope | {"action_plan": plan}, envelope | {"design": answers.design(shown)}]


def _envelope(schema: Json) -> Json:
    """The fields that release 566df13 requires around every answer."""
    if "lacks_evidence" not in schema.get("properties", {}):
        return {}
    return {"lacks_evidence": [], "action_plan": None, "design": None}
