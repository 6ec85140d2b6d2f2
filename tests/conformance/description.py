"""GitHub's OpenAPI description: which operation a request means, and its schemas."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from tests.conformance.packages import installed_json

# Where GitHub redirects a repository's former name. The description has only the form by name.
BY_ID = re.compile(r"^/repositories/\d+")
ANNOTATIONS = {"description", "example", "examples", "discriminator", "nullable"}


@cache
def document():
    return installed_json("@octokit/openapi/generated/api.github.com.json")


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return resolved(document()["components"][section][name])


def json_schema(node, closed):
    """An OpenAPI 3.0 schema as JSON Schema. If `closed`, a field that it does not name is wrong."""
    node = resolved(node)
    schema = {key: value for key, value in node.items() if key not in ANNOTATIONS}
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            schema[key] = json_schema(node[key], closed)
    if fields := node.get("properties"):
        schema["properties"] = {name: json_schema(of, closed) for name, of in fields.items()}
        schema.setdefault("additionalProperties", not closed)
    if "allOf" in node:
        schema["allOf"] = [json_schema(part, closed=False) for part in node["allOf"]]
    # GitHub's alternatives overlap, so a value may match more than one.
    if choices := schema.pop("oneOf", None) or node.get("anyOf"):
        schema["anyOf"] = [json_schema(choice, closed) for choice in choices]
    return {"if": {"type": "null"}, "else": schema} if node.get("nullable") else schema


@dataclass(eq=False)
class Operation:
    method: str
    template: str
    spec: dict

    def parameters(self, place):
        listed = map(resolved, self.spec.get("parameters", ()))
        return {each["name"]: each for each in listed if each["in"] == place}

    @cached_property
    def pattern(self):
        def group(placeholder):
            name = placeholder[1]
            long = self.parameters("path").get(name, {}).get("x-multi-segment")
            return f"(?P<{name.replace('-', '_')}>{'.*' if long else '[^/]+'})"

        return re.compile(re.sub(r"\{([^}]+)\}", group, self.template))

    def match(self, raw_path):
        path = BY_ID.sub("/repos/owner/name", raw_path)
        # The top folder is `/contents/{path}` with no path, with or without its slash.
        return self.pattern.fullmatch(re.sub(r"/contents$", "/contents/", path))


@cache
def _operations():
    """Ordered so that `/issues/comments/{id}` is tried before `/issues/{number}/comments`.

    A path comes after its longer ones, as `/commits/{ref}` would match `/commits/{sha}/pulls` too.
    """
    paths = document()["paths"]
    ordered = sorted(paths, key=lambda path: [*("{" in part for part in path.split("/")), 2])
    return [
        Operation(method.upper(), path, spec)
        for path in ordered
        for method, spec in paths[path].items()
    ]


def operation_for(method, raw_path):
    return next((op for op in _operations() if op.method == method and op.match(raw_path)), None)
