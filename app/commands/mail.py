"""Finds where an email reply's own text ends, and its signature or the quoted message begins.

Mail programs write in their user's language, so this goes by shape: addresses, dates, and fields
of the form `Name: value`. The only words are those that GitHub and English programs add.
"""

import html
import re
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

_LONGEST_LINE = 500
"""Only this much of a line is examined."""
_LONGEST_ATTRIBUTION = 250
_MOST_FIELDS = 8

_DECORATION = re.compile(r"(?<![*@.])\*{1,2}(?![*@])|</?[a-z]{1,10}(?: [^<>@]{0,100}+)?/?>")
_FULL_WIDTH = str.maketrans("：＜＞＠，", ":<>@,")

# GitHub replaces each address in an emailed comment with `***@***.***`.
_MASKED_ADDRESS = re.compile(r"\*@\*+\.\*")
_MAILBOX = re.compile(
    rf"{_MASKED_ADDRESS.pattern}|mailto:|[<(\[] ?[\w.+-]{{1,64}}+@[\w-]{{1,64}}+\.\w"
)
_ADDRESS = re.compile(rf"{_MAILBOX.pattern}|\w@[\w-]{{1,64}}+\.[^\W\d]|\w\[bot\]")
_TIME = re.compile(r"(?<![\d:.])\d\d?(?::\d\d|[.h]\d\d(?![.\d])| ?[時时点시] ?\d\d?)(?!\d)")
_DATE = re.compile(
    r"""(?<![\d.])(?:
        \d{4} (?:\D\ ?\d\d?\D\ ?|\.\ [^\d\s]{3,12}\ ) \d\d? (?![\d:])  # The year first.
      | \d\d? (?:[-./]\ ?\d\d?[-./]\ ?|[^\d:]{1,24}|\D{1,8}\d\d?,\ ) \d{4} (?!\d)  # The year last.
      | \d\d?/\d\d?/\d\d(?!\d) | \d\d[-.]\d\d[-.]\d\d(?!\d) | \d\d?[-\ ][^\W\d]{3}[-\ ]\d\d\b
    )""",
    re.VERBOSE,
)
_TIME_SUFFIX = re.compile(r"(?::\d\d)?(?: ?[AaPp][Mm])?(?: [A-Za-z]{1,4})?")
_LOG_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
_DATE_THEN_NAME = re.compile(
    rf"""(?:\S++\ ){{0,3}} [^\x00-\x7f]? (?:{_DATE.pattern}|\d\d?:\d\d)
    (?P<name>\S*+(?:\ \S++){{0,6}})""",
    re.VERBOSE,
)
_DATE_COMMA_NAME = re.compile(r"(?:\d|[AP]M),[^\d,]{1,60}$")
_LOGIN_AND_VERB = re.compile(r"(?:@[\w-]++ \w++|\S{2,}+ wrote) ?:")
_LONGEST_PREPOSITION = 3

_FIELD = re.compile(r"(?P<name>[^\s\d:/#`<|-][^\d:`<]{0,24}):(?!//)")
_REPLY_SUBJECT = re.compile(r": ?[^\W\da-z][^\W\d]{1,3} ?: ?\S")
_NOTIFICATION_SUBJECT = re.compile(r"\[[\w.-]++/[\w.-]++\] .{0,256}\((?:Issue |PR )?#\d++\)")
_RULE = re.compile(r"_{8,}+|-{8,}+")
_BANNER = re.compile(r"(?:-{2,}+|—{2,}+) ?[^\W\d][^|]{1,200}(?:--|——)")

_SIGNATURE = re.compile(r"--|Sent from my \w+(?: \w+){0,2}")
_NOTIFICATION_START = re.compile(r"\S++ left a comment \([\w.-]++/[\w.-]++#\d++\)")
_NOTIFICATION_END = re.compile(r"(?:— ?)?(?:Reply to this email directly|You are receiving this)")


class Trailer(NamedTuple):
    line_number: int
    is_certain: bool
    """False if a person could have typed the same, so that the text below may be their own."""


def find_trailers(lines: Sequence[str], code_lines: Container[int]) -> Iterator[Trailer]:
    """Each line at which a signature or a quoted message may start."""
    shown = _outside_code(lines, code_lines)
    has_start = False
    for number, line in enumerate(shown):
        if not line or line.startswith("/"):
            continue
        is_quoted = lines[number].lstrip().startswith(">")
        if _NOTIFICATION_END.match(line) and not is_quoted:
            if not has_start:
                yield Trailer(_end_of_first_paragraph(shown), is_certain=False)
            has_dash_above = shown[:number][-1:] == ["—"]
            yield Trailer(number - has_dash_above, is_certain=True)
            return
        if _SIGNATURE.fullmatch(lines[number].strip()):
            yield Trailer(number, is_certain=True)
        elif trailer := _headers(shown, number) or _attribution(shown, number):
            if not (trailer.is_certain or is_quoted) and _introduces_marked_quote(lines, number):
                continue
            has_start = True
            yield Trailer(trailer.line_number, trailer.is_certain and not is_quoted)


def _outside_code(lines: Sequence[str], code_lines: Container[int]) -> list[str]:
    """Code is left blank. But some mail programs indent their own lines, which makes them code."""
    is_emailed = any(_MASKED_ADDRESS.search(line[:_LONGEST_LINE]) for line in lines)

    def is_mail(line: str) -> bool:
        if not line.startswith(("    ", "\t")):
            return False
        text = _as_shown(line)
        return is_emailed or (text.endswith(":") and _has_timestamp(text) and "," in text)

    return [
        _as_shown(line) if number not in code_lines or is_mail(line) else ""
        for number, line in enumerate(lines)
    ]


def _introduces_marked_quote(lines: Sequence[str], start: int) -> bool:
    """If so, Markdown shows where the quote ends, and the text below is the author's own."""
    below = next(filter(str.strip, lines[start + 1 : start + 3]), "")
    return lines[start].rstrip().endswith(":") and below.lstrip().startswith(">")


def _as_shown(line: str) -> str:
    """Without the quote marks, bold and HTML that remain when a mail is turned into Markdown."""
    text = html.unescape(_DECORATION.sub("", line[:_LONGEST_LINE])).translate(_FULL_WIDTH)
    return " ".join(text.split()).lstrip("> ")


def _end_of_first_paragraph(lines: Sequence[str]) -> int:
    """A notification's footer shows that one is quoted, but not where it starts."""
    start = next(number for number, line in enumerate(lines) if line)
    for number, line in enumerate(lines[start:], start):
        if not line or (line.endswith(":") and not line.startswith("/")):
            return number
    return len(lines)


def _headers(lines: Sequence[str], start: int) -> Trailer | None:
    """Fields such as sender, date and subject, perhaps below a rule or `--- a banner ---`."""
    has_banner = bool(_BANNER.fullmatch(lines[start]))
    has_rule = has_banner or bool(_RULE.fullmatch(lines[start]))
    if not has_rule and not _FIELD.match(lines[start]):
        return None
    fields, text = _fields(lines, start + has_rule)
    # Commit trailers such as `Signed-off-by` have addresses too.
    names = [name.lower() for name in fields if "-" not in name]
    if len(names) < 2:
        return None
    has_timestamp = _has_timestamp(text)
    has_subject = bool(_REPLY_SUBJECT.search(text) or _NOTIFICATION_SUBJECT.search(text))
    has_address = bool(_ADDRESS.search(text))
    if has_banner or names[:2] in (["from", "sent"], ["from", "date"]):
        return Trailer(start, is_certain=True)
    if has_rule + has_timestamp + has_subject + has_address >= 2:
        # Headers start with the sender and the date. Another first field may be the author's own.
        first, second = text.split("\n")[:2]
        return Trailer(start, has_rule or bool(_ADDRESS.search(first) or _DATE.search(second)))
    has_spelled_timestamp = has_timestamp and not _LOG_TIME.search(text)
    has_one_sign = has_rule or has_spelled_timestamp or has_subject or has_address
    if _MAILBOX.search(text) or (len(names) > 2 and has_one_sign):
        return Trailer(start, is_certain=False)
    return None


def _fields(lines: Sequence[str], start: int) -> tuple[list[str], str]:
    """The names and text of adjacent fields. One blank or wrapped line may lie between two."""
    names, end = [], start
    for number in range(start, min(start + 2 * _MOST_FIELDS, len(lines))):
        if number > end + 1 or lines[number].startswith("/"):
            break
        if field := _FIELD.match(lines[number]):
            names.append(field["name"].strip())
            end = number + 1
    return names, "\n".join(lines[start:end])


def _attribution(lines: Sequence[str], start: int) -> Trailer | None:
    """A line that says who wrote and when. Mail programs may wrap it twice."""
    line = lines[start]
    is_framed = bool(_BANNER.fullmatch(line))
    if _NOTIFICATION_START.fullmatch(line):
        return Trailer(start, is_certain=True)
    text = _up_to_colon(lines, start)
    if text and _names_only_a_time(text):
        return None
    if text and (_has_timestamp(text) or _is_date_then_name(text)):
        has_sender = bool(_ADDRESS.search(text) or _DATE_COMMA_NAME.search(text))
        # A first line without the date may be the last line of the author's own text.
        return Trailer(start, is_certain=has_sender and bool(_DATE.search(line)))
    names_sender = bool(text and (_ADDRESS.search(text) or _is_name_and_verb(text)))
    # Some programs end without a colon, or put all the headers on one line.
    is_one_line = _MAILBOX.search(line) and _DATE.search(line)
    if is_framed or names_sender or is_one_line or _NOTIFICATION_SUBJECT.search(line):
        return Trailer(start, is_certain=False)
    return None


def _up_to_colon(lines: Sequence[str], start: int) -> str:
    """The text from this line to a line that ends in a colon, if it is short enough."""
    text = ""
    for line in lines[start : start + 3]:
        # A sentence that has ended is not the first half of a wrapped line.
        if not line or line.startswith("/") or (text.endswith((".", "!", "?")) and len(text) < 60):
            break
        text = f"{text} {line}".lstrip()
        if text.endswith(":"):
            return text if len(text) <= _LONGEST_ATTRIBUTION else ""
    return ""


def _has_timestamp(text: str) -> bool:
    return bool(_TIME.search(text) and _DATE.search(text))


def _names_only_a_time(text: str) -> bool:
    """As in "Tested on 8 May 2026 at 9:30:". An attribution needs room for a name and a verb."""
    date = _DATE.search(text)
    times = [*_TIME.finditer(text, date.end())] if date else []
    if not date or not times or _ADDRESS.search(text):
        return False
    lead, tail = text[: date.start()].split(), text[times[0].end() :].rstrip(": ")
    if len(lead) < 2 or not (lead[1].islower() and len(lead[1]) <= _LONGEST_PREPOSITION):
        return False
    # Only the names of a day and a month may follow the preposition, and a zone the time.
    between = text[date.end() : times[0].start()].split()
    return (
        lead[0].isalpha()
        and all(word.istitle() for word in lead[2:])
        and len(lead) <= 4
        and all(len(word) <= _LONGEST_PREPOSITION for word in between)
        and bool(_TIME_SUFFIX.fullmatch(tail))
    )


def _is_name_and_verb(text: str) -> bool:
    """As in "Mona Lisa a écrit :". One word with a capital may be any sentence's first."""
    words = text.rstrip(": ").split()
    name = [*takewhile(lambda word: word.istitle() and word[-1].isalpha(), words)]
    verb = words[len(name) :]
    is_full_name = len(name) >= 2 and 1 <= len(verb) <= 2 and all(map(str.islower, verb))
    return is_full_name or bool(_LOGIN_AND_VERB.fullmatch(text))


def _is_date_then_name(text: str) -> bool:
    """As in "On 3 May 2026, Erika wrote:", but not "On 3 May 2026 we agreed on this:"."""
    found = _DATE_THEN_NAME.fullmatch(text.removesuffix(":").rstrip())
    if not found or not any(map(str.isalpha, name := found["name"])):
        return False
    has_proper_noun = any(letter.isalpha() and not letter.islower() for letter in name)
    return has_proper_noun or name.startswith(",") or len(name.split()) == 2
