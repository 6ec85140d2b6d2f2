"""How a request or a reply departs from GitHub's description. Each check yields sentences."""

import json
import re
from urllib.parse import unquote

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from tests.conformance.description import json_schema, operation_for, resolved

# GitHub's guide to the REST API gives these for any route; the description lists them for few.
GENERAL_RESPONSES = {
    301: "moved_permanently",
    304: "not_modified",
    400: "bad_request",
    401: "requires_authentication",
    403: "forbidden",
    404: "not_found",
}
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
FORMATS = FormatChecker(())


@FORMATS.checks("date-time")
def _is_timestamp(value):
    return not isinstance(value, str) or bool(TIMESTAMP.fullmatch(value))


def request_faults(method, raw_path, query, body):
    operation = operation_for(method, raw_path)
    if operation is None:
        yield "GitHub has no such operation"
        return
    segments = operation.match(raw_path).groupdict()
    in_path = {name: unquote(value) for name, value in segments.items()}
    yield from _parameter_faults(operation.parameters("path"), in_path)
    yield from _parameter_faults(operation.parameters("query"), query)
    described = resolved(operation.spec.get("requestBody", {}))
    if body:
        yield from _content_faults("the request", described, body, closed=True)
    elif described.get("required"):
        yield "the request needs a body"


def reply_faults(method, raw_path, status, body):
    """`body` is None for a reply in a media type other than JSON, which has no schema."""
    operation = operation_for(method, raw_path)
    if operation is None:
        yield "GitHub has no such operation"
        return
    described = resolved(operation.spec["responses"].get(str(status), {}))
    if status in GENERAL_RESPONSES and "content" not in described:
        described = resolved({"$ref": f"#/components/responses/{GENERAL_RESPONSES[status]}"})
    if not described:
        yield f"the status {status} is not described"
    elif body:
        yield from _content_faults(f"the {status} reply", described, body)
    elif body is not None and "content" in described:
        yield f"the {status} reply needs a body"


def _parameter_faults(described, given):
    for name in sorted(given.keys() - described.keys()):
        yield f"the parameter {name} is not described"
    for name, parameter in described.items():
        if name in given:
            value = _typed(given[name], resolved(parameter["schema"]).get("type"))
            yield from _schema_faults(f"the parameter {name}", parameter["schema"], value)
        elif parameter.get("required"):
            yield f"the parameter {name} is missing"


def _typed(text, kind):
    if kind == "integer" and text.isdecimal():
        return int(text)
    return {"true": True, "false": False}.get(text, text) if kind == "boolean" else text


def _content_faults(what, described, body, closed=False):
    content = described.get("content", {}).get("application/json")
    if content is None:
        yield f"{what} is described with no body"
    else:
        yield from _schema_faults(what, content["schema"], json.loads(body), closed)


def _schema_faults(what, schema, value, closed=False):
    validator = Draft202012Validator(json_schema(schema, closed), format_checker=FORMATS)
    for error in validator.iter_errors(value):
        cause = best_match([error])
        yield f"{what}, at {cause.json_path}: {cause.message[-300:]}"
