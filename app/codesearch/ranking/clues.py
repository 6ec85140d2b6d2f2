"""What an issue says that can be looked for: words, phrases, names, paths and stack frames.

Only the title is asked, and only in set phrases: most bug reports mention a test or the docs, and
some products have tests or docs as their subject.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass

from app.codesearch.file_kinds import extension
from app.codesearch.ranking.stack_traces import Frame, frames
from app.codesearch.results import FileKind, Query
from app.codesearch.words import terms

_LINES = (
    r"#{2,6} .{0,60}",
    r"(\*\*|__)[^*_\n]{1,80}(\*\*|__):?",
    r"_No response_",
    r"[-*] \[[ xX]\] (I|Read|Follow|Check|Search|Make sure|Provide|The provided).*",
    r"[-*]? *+[\w@/.`() -]{1,40}[:=] {0,20}[v^~=]?\d+\.\d[^\n]{0,80}",
    r"[-*]? *+(OS|CPU|Memory|Shell|System|Binaries|Browsers|npmPackages|Operating [Ss]ystem):.*",
    r"(rustc|cargo|go version|(openjdk|java) version) \W?(go)?\d.*",
    r"note: run with `RUST_BACKTRACE=.*",
)
_FORM = re.compile(rf"^ *+({'|'.join(_LINES)}) *+$", re.MULTILINE)
# One variable may be the point of the report. A column of them is `go env` or `env`.
_VARIABLES = re.compile(r"(^ *+(set )?[A-Z][A-Z\d_]*+=.*(\n|\Z)){8,}", re.MULTILINE)


def without_forms(text: str) -> str:
    return _FORM.sub("", _VARIABLES.sub("", text))


IN_TITLE = 1.5
IN_A_SENTENCE = 2.5
BOILERPLATE = 0.4
REPETITION_EXPONENT = 0.4
# A report states its problem first, and trails off into logs and versions.
TERMS_UNTIL_HALVED = 100
MAX_TERMS = 400
SPELT_SIGNS = {"#": "sharp", "++": "pp"}
# What any report says. These words are rare in code, so a search would take them for telling.
REPORTING_TERMS = frozenset(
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


def weighted_terms(title: str, body: str = "", prose: str = "") -> dict[str, float]:
    """`prose` is the part of the body that is written in sentences."""
    in_title, in_prose = {*_terms(title), *_joined(title)}, {*_terms(prose), *_joined(prose)}
    said = _terms(f"{title}\n{body}")
    counts, first = Counter(said), {term: place for place, term in reversed(list(enumerate(said)))}

    def weight(term: str) -> float:
        lateness = first.get(term, 0 if term in in_title else TERMS_UNTIL_HALVED)
        emphasis: float = max(counts[term], 1) ** REPETITION_EXPONENT
        emphasis *= IN_TITLE if term in in_title else 1
        emphasis *= IN_A_SENTENCE if term in in_prose or term in in_title else 1
        emphasis *= BOILERPLATE if term in REPORTING_TERMS or term.isdigit() else 1
        return emphasis / math.sqrt(1 + 3 * lateness / TERMS_UNTIL_HALVED)

    weights = {term: weight(term) for term in sorted({*said, *in_title, *in_prose})}
    return dict(sorted(weights.items(), key=lambda pair: -pair[1])[:MAX_TERMS])


def _terms(text: str) -> list[str]:
    """A flag such as `--max-line-length` is one name, which code spells `maxLineLength`."""
    return terms(_HYPHEN.sub("_", text))


def _joined(text: str) -> list[str]:
    """What prose writes apart, a name runs together: `vector tile`, `Node.js`, `C#`."""
    pairs = ("".join(pair) for pair in _NEIGHBOURS.findall(text.lower()))
    spelt = (letter + SPELT_SIGNS[sign] for letter, sign in _SIGNED.findall(text.lower()))
    return terms(" ".join([*pairs, *spelt]))


_DOCS = (
    r"(docs?|documentation|readme|changelog|contributing guide|(user|migration) guide|tutorial"
    r"|quick ?start|faq|man page|(install(ation)?|setup|build) (instructions|guide))"
)
_CI = r"((?-i:CI)(/CD)?|github actions?|travis|circleci|continuous integration)"
_CHECKS = r"(unit |integration |regression |e2e |end-to-end )?test(s| cases?| coverage)?"
_MEND = r"(add|write|update|improve|clarify|expand|fix|correct|rewrite|mention|explain|translate)"
_LABEL_END = r" ?(\]|:(?!:)|\([^()]+\):)"
_PHRASES = {
    FileKind.CI: (
        rf"^\W*ci{_LABEL_END}",
        rf"^(the )?{_CI} (is|are|fails?|failing|broken|should|does|takes)\b",
        rf"^(the )?{_CI} (jobs?|workflows?|matrix)\b",
        rf"^(add|run|test|cache|enable|drop|update|upgrade|fix|pin|set up|speed up|migrate|move)\b"
        rf".*\b{_CI}( (jobs?|workflows?|matrix|pipeline|builds?))?\W*$",
        rf"\b({_CI} (workflow|matrix)|(release|publish|nightly|lint) workflow)\b",
    ),
    FileKind.DOCS: (
        rf"^\W*{_DOCS}( bug| issue| request)?{_LABEL_END}",
        r"^document (the|how|that|what|which|why|when|all|an?|`)",
        rf"^(the )?{_DOCS}(\.\w+)? (is|are|says?|should|for|lacks?|does|do|has|have|still|needs?"
        r"|mentions?|examples?|links?|page|typo)\b",
        rf"^{_MEND} (the |an? |some |missing )*(\S+ )?{_DOCS}\b(?! (generat|comment|build|pars))",
        rf"^{_MEND}\b.* (in|to) (the )?{_DOCS}(\.\w+)?\W*$",
        rf"\b(typos?|spelling|(broken|dead) links?|outdated|unclear|misleading)\b.*\b{_DOCS}\b",
        rf"\b(missing (from|in)|(wrong|incorrect) \w+( \w+)? in) (the )?{_DOCS}\b",
    ),
    FileKind.TEST: (
        rf"^\W*(tests?|flaky){_LABEL_END}",
        r"\b(flaky|flakey|flaking|flakiness|intermittent(ly)?)\b.*(\b|_)test",
        r"\btest.*\b(is|are) flaky\b|\btest.* fails? (intermittently|randomly|sometimes)\b",
        rf"^({_MEND}|increase|missing|more|no) (an? |some |more |missing |the )*{_CHECKS}"
        r"( (for|of|to|that|covering|in|on)\b|\W*$)",
        r"^(failing|broken) tests?\b|^(?-i:test_\w+|Test[A-Z]\w+) (fails|is failing)\b",
    ),
}
_PATTERNS = {kind: re.compile("|".join(found), re.IGNORECASE) for kind, found in _PHRASES.items()}
_TYPES_IN_TITLE = re.compile(
    r"\b(typescript|(?-i:TS)|typings?|types|type (def|decl|error)\w*|(wrong|missing|incorrect) type"
    r"|type (of|for))\b|^\W*type\b",
    re.IGNORECASE,
)
_TYPE_ERROR = re.compile(r"\b(TS|ts\()\d{4}\b|\.d\.[cm]?ts\b|is not assignable to|exist on type")
MAX_TITLE_LENGTH = 256


def is_about_types(title: str, body: str) -> bool:
    return bool(_TYPES_IN_TITLE.search(title) or _TYPE_ERROR.search(f"{title}\n{body}"))


def is_about_file(title: str, name: str) -> bool:
    """`Typo in README.md` is, where `The viewer cannot show README.md` is about the viewer."""
    before = title.partition(name)[0][-MAX_TITLE_LENGTH:]
    return bool(re.search(rf"(^|\b({_MEND}|in|to|from)( the)?)\W*$", before, re.IGNORECASE))


def subject_of(title: str) -> FileKind:
    start = title.strip()[:MAX_TITLE_LENGTH]
    return next(
        (kind for kind, phrase in _PATTERNS.items() if phrase.search(start)), FileKind.SOURCE
    )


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
