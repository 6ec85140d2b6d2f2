"""YAML text to a tree of nodes. Nothing is constructed, so no tag runs and no alias multiplies."""

import re

import yaml

from app.commands.wording import quoted
from app.config.policy.errors import InvalidPolicy

DEEPEST = 16

_QUOTE_IT = "Put the value in quotes."
_ODD_INDENT = re.compile(r"^(?:[^\S\n\t]|-(?=\s))+|(?<=:)[^\S\n\t]", re.MULTILINE)


class _Composer(yaml.SafeLoader):
    depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        tag = getattr(event, "tag", None)
        if tag not in (None, "tag:yaml.org,2002:str"):
            raise yaml.MarkedYAMLError(None, None, "found a tag", event.start_mark)
        if self.depth > DEEPEST:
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
        raise _explained(file, error) from None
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


def _explained(file: str, error: yaml.MarkedYAMLError) -> InvalidPolicy:
    mark = error.problem_mark
    # What is left open is noticed only further down, but is mended where it starts.
    if error.context_mark and re.search(
        "quoted scalar|flow (seq|map)|simple key", error.context or ""
    ):
        mark = error.context_mark
    line = mark.line + 1 if mark else 1
    problem = error.problem or ""
    if "'\\t'" in problem:
        return InvalidPolicy(file, line, "YAML does not allow a tab here.", "Use spaces.")
    if "'`'" in problem:
        mend = "Remove the line if it is a Markdown fence, and otherwise put the value in quotes."
        return InvalidPolicy(file, line, "YAML does not allow a backtick to start a value.", mend)
    if "found a tag" in problem or (error.context or "").endswith("a tag"):
        return InvalidPolicy(file, line, "A value that starts with `!` is a YAML tag.", _QUOTE_IT)
    if "alias" in f"{error.context} {problem}":
        cause = "A value that starts with `*` must name an anchor above it."
        return InvalidPolicy(file, line, cause, f"If it is a pattern: {_QUOTE_IT.lower()}")
    mend = (
        _QUOTE_IT if "cannot start" in problem else "Check its indent, colons, quotes and brackets."
    )
    return InvalidPolicy(file, line, f"It is not valid YAML: {quoted(problem, longest=120)}.", mend)
