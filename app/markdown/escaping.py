"""Escapes the prose between code spans, so that it mentions, embeds and triggers nothing."""

import re
from urllib.parse import unquote

from app.markdown.code import ELEMENT, as_span
from app.markdown.invisible import ZERO_WIDTH_SPACE, without_invisible
from app.redaction import redact

_ADDRESS = r"https?://[A-Za-z0-9][^\s<>`\\|\"\[\]()]*+"
_HAZARD = re.compile(
    rf"""(?P<destination>\]\(<?(?P<target>{_ADDRESS})>?\))
      | <(?P<bracketed>{_ADDRESS})>
      | (?P<bare>{_ADDRESS})
      | (?P<breakable>(?:\\|(?<![a-z0-9]))@(?=\S) | \\?\#(?=\d) | (?<![a-z0-9])gh\\?-(?=\d)
          | \\?:(?=\\?/\\?/) | www(?=\\?\.) | \\?/(?:issues|pull|discussions)(?=\\?/\d))
      | (?P<harmless>\\[!-/:;=-@\[-`{{-~] | &(?:lt|gt|amp|quot|nbsp); | {ELEMENT})
      | \\?< | &(?=\#?\w{{1,32}};) | !\[ | \]\( | [`|] | \\(?=\Z|https?:)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ESCAPES = {"<": "&lt;", "\\<": "&lt;", "&": "&amp;", "![": "!\\[", "](": "]\\("}
_ISSUE_PATH = re.compile(r"/(?:issues|pulls?|discussions)/+\d", re.IGNORECASE)
_GITHUB = re.compile(r"^https?://(?:www\.)?github\.com/", re.IGNORECASE)
_REDIRECT_GITHUB = "https://redirect.github.com/"
_MENTION_IN_ADDRESS = re.compile(r"@|#\d|gh-\d", re.IGNORECASE)
_CLEAN_END = re.compile(r"[)\".,;:!?*_]{0,9}[ \n]")

_BLOCK_START = re.compile(
    r"""\#{1,6}(?:\s|$) | > | [-+*](?:\s|$) | ~~~ | [-=:\s]+$ | [*_\s]{3,}$
      | \[(?![^\[\]\\]*+\]\()""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d{1,9})(?=[.)](?:\s|$))")
_COMMAND = re.compile(r"[/!][a-z]|bors\b|r\?", re.IGNORECASE)


def escape_prose(prose: str, *, is_last: bool) -> str:
    """`is_last` means that no code span follows. One that does could become part of a bare URL."""
    text = redact(without_invisible(prose))
    if not is_last:
        return _HAZARD.sub(_escape_hazard, text)
    return _HAZARD.sub(_escape_hazard, re.sub(r"(?<!\\)((?:\\\\)*+\\)\Z", r"\1\\", text) + " ")[:-1]


def escape_line_start(line: str) -> str:
    """Keeps a paragraph's line from starting a new block, or a command for another bot."""
    if _COMMAND.match(line):
        return ZERO_WIDTH_SPACE + line
    if _BLOCK_START.match(line):
        return "\\" + line
    return _LIST_NUMBER.sub(r"\1\\", line)


def _escape_hazard(hazard: re.Match[str]) -> str:
    if hazard["destination"]:
        return _destination(hazard["target"], may_be_bare=_ends_cleanly(hazard))
    if hazard["bracketed"]:
        return _link(hazard["bracketed"], may_be_bare=False)
    if hazard["bare"]:
        return _bare_address(hazard)
    if hazard["breakable"]:
        return hazard[0] + ZERO_WIDTH_SPACE
    return hazard["harmless"] or _ESCAPES.get(hazard[0], "\\" + hazard[0])


def _ends_cleanly(hazard: re.Match[str]) -> bool:
    """Whether only punctuation follows. GitHub extends a bare URL up to the next space."""
    return bool(_CLEAN_END.match(hazard.string, hazard.end()))


def _destination(address: str, *, may_be_bare: bool) -> str:
    safe = _without_backlink(address)
    if safe is None:
        return f"] ({as_span(address)})"
    return f"]({safe})" if may_be_bare and _is_plain(safe) else f"](<{safe}>)"


def _bare_address(hazard: re.Match[str]) -> str:
    address = hazard[0].rstrip(".,;:!?*_~'")
    # A final `!` and a following `[` would start an image.
    punctuation = hazard[0][len(address) :]
    if hazard.string.startswith("[", hazard.end()):
        punctuation = punctuation.replace("!", "\\!")
    return _link(address, may_be_bare=_ends_cleanly(hazard)) + punctuation


def _link(address: str, *, may_be_bare: bool) -> str:
    safe = _without_backlink(address)
    if safe is None:
        # The zero-width spaces separate this span's backticks from those of an adjacent span.
        return ZERO_WIDTH_SPACE + as_span(address) + ZERO_WIDTH_SPACE
    return safe if may_be_bare and _is_plain(safe) else f"<{safe}>"


def _is_plain(address: str) -> bool:
    """Whether the address is harmless even if GitHub reads it as text and not as a link."""
    return not _MENTION_IN_ADDRESS.search(address) and address.count("://") == 1


def _without_backlink(address: str) -> str | None:
    """The address in a form that adds no "mentioned this" entry to an issue.

    None if there is no such form, as for an issue on an Enterprise server.
    """
    if re.search(r"&#?\w+;", address):
        return None
    if not _ISSUE_PATH.search(unquote(address)) or address.startswith(_REDIRECT_GITHUB):
        return address
    return _GITHUB.sub(_REDIRECT_GITHUB, address) if _GITHUB.match(address) else None
