"""A policy file as plain data, with the line of every key.

The schema decides the type of each scalar, where YAML would guess: `no` is false only where a
boolean is expected, `"1"` can be a number, and the colour `000000` keeps its zeros.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import yaml

from app.errors import Failure
from app.markdown import code_excerpt, join_words


class InvalidPolicy(Failure):
    """The cause and the fix are sentences. Any text from the file is in a code span."""

    def __init__(self, file: str, line: int, cause: str, fix: str) -> None:
        where = f"{code_excerpt(file, longest=300)}, line {line}"
        super().__init__("invalid-policy", f"The policy is invalid. {where}: {cause} {fix}")
        self.args = (file, line, cause, fix)
        self.file = file
        self.line = line
        self.cause = cause
        self.mend = fix  # The name of the released key in `policy check --json`.


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """The fix for a name that is not one of `valid`."""
    names = list(valid)
    if nearest := get_close_matches(wrong[:100].lower(), names, n=1):
        return f"Did you mean {code_excerpt(nearest[0])}?"
    return (
        f"Use {join_words([code_excerpt(name) for name in names], 'or')}."
        if names
        else "Remove it."
    )


MAX_DEPTH = 16

_QUOTE_IT = "Put the value in quotes."
_ODD_INDENT = re.compile(r"^(?:[^\S\n\t]|-(?=\s))+|(?<=:)[^\S\n\t]", re.MULTILINE)


class _Composer(yaml.SafeLoader):
    depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        tag = getattr(event, "tag", None)
        if tag not in (None, "tag:yaml.org,2002:str"):
            raise yaml.MarkedYAMLError(None, None, "found a tag", event.start_mark)
        if self.depth > MAX_DEPTH:
            raise yaml.MarkedYAMLError(None, None, "it is nested too deeply", event.start_mark)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def compose(file: str, text: str) -> yaml.Node | None:
    """The file's one document, or None where it holds nothing."""
    # Text copied from a web page is indented with no-break spaces.
    text = _ODD_INDENT.sub(lambda found: re.sub(r"\s", " ", found[0]), text)
    try:
        documents = [node for node in yaml.compose_all(text, _Composer) if not is_null(node)]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(file, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        cause = f"It holds the control character U+{error.character:04X}."
        raise InvalidPolicy(file, line, cause, "Remove it.") from None
    except (ValueError, OverflowError):
        cause = "An escape after a backslash, or a directive, holds an impossible number."
        raise InvalidPolicy(file, 1, cause, "Use single quotes around backslashes.") from None
    if len(documents) > 1:
        cause = "A second YAML document starts here."
        raise InvalidPolicy(file, line_of(documents[1]), cause, "Remove the `---` above it.")
    return documents[0] if documents else None


def is_null(node: yaml.Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _syntax_error(file: str, error: yaml.MarkedYAMLError) -> InvalidPolicy:
    mark = error.problem_mark
    # YAML notices an unclosed quote or bracket further down. Report the line where it opens.
    if error.context_mark and re.search(
        "quoted scalar|flow (seq|map)|simple key", error.context or ""
    ):
        mark = error.context_mark
    line = mark.line + 1 if mark else 1
    problem = error.problem or ""
    if "'\\t'" in problem:
        return InvalidPolicy(file, line, "YAML does not allow a tab here.", "Use spaces.")
    if "'`'" in problem:
        fix = "Remove the line if it is a Markdown fence, and otherwise put the value in quotes."
        return InvalidPolicy(file, line, "YAML does not allow a backtick to start a value.", fix)
    if "found a tag" in problem or (error.context or "").endswith("a tag"):
        return InvalidPolicy(file, line, "A value that starts with `!` is a YAML tag.", _QUOTE_IT)
    if "alias" in f"{error.context} {problem}":
        cause = "A value that starts with `*` must name an anchor above it."
        return InvalidPolicy(file, line, cause, f"If it is a pattern: {_QUOTE_IT.lower()}")
    fix = (
        _QUOTE_IT if "cannot start" in problem else "Check its indent, colons, quotes and brackets."
    )
    return InvalidPolicy(
        file, line, f"It is not valid YAML: {code_excerpt(problem, longest=120)}.", fix
    )


Schema = dict[str, Any]
Key = tuple[str | int, ...]

_PATTERNS = "hidden_paths"
_MAX_EXPANDED_SIZE = 1 << 19
_NODE_WEIGHT = 16
_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


@dataclass
class PolicyDocument:
    file: str
    data: Any = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)

    def invalid(self, key: Key, cause: str, fix: str) -> InvalidPolicy:
        """An error at the line of `key`, or of the nearest key above it that the file has."""
        while key and key not in self.lines:
            key = key[:-1]
        return InvalidPolicy(self.file, self.lines.get(key, 1), cause, fix)


def read_document(file: str, text: str, schema: Schema) -> PolicyDocument:
    document = PolicyDocument(file)
    if root := compose(file, text):
        document.lines[()] = line_of(root)
        document.data = _NodeConverter(document).value(root, schema, ())
    return document


class _NodeConverter:
    def __init__(self, document: PolicyDocument) -> None:
        self._document = document
        self._size = 0

    def value(self, node: yaml.Node, schema: Schema, key: Key) -> Any:
        self._count(node, key, len(key))
        kind = schema.get("type")
        if is_null(node):  # For example, everything under the key is commented out.
            return {} if kind == "object" else [] if kind == "array" else ""
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, schema, key)
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node.value, schema, key)
        if key == (_PATTERNS,):
            return _patterns_without_dashes(node)
        if key[:1] == (_PATTERNS,):
            return _scalar("\n".join(_written_lines(node)), kind)
        if kind == "array":
            return self._sequence([node], schema, key)
        if (keyword := node.value.strip().lower()) in schema.get("enum", ()):
            return keyword  # GitHub's own pages write `Maintain`.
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
        """A mapping's entries. Its own keys override those that `<<` merges into it."""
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
                cause = f"The key {code_excerpt(name.value)} is repeated from line {first[0]}."
                raise InvalidPolicy(file, line, cause, "Keep one, with the settings of both.")
            entries[name.value] = (line, child)
        return entries

    def _count(self, node: yaml.Node, key: Key, depth: int) -> None:
        self._size += _NODE_WEIGHT + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if self._size > _MAX_EXPANDED_SIZE or depth > MAX_DEPTH:
            cause = "With its aliases written out, it is far larger than any policy."
            raise self._document.invalid(key[:1], cause, "Remove aliases that repeat aliases.")


def _patterns_without_dashes(node: yaml.Node) -> list[object]:
    """One pattern a line, as in a `.gitignore`. Bare words on a line are a list too."""
    lines = [line for line in _written_lines(node) if line and not line.startswith("#")]
    if len(lines) == 1 and re.fullmatch(r"[\w-]+( +[\w-]+)+", lines[0]):
        lines = ["\n".join(lines[0].split())]
    return [_scalar(line, "string") for line in lines]


def _written_lines(node: yaml.Node) -> list[str]:
    """A scalar's lines. YAML joins those of a plain or folded scalar with spaces."""
    style, text = getattr(node, "style", None), node.value
    if style in (None, ">") and node.start_mark.buffer:
        text = node.start_mark.buffer[node.start_mark.pointer : node.end_mark.pointer]
        text = re.sub(r"^(?:[&!]\S+\s+)*(?:>.*)?", "", text)  # An anchor, a tag and the `>`.
    return [line.strip() for line in text.strip().splitlines()]


def _scalar(text: str, kind: str | None) -> object:
    text = text.strip()
    if kind == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    if kind in ("integer", "number") and re.fullmatch(r"-?[0-9][0-9_]{0,14}(\.[0-9]{1,9})?", text):
        number = float(text.replace("_", ""))
        return int(number) if number.is_integer() else number
    # An escape such as "\ud83d\ude80", which JSON writers produce, leaves a surrogate pair.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
