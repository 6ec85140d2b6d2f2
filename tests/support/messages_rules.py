"""The requests that the Messages service answers with 400."""

import hashlib
import json
import re

EFFORTS = {"low", "medium", "high", "xhigh", "max"}
PARAMETERS = {
    *("model", "max_tokens", "messages", "system", "stream", "tools", "tool_choice", "thinking"),
    *("output_config", "cache_control", "metadata", "stop_sequences", "anthropic_version"),
}
KEYWORDS = {
    *("type", "enum", "const", "default", "required", "anyOf", "allOf", "$ref", "$defs", "format"),
    *("pattern", "minItems", "items", "properties", "additionalProperties", "title", "description"),
}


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


def digest(prompt):
    """Moving a cache breakpoint does not change a prompt."""
    plain = [
        (place, {key: value for key, value in block.items() if key != "cache_control"})
        for place, block in prompt
    ]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def check_request(body):
    for name in body.keys() - PARAMETERS:
        raise Invalid(f"{name}: Extra inputs are not permitted")
    require(1 <= body.get("max_tokens", 0) <= 128_000, "max_tokens: out of range")
    require(body.get("thinking", {"type": "adaptive"})["type"] == "adaptive", "thinking is on")
    require(body.get("output_config", {}).get("effort", "low") in EFFORTS, "effort: unknown")
    choice = body.get("tool_choice", {"type": "auto"})["type"]
    require(choice in ("auto", "none"), "tool_choice: this model cannot be forced to use a tool")
    require("tool_choice" not in body or body.get("tools"), "tool_choice: needs tools")
    require(body.get("messages"), "messages: at least one is required")
    check_blocks(body)
    check_tool_results(body["messages"])
    check_schemas(body)


def check_blocks(body):
    require(all(message["content"] for message in body["messages"]), "messages: empty content")
    prompt = prompt_of(body)
    for _, block in prompt:
        require(block.get("type") != "text" or block["text"].strip(), "text blocks must have text")
        if "cache_control" in block:
            require(block.get("type") != "thinking", "thinking blocks take no cache_control")
            require(block["cache_control"].get("type") == "ephemeral", "cache_control: bad type")
            require(block["cache_control"].get("ttl", "5m") in ("5m", "1h"), "cache_control: ttl")
    marks = sum("cache_control" in block for _, block in prompt) + ("cache_control" in body)
    require(marks <= 4, f"A maximum of 4 blocks with cache_control may be provided. Found {marks}.")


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


def check_schemas(body):
    strict = [tool["input_schema"] for tool in body.get("tools", []) if tool.get("strict")]
    require(len(strict) <= 20, "too many strict tools")
    output = body.get("output_config", {}).get("format")
    schemas = [*strict, *([output["schema"]] if output else [])]
    nodes = [node for schema in schemas for node in walk(schema, schema)]
    optional = unions = 0
    for node in nodes:
        check_node(node)
        properties = node.get("properties", {})
        optional += len(properties.keys() - set(node.get("required", ())))
        unions += sum("anyOf" in p or isinstance(p.get("type"), list) for p in properties.values())
    require(optional <= 24, f"schema: {optional} optional properties, and 24 is the limit")
    require(unions <= 16, f"schema: {unions} properties with unions, and 16 is the limit")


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
    if node.get("type") == "object" or node.keys() & {"properties", "additionalProperties"}:
        require(node.get("additionalProperties") is False, "schema: objects must be closed")
