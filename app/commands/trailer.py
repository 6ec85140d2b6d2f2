"""Where an email reply's own text ends, and its signature or the quoted message begins."""

import re
from collections.abc import Iterator

_OPENS = "On|Am|Le|El|Il|Em|Op|Den|W dniu"
_WROTE = "wrote|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał|pisze"
# Mail programs wrap a long line once. The date tells it from "On that point, the docs wrote:".
_WRAPPED = r"[^\n]{0,200}(?:\n[^\n]{0,200})?"
_DATE = r"\b(?:19|20)\d\d\b|\d:\d\d|\d[/.]\d\d?[/.]\d\d"
_ATTRIBUTION = (
    rf"(?:{_OPENS}) (?=[^\n]{{0,80}}(?:{_DATE}))(?>{_WRAPPED}\b(?:{_WROTE})\b){_WRAPPED}:"
)
_HEADERS = (
    r"\**(?:From|Von|De) ?:[^\n]+\n *\**(?:Sent|Date|Gesendet|Envoyé|Enviado(?: el)?) ?:[^\n]+"
)
_FORMS = (
    _ATTRIBUTION,
    rf"(?:_{{8,}} *\n)?{_HEADERS}",
    r"-{2,}+ ?(?i:original message|forwarded message|ursprüngliche nachricht) ?-{2,}",
    r"--",
    r"Sent from my \w+(?: \w+){0,2}",
    r"Reply to this email directly[^\n]*",
)
_TRAILER = re.compile(rf"^(?= {{0,3}}(?:{'|'.join(_FORMS)}) *$)", re.MULTILINE)


def trailer_lines(text: str) -> Iterator[int]:
    """The number, from 0, of each line that looks like the start of a trailer."""
    line = position = 0
    for found in _TRAILER.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield line
