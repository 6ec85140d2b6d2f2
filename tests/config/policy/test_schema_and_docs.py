"""The schema, the default, the examples and the docs tell one story."""

import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from app.config.policy.load import built_in_policy, folder_reader, load_policy
from app.config.policy.merge import BUILT_IN_SECTIONS
from app.config.policy.model import PolicyLimits
from app.config.policy.schema import schema
from app.domain.plan import DESIGN_SECTIONS, PLAN_SECTIONS
from app.domain.revision import Readiness
from app.domain.roles import LOWEST_ROLE, Role
from tests.support.policies import FILE, policy_of

ROOT = Path(__file__).parents[3]
DOCS = (ROOT / "docs" / "policy.md").read_text()
EXAMPLES = sorted((ROOT / "policies" / "examples").iterdir())
DEFAULT, STARTER = ROOT / "policies" / "default.yml", ROOT / "policies" / "starter.yml"
INSTRUCTIONS = {".github/groundplan/planning.md": "Be brief."}
KEYS = schema()["properties"]


def settings_of(rules, path=()):
    """Each dotted key that takes a value, with its rules."""
    inner = dict(rules.get("properties", {}))
    if isinstance(rules.get("additionalProperties"), dict):
        inner["NAME"] = rules["additionalProperties"]
    if not inner:
        yield ".".join(path), rules
    for name, child in inner.items():
        yield from settings_of(child, (*path, name))


def test_the_schema_is_valid_and_describes_every_key():
    Draft7Validator.check_schema(schema())
    assert all(rules["description"] for _, rules in settings_of(schema()))


def test_the_docs_list_exactly_the_schemas_keys():
    table = DOCS.split("## Keys")[1].split("\n## ")[0]
    assert re.findall(r"^\| `([\w.]+)`", table, re.M) == list(dict(settings_of(schema())))


def test_the_default_sets_every_key_and_is_itself_a_valid_policy():
    assert yaml.safe_load(DEFAULT.read_text()).keys() == KEYS.keys()
    policy = policy_of(DEFAULT.read_bytes())
    assert policy.model_copy(update={"source": built_in_policy().source}) == built_in_policy()


def test_the_docs_give_the_defaults():
    for key, value in yaml.safe_load(DEFAULT.read_text()).items():
        for name, inner in value.items() if isinstance(value, dict) and key != "states" else ():
            written = yaml.safe_dump(inner, default_flow_style=True).splitlines()[0]
            assert inner == [] or f"| `{key}.{name}` | `{written}` |" in DOCS
    assert all(f"| `{s.name}` | `{s.label}` |" in DOCS for s in built_in_policy().states)


def test_the_schema_has_the_codes_names():
    means = KEYS["states"]["additionalProperties"]["properties"]["means"]["enum"]
    assert means == list(Readiness) == list(Readiness)
    roles = KEYS["roles"]["additionalProperties"]["enum"]
    assert roles == [role.value for role in Role if role >= LOWEST_ROLE]
    assert KEYS["limits"]["properties"].keys() == PolicyLimits.model_fields.keys()


@pytest.mark.parametrize(("part", "names"), [("plan", PLAN_SECTIONS), ("design", DESIGN_SECTIONS)])
def test_the_built_in_sections_are_the_planners(part, names):
    assert BUILT_IN_SECTIONS[part] == names
    assert ", ".join(names) in KEYS["sections"]["properties"][part]["description"]
    assert ", ".join(f"`{name}`" for name in names) in DOCS


@pytest.mark.parametrize("file", [DEFAULT, STARTER, ROOT / FILE, *EXAMPLES], ids=lambda f: f.name)
def test_an_editor_accepts_each_shipped_file(file):
    assert not list(Draft7Validator(schema()).iter_errors(yaml.safe_load(file.read_text())))


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.name)
def test_each_example_loads_and_is_linked(file):
    assert policy_of(file.read_bytes()).requirements != built_in_policy().requirements
    assert f"(../policies/examples/{file.name})" in DOCS


def test_each_policy_in_the_docs_loads():
    blocks = re.findall(r"```yaml\n(.*?)```", DOCS, re.S)
    assert {policy_of(block, INSTRUCTIONS).name for block in blocks} == {FILE}


def test_the_starter_loads_with_everything_uncommented():
    head, rest = STARTER.read_text().split("version: 1")
    policy = policy_of(head + re.sub(r"(?m)^# ", "", rest), INSTRUCTIONS)
    assert policy.approvals.requires == ("security-ok",)


async def test_this_repositorys_own_policy_loads():
    policy = await load_policy(folder_reader(ROOT))
    assert policy.instructions.planning
    assert policy.instructions.triage
