"""Makes a model's or a user's Markdown safe to post under the App's name.

The text is parsed, and written out again in a small, unambiguous subset of Markdown. Everything
else is escaped, so safety does not depend on this parser agreeing with GitHub's.
"""

import html
import re
from collections.abc import Callable, Sequence

from markdown_it.tree import SyntaxTreeNode

from app.decoding import unix_line_ends
from app.markdown.code import as_element, as_fence, as_span, span_content, split_code_spans
from app.markdown.escaping import escape_line_start, escape_prose
from app.markdown.invisible import ZERO_WIDTH_SPACE, without_invisible, without_payload
from app.markdown.parser import MAX_NESTING, Dialect, TooComplex, parse_blocks
from app.redaction import redact

_ALIGNMENTS = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}
_LANGUAGE = re.compile(r"[\w+#.-]{0,30}", re.ASCII)
_COMMAND_LINE = re.compile(r"^/[A-Za-z][\w-]*+(?:\s|$)", re.MULTILINE)

_SOURCE_LANGUAGE_OF_DRAWING = {
    "geojson": "json",
    "topojson": "json",
    "stl": "text",
    "math": "latex",
}
_MERMAID_LINK = re.compile(
    r"(?im)^[ \t]*+(?:click|links?|callback)[ \t]++\w[^\n]*\n?|^[ \t]*+%%[^\n]*\n?"
)
_MERMAID_HAZARD = re.compile(
    r"""<(?!br\s?/?>|<)(?<!<<)/?[a-z!] | <<(?!\w+>>)[a-z] | //\w | url\s*\( | @import | !\[ | %%\{
      | \b(?:img|image|icon|href|src)\b["']?\s*[:=] | ;\s*(?:click|links?|callback)\s | \$\$
      | ^\s*--- | \\[0-9a-fux] | [\#&](?:lt|60|x3c); | ^[ \t]*(?:properties|details)\s""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def defuse(markdown: str) -> str:
    """Any text as blocks, to put between blank lines. Headings become bold, and HTML becomes text.

    Text that is too complex or too deeply nested to parse is written as a code block.
    """
    try:
        tokens = parse_blocks(_clean(markdown), Dialect.NO_LINKS).tokens
    except TooComplex:
        return code_block(markdown)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        return code_block(markdown)
    return _blocks(SyntaxTreeNode(tokens).children)


def defuse_line(text: str) -> str:
    """One line, for a list item, a heading or a table cell."""
    return escape_line_start(_inline(_one_line(text)).strip())


def defuse_summary(text: str) -> str:
    """One line for `<summary>`, where GitHub reads HTML and backticks protect nothing."""
    return "".join(
        as_element(span_content(piece)) if is_code else _html_text(piece)
        for piece, is_code in split_code_spans(_one_line(text))
    )


def code_span(text: str) -> str:
    """Any text as inline code, which is also safe in a table cell. Line ends become spaces."""
    return as_span(_clean(text).replace("\n", " "))


def code_block(text: str, language: str = "") -> str:
    """Any text as a code block. It must be put at the start of a line."""
    block = _fence(_clean(text), language)
    # The indent hides the command from bots that read raw lines, and Markdown removes it.
    return " " + block.replace("\n", "\n ") if _COMMAND_LINE.search(block) else block


def _clean(text: str) -> str:
    return redact(without_payload(unix_line_ends(text)))


def _one_line(text: str) -> str:
    return " ".join(filter(None, (line.strip() for line in _clean(text).split("\n"))))


def _html_text(prose: str) -> str:
    text = redact(without_invisible(prose))
    broken = re.sub(r"(?i)[@#]|gh-|:(?=//)|/(?=\d)", rf"\g<0>{ZERO_WIDTH_SPACE}", text)
    return html.escape(broken, quote=False).replace("[", "&#91;").replace("`", "&#96;")


def _inline(text: str) -> str:
    found = list(split_code_spans(text))
    written = [
        as_span(span_content(piece))
        if is_code
        else escape_prose(piece, is_last=place == len(found))
        for place, (piece, is_code) in enumerate(found, 1)
    ]
    # Two code spans with only invisible characters between them must stay separate.
    return "".join(
        [written[0], *(piece or ZERO_WIDTH_SPACE for piece in written[1:-1]), *written[1:][-1:]]
    )


def _lines(text: str) -> str:
    lines = (line.strip() for line in text.split("\n"))
    return "\n".join(escape_line_start(line) for line in lines if line)


def _blocks(nodes: Sequence[SyntaxTreeNode], gap: str = "\n\n") -> str:
    return gap.join(filter(None, (_WRITERS[node.type](node) for node in nodes)))


def _content(node: SyntaxTreeNode) -> str:
    return node.children[0].content


def _paragraph(node: SyntaxTreeNode) -> str:
    return _lines(_inline(_content(node)))


def _heading(node: SyntaxTreeNode) -> str:
    text = defuse_line(_content(node))
    return _lines(f"**{text}**") if text else ""


def _fence(code: str, info: str) -> str:
    language = _LANGUAGE.findall(info.strip())[0]
    return as_fence(*_defuse_diagram(code, language))


def _defuse_diagram(code: str, language: str) -> tuple[str, str]:
    """The code and language to write in a fence.

    GitHub draws some languages, and a drawing can fetch or link. Only a Mermaid diagram that can do
    neither stays a drawing. Any other is shown as source code.
    """
    if language.lower() != "mermaid":
        return code, _SOURCE_LANGUAGE_OF_DRAWING.get(language.lower(), language)
    unlinked = _MERMAID_LINK.sub("", code)
    squeezed = "\n".join(" ".join(line.split()) for line in unlinked.split("\n") if line.strip())
    return (code, "text") if _MERMAID_HAZARD.search(squeezed) else (unlinked, "mermaid")


def _code(node: SyntaxTreeNode) -> str:
    return (code_block if node.level == 0 else _fence)(node.content, node.info)


def _quote(node: SyntaxTreeNode) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in _blocks(node.children).split("\n"))


def _list(node: SyntaxTreeNode) -> str:
    items = node.children
    is_tight = any(child.hidden for item in items for child in item.children)
    return ("\n" if is_tight else "\n\n").join(map(_item, items))


def _item(node: SyntaxTreeNode) -> str:
    marker = f"{node.info}{node.markup} "
    first, *rest = (_blocks(node.children, _gap_within(node)) or ZERO_WIDTH_SPACE).split("\n")
    margin = " " * len(marker)
    return "\n".join([marker + first, *(margin + line if line else "" for line in rest)])


def _gap_within(item: SyntaxTreeNode) -> str:
    """The separator of an item's blocks. A nested list in a tight list needs no blank line."""
    kinds = [child.type for child in item.children]
    is_nested_list = kinds in (["paragraph", "bullet_list"], ["paragraph", "ordered_list"])
    return "\n" if is_nested_list and item.children[0].hidden else "\n\n"


def _table(node: SyntaxTreeNode) -> str:
    rows = [row.children for section in node.children for row in section.children]
    cells = [[_inline(_content(cell)) for cell in row] for row in rows]
    cells.insert(1, [_ALIGNMENTS.get(str(cell.attrs.get("style")), "---") for cell in rows[0]])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


_WRITERS: dict[str, Callable[[SyntaxTreeNode], str]] = {
    "paragraph": _paragraph,
    "heading": _heading,
    "fence": _code,
    "code_block": _code,
    "blockquote": _quote,
    "bullet_list": _list,
    "ordered_list": _list,
    "table": _table,
    "hr": lambda _: "___",
}
