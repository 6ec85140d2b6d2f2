"""Checks a policy file against `policies/groundplan.schema.json`, and explains its errors."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft7Validator, ValidationError

from app.config.policy.document import InvalidPolicy, Key, PolicyDocument, Schema, suggest
from app.markdown import code_excerpt

_PACKAGE = Path(__file__).parents[2]


def read_shipped_file(name: str) -> bytes:
    """A file of `policies/`, from the installed package or from a checkout."""
    installed = _PACKAGE / "policies"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "policies"
    return (folder / name).read_bytes()


_KINDS = {
    "object": "a mapping of `key: value` lines",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
}
_BOUNDS = {
    "minimum": "Use at least {}.",
    "exclusiveMinimum": "Use more than {}.",
    "maximum": "Use at most {}.",
    "maxLength": "Use at most {} characters.",
    "maxItems": "List at most {}.",
    "maxProperties": "Define at most {}.",
    "minItems": "List at least {}, or remove the key.",
    "const": "Use {}.",
}


@cache
def schema() -> Schema:
    loaded: Schema = json.loads(read_shipped_file("groundplan.schema.json"))
    return loaded


def check_schema(document: PolicyDocument) -> None:
    """Raise for the mistake that comes first in the file."""
    errors = Draft7Validator(schema()).iter_errors(document.data)
    mistakes = [_schema_error(document, error) for error in errors]
    if mistakes:
        raise min(mistakes, key=lambda mistake: mistake.line)


def _schema_error(document: PolicyDocument, error: ValidationError) -> InvalidPolicy:
    key: Key = tuple(error.absolute_path)
    rules = error.schema if isinstance(error.schema, dict) else {}
    if error.validator == "additionalProperties" and isinstance(error.instance, dict):
        unknown = next(name for name in error.instance if name not in rules["properties"])
        cause = f"The key {code_excerpt(unknown)} is unknown{f' in {_dotted(key)}' if key else ''}."
        return document.invalid((*key, unknown), cause, suggest(unknown, rules["properties"]))
    if "propertyNames" in error.absolute_schema_path:
        cause = f"{code_excerpt(str(error.instance))} cannot be a name in {_dotted(key)}."
        return document.invalid((*key, str(error.instance)), cause, rules["description"])
    return document.invalid(key, _cause(key, error.instance), _fix(error, rules))


def _cause(key: Key, value: object) -> str:
    if value == "":
        return f"{_dotted(key)} has no value."
    if isinstance(value, dict | list):
        return f"{_dotted(key)} cannot be this {'list' if isinstance(value, list) else 'mapping'}."
    return f"{_dotted(key)} cannot be {code_excerpt(str(value))}."


def _fix(error: ValidationError, rules: Schema) -> str:
    keyword = str(error.validator)
    if keyword == "enum":
        return suggest(str(error.instance), rules["enum"])
    if keyword == "type":
        fix = f"Make it {_KINDS[rules['type']]}."
        looks_like_keys = rules["type"] == "string" and isinstance(error.instance, dict | list)
        return f"{fix} Put it in quotes if it holds `: ` or brackets." if looks_like_keys else fix
    if keyword in _BOUNDS:
        return _BOUNDS[keyword].format(error.validator_value)
    return str(rules["description"])


def _dotted(key: Key) -> str:
    return (
        code_excerpt(".".join(part for part in key if isinstance(part, str))) if key else "The file"
    )
