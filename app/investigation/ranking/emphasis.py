"""How much each word of an issue counts, judged by where and how often it is said."""

import math
import re
from collections import Counter

from app.investigation.index.words import terms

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
