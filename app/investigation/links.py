"""The links in visible text, where each is `[text](address)` or `<a href="address">text</a>`."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

_LINK_PART = re.compile(
    r"""\\[\\\[\]] | \n[ \t]*+\n
      | (?P<bracket>\[) | \](?:\((?P<address>[^\s()]*+(?:\([^\s()]*+\)[^\s()]*+)*+)\))?
      | <a[ ]href="(?P<href>[^\s"<>]++)">(?:[^<]|<(?!/?a\b))*+</a>""",
    re.VERBOSE | re.IGNORECASE,
)
_ATTACHMENT = re.compile(
    r"""https?://[\w.:-]{1,260}/
      (?: (?:user-attachments|[\w.-]{1,100}/[\w.-]{1,100})/files/\d{1,20}/(?P<name>[^\s()<>"?#]+)
        | (?:storage/user/\d{1,20}/files|user-attachments/assets)/[\w-]+ )""",
    re.VERBOSE | re.ASCII,
)


def without_link_texts(text: str) -> str:
    """Each link is replaced by its address, between line breaks."""
    pieces: list[str] = []
    open_brackets: list[int] = []
    done = 0
    for part in _LINK_PART.finditer(text):
        pieces.append(text[done : part.start()])
        piece, done = part[0], part.end()
        if part["bracket"]:
            open_brackets.append(len(pieces))
        elif part["href"]:
            piece = f"\n{part['href']}\n"
        elif piece.startswith("\n"):
            open_brackets.clear()  # A link does not outlast its paragraph.
        elif piece.startswith("]") and open_brackets:
            start = open_brackets.pop()
            if part["address"] is not None:
                del pieces[start:]
                piece = f"\n{part['address']}\n"
        pieces.append(piece)
    return "".join([*pieces, text[done:]])


def find_attachments(text: str) -> Iterator[tuple[str, str]]:
    """The address and the name of each file that was uploaded to GitHub."""
    for found in _ATTACHMENT.finditer(text):
        name = unquote(found["name"] or "").rstrip(".,;:")
        yield found[0], name if re.fullmatch(r"[\w .+()-]{1,80}", name) else "a file"
