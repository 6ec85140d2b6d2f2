"""Extracts what can be searched for from an issue: terms, phrases, names, paths and frames."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from urllib.parse import unquote

from app.codesearch.file_kinds import extension
from app.codesearch.ranking.stack_traces import Frame, parse_frames
from app.codesearch.ranking.subject import is_about_types
from app.codesearch.results import LinkedCode, Query
from app.codesearch.words import terms

_TEMPLATE_LINES = (
    r"#{2,6} .{0,60}",
    r"(\*\*|__)[^*_\n]{1,80}(\*\*|__):?",
    r"_No response_",
    r"[-*] \[[ xX]\] (I|Read|Follow|Check|Search|Make sure|Provide|The provided).*",
    r"[-*]? *+[\w@/.`() -]{1,40}[:=] {0,20}[v^~=]?\d+\.\d[^\n]{0,80}",
    r"[-*]? *+(OS|CPU|Memory|Shell|System|Binaries|Browsers|npmPackages|Operating [Ss]ystem):.*",
    r"(rustc|cargo|go version|(openjdk|java) version) \W?(go)?\d.*",
    r"note: run with `RUST_BACKTRACE=.*",
)
_TEMPLATE_LINE = re.compile(rf"^ *+({'|'.join(_TEMPLATE_LINES)}) *+$", re.MULTILINE)
# A long list of variables is the output of `env`. A single one may matter, so it is kept.
_ENVIRONMENT_DUMP = re.compile(r"(^ *+(set )?[A-Z][A-Z\d_]*+=.*(\n|\Z)){8,}", re.MULTILINE)

TITLE_WEIGHT = 1.5
PROSE_WEIGHT = 2.5
BOILERPLATE_WEIGHT = 0.4
REPETITION_EXPONENT = 0.4
# Early terms count for more: a report states its problem first, and ends in logs and versions.
TERMS_UNTIL_HALVED = 100
MAX_TERMS = 400
SPELT_SIGNS = {"#": "sharp", "++": "pp"}
# Words that any report uses. They are rare in code, so BM25 would overrate them.
BOILERPLATE_TERMS = frozenset(
    terms(
        """bug issue problem describe description expected expect actual behavior behaviour steps
        reproduce reproduction repro happen happens seem seems think thanks thank please hi hello
        work works working following like just also however currently would want maybe probably
        really tried trying try see using used use example version versions feature request
        proposal propose solution alternatives considered additional screenshot screenshots
        wrong incorrect incorrectly correctly properly fix fixed fails broken doesn don isn didn
        am ve ll not no but here some any get got way able instead since because sure know
        nice great happy pr anyone something anything linux macos ubuntu traceback recent"""
    )
)
_NEIGHBOURS = re.compile(r"\b([a-z]{2,20})[ .-](?=([a-z]{2,20})\b)")
_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])")
_SIGNED = re.compile(r"\b([a-z])(#|\+\+)")

MAX_CHARACTERS = 60_000
MAX_CLUES = 300
_COMMENT_OR_IMAGE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|!\[[^\]\n]{0,200}\]\([^)\s]{0,500}\)|<img [^>]{0,900}>", re.S
)
_URL = re.compile(r"https?://[^\s)>\]\"']+")
_PERMALINK = re.compile(r"/blob/\S+")
_FENCED = re.compile(r"^ *(```|~~~).*?(^ *\1|\Z)", re.S | re.M)
_NAME = re.compile(r"(?<![\w$])[A-Za-z_$][\w$]*+(?:(?:\.|::|#|->|\\)[A-Za-z_$][\w$]*+)*+")
_CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
_CODE_SHAPED = re.compile(r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[_.:#]")
_PATH = re.compile(r"(?<![\w@~+./\\-])[\w@~+./\\-]{3,300}+")
_KEBAB = re.compile(r"(?<![\w./])(?<!\w-)[a-z][a-z\d]*+(?:-[a-z\d]++)++")
_SHELL_LINE = re.compile(r"^ *+[$>%❯] (.+)", re.M)
_COMMAND = re.compile(r"[a-z./][\w./-]*+( [a-z][a-z_-]++(?![.(])){1,3}")


@dataclass(frozen=True)
class Clues:
    """What to search for. The maintainer's guidance counts as part of the title."""

    title_terms: dict[str, float]
    terms: dict[str, float]
    prose_pairs: list[tuple[str, ...]]
    prose_phrases: list[tuple[str, ...]]
    phrases: list[tuple[str, ...]]
    title_names: dict[str, float]
    """Any word of the title may be a name, perhaps in another case or as a plural."""
    names: dict[str, float]
    """Identifiers as written. Those in a sentence weigh 1, and those in pasted code less."""
    paths: list[str]
    """Anything that could be a file's name, outside stack traces."""
    cited_paths: list[str]
    """The `paths` that are in a sentence or a permalink."""
    linked: LinkedCode
    frames: list[Frame]
    commands: list[tuple[str, ...]]
    """The words of each command line, up to its first flag or value."""
    is_about_types: bool


def extract_clues(query: Query) -> Clues:
    title = f"{query.title}\n{query.guidance}"[:MAX_CHARACTERS]
    whole = "\n".join([query.body, *query.comments])[:MAX_CHARACTERS]
    with_urls = _COMMENT_OR_IMAGE.sub(" ", whole.replace("\r\n", "\n"))
    body = _strip_template_lines(_URL.sub(" ", with_urls))
    prose = _prose(body)
    found_frames = parse_frames(with_urls)[:MAX_CLUES]
    return Clues(
        title_terms=_weigh_terms(title),
        terms=_weigh_terms(title, body, prose),
        prose_pairs=_phrases(f"{title}\n{prose}", 2),
        prose_phrases=_phrases(f"{title}\n{prose}", 3),
        phrases=_phrases(f"{title}\n{body}", 4),
        title_names=_spellings(title),
        names=_names(f"{title}\n{prose}", body),
        paths=_paths(f"{title}\n{with_urls}", {frame.file for frame in found_frames}),
        cited_paths=_paths("\n".join([title, prose, *_PERMALINK.findall(with_urls)]), set()),
        linked=query.linked,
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
    quoted = {name for span in _CODE_SPAN.findall(prose) for name in _NAME.findall(span)}
    names = {
        match[0]: 1.0
        for match in _NAME.finditer(prose)
        if match[0] in quoted or _looks_like_code(match) or _is_capitalised_mid_sentence(match)
    }
    for match in _NAME.finditer(everything):
        if _looks_like_code(match):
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


def _looks_like_code(match: re.Match[str]) -> bool:
    return bool(_CODE_SHAPED.search(match[0])) or match.string.startswith(("(", "!("), match.end())


def _is_capitalised_mid_sentence(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 2) : match.start()]
    return len(match[0]) > 2 and match[0][0].isupper() and bool(re.fullmatch(r"[\w,] ", before))


def _commands(title: str, body: str) -> list[tuple[str, ...]]:
    typed = [*_CODE_SPAN.findall(f"{title}\n{body}"), *_SHELL_LINE.findall(body), title]
    matches = filter(None, map(_COMMAND.match, typed))
    return list(dict.fromkeys(tuple(match[0].split()) for match in matches))[:MAX_CLUES]


def _paths(text: str, in_frames: set[str]) -> list[str]:
    written = (path.rstrip(".") for path in _PATH.findall(unquote(text)) if path not in in_frames)
    return list(dict.fromkeys(filter(extension, written)))[:MAX_CLUES]


def _strip_template_lines(text: str) -> str:
    return _TEMPLATE_LINE.sub("", _ENVIRONMENT_DUMP.sub("", text))


def _weigh_terms(title: str, body: str = "", prose: str = "") -> dict[str, float]:
    """`prose` is the part of the body that is written in sentences."""
    in_title = {*_terms(title), *_compound_terms(title)}
    in_prose = {*_terms(prose), *_compound_terms(prose)}
    all_terms = _terms(f"{title}\n{body}")
    counts = Counter(all_terms)
    first = {term: position for position, term in reversed(list(enumerate(all_terms)))}

    def weight(term: str) -> float:
        position = first.get(term, 0 if term in in_title else TERMS_UNTIL_HALVED)
        emphasis: float = max(counts[term], 1) ** REPETITION_EXPONENT
        emphasis *= TITLE_WEIGHT if term in in_title else 1
        emphasis *= PROSE_WEIGHT if term in in_prose or term in in_title else 1
        emphasis *= BOILERPLATE_WEIGHT if term in BOILERPLATE_TERMS or term.isdigit() else 1
        return emphasis / math.sqrt(1 + 3 * position / TERMS_UNTIL_HALVED)

    weights = {term: weight(term) for term in sorted({*all_terms, *in_title, *in_prose})}
    return dict(sorted(weights.items(), key=lambda pair: -pair[1])[:MAX_TERMS])


def _terms(text: str) -> list[str]:
    """A flag such as `--max-line-length` is one name, which code spells `maxLineLength`."""
    return terms(_HYPHEN.sub("_", text))


def _compound_terms(text: str) -> list[str]:
    """The terms that code would use for `vector tile`, `Node.js` or `C#`, written as one word."""
    pairs = ("".join(pair) for pair in _NEIGHBOURS.findall(text.lower()))
    spelt = (letter + SPELT_SIGNS[sign] for letter, sign in _SIGNED.findall(text.lower()))
    return terms(" ".join([*pairs, *spelt]))
