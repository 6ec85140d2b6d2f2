"""A policy file as plain data, with the line of every key.

The schema, not YAML's guesswork, decides what a scalar is: `no` is a name where a name belongs and
false where a switch does, `"1"` is a number, and the colour `000000` keeps its zeros.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from app.commands.wording import quoted
from app.config.policy.errors import InvalidPolicy
from app.config.policy.syntax import DEEPEST, compose, is_null, line_of

Schema = dict[str, Any]
Key = tuple[str | int, ...]

_LARGEST_EXPANSION = 1 << 19
_NODE_WEIGHT = 16
_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


@dataclass
class Document:
    file: str
    data: Any = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)

    def invalid(self, key: Key, cause: str, mend: str) -> InvalidPolicy:
        """An error at the line of `key`, or of the nearest key above it that the file has."""
        while key and key not in self.lines:
            key = key[:-1]
        return InvalidPolicy(self.file, self.lines.get(key, 1), cause, mend)


def read_document(file: str, text: str, schema: Schema) -> Document:
    document = Document(file)
    if root := compose(file, text):
        document.lines[()] = line_of(root)
        document.data = _Reader(document).value(root, schema, ())
    return document


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._size = 0

    def value(self, node: yaml.Node, schema: Schema, key: Key) -> Any:
        self._count(node, key, len(key))
        kind = schema.get("type")
        if is_null(node):  # As when everything under a key is commented out.
            return {} if kind == "object" else [] if kind == "array" else ""
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, schema, key)
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node.value, schema, key)
        if kind == "array":
            return self._sequence([node], schema, key)
        return _scalar(node.value, kind)

    def _sequence(self, items: list[yaml.Node], schema: Schema, key: Key) -> list[Any]:
        values = []
        for index, item in enumerate(items):
            self._document.lines[(*key, index)] = line_of(item)
            values.append(self.value(item, schema.get("items", {}), (*key, index)))
        return values

    def _mapping(self, node: yaml.Node, schema: Schema, key: Key) -> dict[str, Any]:
        values = {}
        for name, (line, child) in self._entries(node, key, depth=len(key)).items():
            self._document.lines[(*key, name)] = line
            inner = schema.get("properties", {}).get(name) or schema.get("additionalProperties")
            values[name] = self.value(child, inner or {}, (*key, name))
        return values

    def _entries(self, node: yaml.Node, key: Key, depth: int) -> dict[str, tuple[int, yaml.Node]]:
        """A mapping's own keys, over those that `<<` merges into it."""
        self._count(node, key, depth)
        if not isinstance(node, yaml.MappingNode):
            raise self._document.invalid(key, "`<<` merges only mappings.", "Name one's anchor.")
        entries = self._own_entries(node, key)
        if merge := entries.pop("<<", None):
            merged = merge[1].value if isinstance(merge[1], yaml.SequenceNode) else [merge[1]]
            for other in merged:
                for name, entry in self._entries(other, key, depth + 1).items():
                    entries.setdefault(name, entry)
        return entries

    def _own_entries(self, node: yaml.Node, key: Key) -> dict[str, tuple[int, yaml.Node]]:
        entries: dict[str, tuple[int, yaml.Node]] = {}
        for name, child in node.value:
            self._count(name, key, 0)
            file, line = self._document.file, line_of(name)
            if not isinstance(name, yaml.ScalarNode):
                raise InvalidPolicy(file, line, "This key is not a name.", "Write `name: value`.")
            if first := entries.get(name.value):
                cause = f"The key {quoted(name.value)} is repeated from line {first[0]}."
                raise InvalidPolicy(file, line, cause, "Keep one, with the settings of both.")
            entries[name.value] = (line, child)
        return entries

    def _count(self, node: yaml.Node, key: Key, depth: int) -> None:
        self._size += _NODE_WEIGHT + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if self._size > _LARGEST_EXPANSION or depth > DEEPEST:
            cause = "With its aliases written out, it is far larger than any policy."
            raise self._document.invalid(key[:1], cause, "Remove aliases that repeat aliases.")


def _scalar(text: str, kind: str | None) -> object:
    text = text.strip()
    if kind == "boolean":
        return _SWITCHES.get(text.lower(), text)
    if kind in ("integer", "number") and re.fullmatch(r"-?[0-9][0-9_]{0,14}(\.[0-9]{1,9})?", text):
        number = float(text.replace("_", ""))
        return int(number) if number.is_integer() else number
    # An escape such as "\ud83d\ude80", as JSON writers give, leaves halves of a character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
