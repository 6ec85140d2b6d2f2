"""Finding and validating the JSON in a reply."""

import json

import pytest
from jsonschema import Draft202012Validator

from app.llm.answers import InvalidAnswer, read_answer, schema_of
from app.planning.answers import DesignAnswerWithEdits, PlanAnswer
from tests.support.plans import action_plan, design

PLAN = action_plan(objective='Print "{" and ```, then stop.')
JSON = json.dumps({"action_plan": PLAN}, indent=2)


@pytest.mark.parametrize(
    "reply",
    [
        JSON,
        f"```json\n{JSON}\n```",
        f"\ufeffHere it is:\r\n\r\n~~~\r\n{JSON}\r\n~~~\r\nAsk if {{anything}} is unclear.",
        f'A body such as {{"retries": 3}} or {{"a" b}} is ignored. {JSON} See also {{}}.',
        json.dumps(schema_of(PlanAnswer)) + JSON,
        json.dumps({"action_plan": action_plan(objective="A first try.")}) + f"\nBetter: {JSON}",
        json.dumps({"$schema": "x", "design": None, "action_plan": PLAN | {"sections": None}}),
        JSON.replace("Holds the", "Holds\nthe"),
    ],
)
def test_the_answer_is_found_whatever_surrounds_it(reply):
    assert read_answer(reply, PlanAnswer).action_plan.objective == PLAN["objective"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("I cannot.", "no JSON object"),
        (JSON[:-20], "JSON is broken"),
        (JSON.replace('"scope":', '"scope"'), "Expecting ':' delimiter: line 4"),
        (JSON.replace('"create"', '"rename"'), "`action_plan.files.0.action`: Input should be"),
        (json.dumps(PLAN), "`objective` belongs elsewhere"),
        (json.dumps({"action_plan": PLAN | {"risks": ["Lost."]}}), "`action_plan.risks` belongs"),
        ('{"needs": {}}', "`action_plan` is missing"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"a" ' * 100_000, "JSON is broken"),
    ],
    ids=range(9),
)
def test_an_invalid_reply_gets_the_validators_message(reply, reason):
    with pytest.raises(InvalidAnswer) as raised:
        read_answer(reply, PlanAnswer)
    assert reason in str(raised.value)


@pytest.mark.parametrize(
    ("answer_type", "answer"),
    [(PlanAnswer, {"action_plan": PLAN}), (DesignAnswerWithEdits, {"design": design()})],
)
def test_the_schema_in_the_prompt_accepts_what_code_accepts(answer_type, answer):
    schema = schema_of(answer_type)
    Draft202012Validator.check_schema(schema)

    assert Draft202012Validator(schema).is_valid(answer)
    assert not Draft202012Validator(schema).is_valid({key: {} for key in answer})
