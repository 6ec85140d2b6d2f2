"""The requests that the Messages service answers with 400."""

import base64
import hashlib
import io
import json
import re
from dataclasses import dataclass

import PIL.Image

EFFORTS = {"low", "medium", "high", "xhigh", "max"}
PARAMETERS = {
    *("model", "max_tokens", "messages", "system", "stream", "tools", "tool_choice", "thinking"),
    *("output_config", "cache_control", "metadata", "stop_sequences", "anthropic_version"),
}
KEYWORDS = {
    *("type", "enum", "const", "default", "required", "anyOf", "allOf", "$ref", "$defs", "format"),
    *("pattern", "minItems", "items", "properties", "additionalProperties", "title", "description"),
}
FORMATS = {
    *("date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"),
}


@dataclass(frozen=True)
class GrammarLimit:
    """The service publishes no limit. Each default is just within what its users saw it refuse."""

    properties: int = 68
    objects: int = 8
    size: int = 7_353


GRAMMAR_LIMIT = GrammarLimit()


class Invalid(Exception):
    pass


def require(condition, message):
    if not condition:
        raise Invalid(message)


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def prompt_of(body):
    """Every (place, block) in the order in which the service reads them."""
    prompt = [("tools", tool) for tool in body.get("tools", [])]
    prompt += [("system", block) for block in blocks_of(body.get("system", []))]
    for message in body["messages"]:
        prompt += [(message["role"], block) for block in blocks_of(message["content"])]
    return prompt


def output_schema(body):
    return (body.get("output_config", {}).get("format") or {}).get("schema")


def parts_of(block):
    """The block, and the blocks within it if it is a tool's result."""
    content = block.get("content") if block.get("type") == "tool_result" else None
    return [block, *(content if isinstance(content, list) else ())]


def marks_on(block):
    return [part["cache_control"] for part in parts_of(block) if part.get("cache_control")]


def is_blank(block):
    return block.get("type") == "text" and not block["text"].strip()


def unmarked(block):
    plain = {key: value for key, value in block.items() if key != "cache_control"}
    if block.get("type") == "tool_result":
        plain["content"] = [unmarked(part) for part in blocks_of(block.get("content", []))]
    return plain


def digest(prompt):
    """Moving a cache breakpoint does not change a prompt."""
    plain = [(place, unmarked(block)) for place, block in prompt]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def check_request(body, *, structured_output=True, grammar_limit=GRAMMAR_LIMIT):
    for name in body.keys() - PARAMETERS:
        raise Invalid(f"{name}: Extra inputs are not permitted")
    require(1 <= body.get("max_tokens", 0) <= 128_000, "max_tokens: out of range")
    thinking = body.get("thinking", {"type": "adaptive"})
    require(thinking["type"] == "adaptive" and "budget_tokens" not in thinking, "thinking is on")
    require(body.get("output_config", {}).get("effort", "low") in EFFORTS, "effort: unknown")
    choice = body.get("tool_choice", {"type": "auto"})["type"]
    require(choice in ("auto", "none"), "tool_choice: this model cannot be forced to use a tool")
    require("tool_choice" not in body or body.get("tools"), "tool_choice: needs tools")
    require(body.get("messages"), "messages: at least one is required")
    check_blocks(body)
    check_tool_results(body["messages"])
    schemas = compiled_schemas(body)
    require(structured_output or not schemas, "structured outputs are not allowed by policy")
    check_schemas(schemas, grammar_limit)


def check_blocks(body):
    require(all(message["content"] for message in body["messages"]), "messages: empty content")
    marks = [body["cache_control"]] if body.get("cache_control") else []
    for _, block in prompt_of(body):
        require(not any(map(is_blank, parts_of(block))), "text blocks must have text")
        if block.get("type") == "thinking":
            require(not marks_on(block), "thinking blocks take no cache_control")
        if block.get("type") == "image":
            check_image(block)
        marks += marks_on(block)
    for mark in marks:
        require(mark.get("type") == "ephemeral", "cache_control: bad type")
        require(mark.get("ttl", "5m") in ("5m", "1h"), "cache_control: ttl")
    require(
        len(marks) <= 4,
        f"A maximum of 4 blocks with cache_control may be provided. Found {len(marks)}.",
    )


def picture_in(block):
    return PIL.Image.open(io.BytesIO(base64.b64decode(block["source"]["data"])))


def check_image(block):
    """With the limits of Bedrock and Vertex, which are the strictest."""
    require(block.keys() <= {"type", "source", "cache_control"}, "image: extra inputs")
    source = block["source"]
    require(source["type"] == "base64", "image: only base64 is supported")
    require(len(source["data"]) <= 5 * 2**20, "image exceeds 5 MB maximum")
    try:
        picture = picture_in(block)
    except OSError:
        raise Invalid("Could not process image") from None
    require(picture.format in ("JPEG", "PNG", "GIF", "WEBP"), "image: unsupported format")
    require(source["media_type"] == picture.get_format_mimetype(), "image: wrong media_type")
    require(max(picture.size) <= 8000, "image: a side exceeds 8000 pixels")


def check_tool_results(messages):
    called = []
    for message in messages:
        blocks = blocks_of(message["content"])
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        leading = all(block["type"] == "tool_result" for block in blocks[: len(results)])
        require(
            sorted(results) == sorted(called) and leading,
            "each tool_use needs one tool_result at the start of the next message",
        )
        called = [block["id"] for block in blocks if block["type"] == "tool_use"]


def compiled_schemas(body):
    strict = [tool["input_schema"] for tool in body.get("tools", []) if tool.get("strict")]
    require(len(strict) <= 20, "too many strict tools")
    output = output_schema(body)
    return strict if output is None else [*strict, output]


def check_schemas(schemas, grammar_limit):
    nodes = [node for schema in schemas for node in walk(schema, schema)]
    optional = unions = 0
    for node in nodes:
        check_node(node)
        properties = node.get("properties", {})
        optional += len(properties.keys() - set(node.get("required", ())))
        unions += sum("anyOf" in p or isinstance(p.get("type"), list) for p in properties.values())
    require(optional <= 24, f"schema: {optional} optional properties, and 24 is the limit")
    require(unions <= 16, f"schema: {unions} properties with unions, and 16 is the limit")
    if grammar_limit:
        check_grammar(schemas, nodes, grammar_limit)


def check_grammar(schemas, nodes, limit):
    """All of a request's schemas compile into one grammar."""
    properties = sum(len(node.get("properties", ())) for node in nodes)
    objects = sum(map(is_object, nodes))
    size = sum(len(json.dumps(schema, separators=(",", ":"))) for schema in schemas)
    require(
        properties <= limit.properties and objects <= limit.objects and size <= limit.size,
        f"The compiled grammar is too large: {properties} properties, {objects} objects, "
        f"{size} bytes.",
    )


def is_object(node):
    return node.get("type") == "object" or bool(
        node.keys() & {"properties", "additionalProperties"}
    )


def walk(node, root, within=()):
    """A definition counts at each of its uses, which is the stricter reading of the limits."""
    yield node
    if reference := node.get("$ref"):
        local = re.fullmatch(r"#/\$defs/(.+)", reference)
        require(reference not in (*within, "#"), "schema: recursion is not supported")
        require(local and local[1] in root.get("$defs", {}), "schema: $ref must be local")
        yield from walk(root["$defs"][local[1]], root, (*within, reference))
    children = [*node.get("properties", {}).values(), *node.get("anyOf", ())]
    children += [*node.get("allOf", ()), *([node["items"]] if "items" in node else ())]
    for child in children:
        yield from walk(child, root, within)


def check_node(node):
    for keyword in node.keys() - KEYWORDS:
        raise Invalid(f"schema: {keyword} is not supported")
    require(node.get("minItems", 0) in (0, 1), "schema: minItems must be 0 or 1")
    require(
        "anyOf" not in node or not node.keys() & {"type", "properties"},
        "schema: anyOf cannot stand beside type or properties",
    )
    literals = [*node.get("enum", ()), node.get("const")]
    require(not any(isinstance(v, dict | list) for v in literals), "schema: enums must be scalar")
    require(node.get("format", "date") in FORMATS, "schema: this format is not supported")
    if is_object(node):
        require(node.get("additionalProperties") is False, "schema: objects must be closed")
