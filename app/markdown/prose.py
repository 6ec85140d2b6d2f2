"""Makes the prose between code spans inert, while it reads as it was written."""

import re
from urllib.parse import unquote

from app.markdown.code import ELEMENT, as_span
from app.markdown.invisible import without_invisible
from app.redaction import redact

BREAK = "\u200b"
"""A zero-width space. Unlike a backslash, it also stops bots that read the raw text."""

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
_QUIET_GITHUB = "https://redirect.github.com/"
_LIVE_IN_ADDRESS = re.compile(r"@|#\d|gh-\d", re.IGNORECASE)
_CLEAN_END = re.compile(r"[)\".,;:!?*_]{0,9}[ \n]")

_BLOCK_START = re.compile(
    r"""\#{1,6}(?:\s|$) | > | [-+*](?:\s|$) | ~~~ | [-=:\s]+$ | [*_\s]{3,}$
      | \[(?![^\[\]\\]*+\]\()""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d{1,9})(?=[.)](?:\s|$))")
_COMMAND = re.compile(r"[/!][a-z]|bors\b|r\?", re.IGNORECASE)


def inert(prose: str, *, is_last: bool) -> str:
    """`is_last` says that no code span follows, which a bare address would swallow."""
    text = redact(without_invisible(prose))
    if not is_last:
        return _HAZARD.sub(_mended, text)
    return _HAZARD.sub(_mended, re.sub(r"(?<!\\)((?:\\\\)*+\\)\Z", r"\1\\", text) + " ")[:-1]


def inert_start(line: str) -> str:
    """A line of a paragraph that starts no block of its own, and no other bot's command."""
    if _COMMAND.match(line):
        return BREAK + line
    if _BLOCK_START.match(line):
        return "\\" + line
    return _LIST_NUMBER.sub(r"\1\\", line)


def _mended(hazard: re.Match[str]) -> str:
    if hazard["destination"]:
        return _destination(hazard["target"], may_be_bare=_ends_cleanly(hazard))
    if hazard["bracketed"]:
        return _link(hazard["bracketed"], may_be_bare=False)
    if hazard["bare"]:
        return _bare_address(hazard)
    if hazard["breakable"]:
        return hazard[0] + BREAK
    return hazard["harmless"] or _ESCAPES.get(hazard[0], "\\" + hazard[0])


def _ends_cleanly(hazard: re.Match[str]) -> bool:
    """A bare address swallows whatever follows it, up to the next space."""
    return bool(_CLEAN_END.match(hazard.string, hazard.end()))


def _destination(address: str, *, may_be_bare: bool) -> str:
    quiet = _without_backlink(address)
    if quiet is None:
        return f"] ({as_span(address)})"
    return f"]({quiet})" if may_be_bare and _is_plain(quiet) else f"](<{quiet}>)"


def _bare_address(hazard: re.Match[str]) -> str:
    address = hazard[0].rstrip(".,;:!?*_~'")
    # A last `!` could join a following `[`.
    punctuation = hazard[0][len(address) :]
    if hazard.string.startswith("[", hazard.end()):
        punctuation = punctuation.replace("!", "\\!")
    return _link(address, may_be_bare=_ends_cleanly(hazard)) + punctuation


def _link(address: str, *, may_be_bare: bool) -> str:
    quiet = _without_backlink(address)
    if quiet is None:
        # The breaks keep this span's backticks apart from a neighbour's.
        return BREAK + as_span(address) + BREAK
    return quiet if may_be_bare and _is_plain(quiet) else f"<{quiet}>"


def _is_plain(address: str) -> bool:
    """Whether it is harmless even where GitHub does not take it for a link."""
    return not _LIVE_IN_ADDRESS.search(address) and address.count("://") == 1


def _without_backlink(address: str) -> str | None:
    """None for an issue on a host, such as an Enterprise server, that has no quiet address."""
    if re.search(r"&#?\w+;", address):
        return None
    if not _ISSUE_PATH.search(unquote(address)) or address.startswith(_QUIET_GITHUB):
        return address
    return _GITHUB.sub(_QUIET_GITHUB, address) if _GITHUB.match(address) else None
