"""What an issue says that can be looked for: words, phrases, names, paths and stack frames."""

import re
from dataclasses import dataclass

from app.investigation.findings import Query
from app.investigation.index.layout import extension
from app.investigation.index.words import terms
from app.investigation.ranking.emphasis import weighted_terms
from app.investigation.ranking.forms import without_forms
from app.investigation.ranking.frames import Frame, frames
from app.investigation.ranking.intent import is_about_types

MAX_CHARACTERS = 60_000
MAX_CLUES = 300
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|!\[[^\]\n]{0,200}\]\([^)\s]{0,500}\)|<img [^>]{0,900}>", re.S
)
_URL = re.compile(r"https?://[^\s)>\]\"']+")
_PERMALINK = re.compile(r"/blob/\S+")
_FENCED = re.compile(r"^ *(```|~~~).*?(^ *\1|\Z)", re.S | re.M)
_NAME = re.compile(r"(?<![\w$])[A-Za-z_$][\w$]*+(?:(?:\.|::|#|->|\\)[A-Za-z_$][\w$]*+)*+")
_SPAN = re.compile(r"`([^`\n]{1,200})`")
_CODE_SHAPED = re.compile(r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[_.:#]")
_PATH = re.compile(r"(?<![\w@~+./\\-])[\w@~+./\\-]{3,300}+")
_KEBAB = re.compile(r"(?<![\w./])(?<!\w-)[a-z][a-z\d]*+(?:-[a-z\d]++)++")
_PROMPTED = re.compile(r"^ *+[$>%❯] (.+)", re.M)
_COMMAND = re.compile(r"[a-z./][\w./-]*+( [a-z][a-z_-]++(?![.(])){1,3}")


@dataclass(frozen=True)
class Clues:
    """The guidance counts as part of the title."""

    title_terms: dict[str, float]
    terms: dict[str, float]
    prose_pairs: list[tuple[str, ...]]
    prose_phrases: list[tuple[str, ...]]
    phrases: list[tuple[str, ...]]
    title_names: dict[str, float]
    """Any word of the title may be a name, perhaps in another case or as a plural."""
    names: dict[str, float]
    """Identifiers as written, qualified or not, with how deliberately each was mentioned."""
    paths: list[str]
    """Anything that could be a file's name, outside stack traces."""
    cited_paths: list[str]
    """Those of them that a sentence names or a permalink leads to."""
    frames: list[Frame]
    commands: list[tuple[str, ...]]
    """The words of each command line, up to its first flag or value."""
    is_about_types: bool


def clues_in(query: Query) -> Clues:
    title = f"{query.title}\n{query.guidance}"[:MAX_CHARACTERS]
    whole = "\n".join([query.body, *query.comments])[:MAX_CHARACTERS]
    linked = _UNSEEN.sub(" ", whole.replace("\r\n", "\n"))
    body = without_forms(_URL.sub(" ", linked))
    prose = _prose(body)
    found_frames = frames(linked)[:MAX_CLUES]
    return Clues(
        title_terms=weighted_terms(title),
        terms=weighted_terms(title, body, prose),
        prose_pairs=_phrases(f"{title}\n{prose}", 2),
        prose_phrases=_phrases(f"{title}\n{prose}", 3),
        phrases=_phrases(f"{title}\n{body}", 4),
        title_names=_spellings(title),
        names=_names(f"{title}\n{prose}", body),
        paths=_paths(f"{title}\n{linked}", {frame.file for frame in found_frames}),
        cited_paths=_paths("\n".join([title, prose, *_PERMALINK.findall(linked)]), set()),
        frames=found_frames,
        commands=_commands(title, body),
        is_about_types=is_about_types(title, body),
    )


def _prose(body: str) -> str:
    lines = _FENCED.sub("", body).split("\n")
    return "\n".join(line for line in lines if len(re.findall(r"\b[a-z]+ (?=[a-z])", line)) >= 3)


def _phrases(text: str, length: int) -> list[tuple[str, ...]]:
    found: dict[tuple[str, ...], None] = {}
    for line in map(terms, text.split("\n")):
        found |= dict.fromkeys(zip(*(line[start:] for start in range(length)), strict=False))
    return list(found)[: 2 * MAX_CLUES]


def _names(prose: str, everything: str) -> dict[str, float]:
    """A name that a sentence mentions counts for more than one that pasted code happens to use."""
    quoted = {name for span in _SPAN.findall(prose) for name in _NAME.findall(span)}
    names = {
        match[0]: 1.0
        for match in _NAME.finditer(prose)
        if match[0] in quoted or _is_code_shaped(match) or _is_capitalised_midway(match)
    }
    for match in _NAME.finditer(everything):
        if _is_code_shaped(match):
            names.setdefault(match[0], 0.4)
    for flag_or_rule in _KEBAB.findall(everything):
        names.setdefault(flag_or_rule.replace("-", "_"), 0.4)
    return dict(list(names.items())[:MAX_CLUES])


def _spellings(title: str) -> dict[str, float]:
    written = _NAME.findall(title)[:MAX_CLUES]
    respelt = (
        each for name in written for each in (name.lower(), name.capitalize(), name.rstrip("s"))
    )
    return dict.fromkeys(respelt, 0.5) | dict.fromkeys(written, 1.0)


def _is_code_shaped(match: re.Match[str]) -> bool:
    return bool(_CODE_SHAPED.search(match[0])) or match.string.startswith(("(", "!("), match.end())


def _is_capitalised_midway(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 2) : match.start()]
    return len(match[0]) > 2 and match[0][0].isupper() and bool(re.fullmatch(r"[\w,] ", before))


def _commands(title: str, body: str) -> list[tuple[str, ...]]:
    typed = [*_SPAN.findall(f"{title}\n{body}"), *_PROMPTED.findall(body), title]
    matches = filter(None, map(_COMMAND.match, typed))
    return list(dict.fromkeys(tuple(match[0].split()) for match in matches))[:MAX_CLUES]


def _paths(text: str, in_frames: set[str]) -> list[str]:
    written = (path.rstrip(".") for path in _PATH.findall(text) if path not in in_frames)
    return list(dict.fromkeys(filter(extension, written)))[:MAX_CLUES]
