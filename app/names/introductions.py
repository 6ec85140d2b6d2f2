"""The names that a plan introduces, by its words or in its code."""

import re
from collections.abc import Iterator

from app.markdown import LeafBlock
from app.names.mentions import NAME_MARK, Mention, NameKind
from app.names.phrases import ADJECTIVES, EARLIER_NAMES, ITEM_START, LINKING_WORD, THING, phrase

_CREATE = (
    r"(?:creat(?:e|es|ing)|add(?:s|ing|ed)?|introduc(?:e|es|ing|ed)|defin(?:e|ing)|declar(?:e|ing)"
    r"|implement(?:ing)?|writ(?:e|ing)|expos(?:e|ing)|extract(?:ing)?|generate|scaffold|register"
    r"|gains?|set up|factor out|propose|new)"
)
_HOLDING = r"(?:with|containing|exporting|defining|(?:which|that) (?:exports|defines|contains))"
_UP_TO_NAME = rf"{ADJECTIVES}{EARLIER_NAMES}[(\[\"']?$"
_NEW_BEFORE = phrase(
    rf"(?:(?<!the )\b{_CREATE}|\bnew)(?: ?[:|\]-]+)? {_UP_TO_NAME}"
    rf"|\b(?:an?|new) (?:[\w-]+ ){{1,4}}(?:called|named) {EARLIER_NAMES}$|\b(?:call|name) it $"
    r"|\brenam\w+\b.*(?:\bto|\bas|->|→) (?:the )?$|\brenamed $|§ (?:becomes|is renamed) $"
    rf"|\b(?:extract|split|factor)\w* .*\b(?:into|to|as) {_UP_TO_NAME}"
    rf"|\b(?:{_CREATE} (?:support for|{ADJECTIVES}§(?: \w+)?,? {_HOLDING})|extend .{{1,40}} with) "
    rf"{_UP_TO_NAME}"
    rf"|\b(?:will|should|must|now) (?:also )?(?:accept|take|get|have|support)s? {_UP_TO_NAME}"
    r"|\b(?:store|cache|save|keep|record) (?:it|them|the [\w ]{1,30}) as $"
)
_NEW_PATH_BEFORE = phrase(
    r"\b(?:create|scaffold|generate|new (?:\w+ )?(?:file|module|package))\b.* (?:in|at|under|as) "
    rf"{EARLIER_NAMES}$|\b(?:move|copy) § (?:to|into) $"
)
_NEW_AFTER = phrase(
    r"^[\])]?(?: \w+)? ?(?:[(\[]|[-–—:|] )\s*"
    r"(?:new(?: \w+)?|created?(?: file)?|add(?:ed)?|to (?:be )?(?:create|add)\w*)"
    r"\s*(?:[)\]|,:–—-]|$)"
    r"|^(?: \w+)? (?:is|are|(?:will|should|must|needs to|has to|to) be) "
    r"(?:new|a new|added|created|introduced)\b(?! (?:by|in|from|when|at)\b)"
    rf"|^(?: ?[-–—:] (?:an? )?|, an? | \((?:an? )?)new (?:\w+ )?{THING}\b"
)
_SAID_TO_EXIST = phrase(r"\b(?:existing|already)\b[^,§]{0,30}$")
_NOT_ITSELF = phrase(r"^(?:'s| calls?\b| imports?\b| checks?\b| guard\b)")
_NEW_LIST = phrase(
    r"^\W*(?:\d+\W+)?(?:new|added|create|proposed)\b[^§]{0,30}$"
    r"|\bto (?:be )?(?:create|add)\w*\W*$"
    rf"|\b{_CREATE} (?:(?!{LINKING_WORD})[\w-]+ ?){{0,4}}(?:(?:to|in|on) \S+)?:\W*$"
)
_ARROW = phrase(r"§ (?:->|→) $")

_INDEFINITE = rf"\ban? (?:(?!{LINKING_WORD})[\w-]+ ){{0,2}}"
_A_THING_BEFORE = phrase(rf"{_INDEFINITE}(?:{THING}|custom|private|dedicated|separate),? $")
_ARTICLE_BEFORE, _THING_AFTER = phrase(rf"{_INDEFINITE}$"), phrase(rf"^ {THING}\b")
_DESCRIBES_TODAY = phrase(
    r"\b(?:already|existing|currently|today|there(?: is|'s| are)|have|had|was|were|(?:re)?use)\b"
    r"|\b(?!(?:need|get|become|require)s|as\b|plus\b|this\b)\w+[^s\W]s (?:\w+ )?an? [^§]*$"
)

_DECLARATION = re.compile(
    r"\b(?:def|fn|func|fun|function|class|struct|enum|interface|trait|type|const|let|var|val"
    r"|define) +(?:\([^()]*\) *|mut )?(\w+)"
    r"|\b(?:pip3? install|(?:uv|poetry|cargo|yarn|pnpm) add|npm i(?:nstall)?) (?:-\S+ )*([\w-]+)"
)
_IN_CODE = re.compile(
    r"^[+ \t]*+(?:(?!return|await|new|else)[\w<>\[\]*&]++ ++){0,4}"
    r"[#\"']?([\w-]++)[\"']?\?? ?(?::(?!:)|=(?!=))"
    r"|^[+ \t]*+(?!return|await|new|else)(?:[\w<>\[\]*&]++ ++){0,4}[#*]?(\w++)\([^()\n]*+\) ?[{:]"
    r"|^[+ \t]*+(?:public|private|protected|static) [^=(\n]{0,200}?\b(\w++) ?[(;]"
    r"|(?<![\w./-])([\w./-]++)[ \t]++(?:[#(\[]|//|←|<-) ?(?i:new)\b"
    r"|^[$ \t]*+(?:touch|mkdir(?: -p)?|cat >|(?:git )?(?:mv|cp) \S+) +([\w./-]+)",
    re.MULTILINE,
)
# Such a word is not read as a name, as it may be a product's, but the plan may quote it later.
_CREATED_TYPE = re.compile(
    r"\b(?:[Cc]reate|[Aa]dd|[Ii]ntroduce|[Ii]mplement|[Nn]ew)(?: an?)?(?: [\w./-]+\.\w+ with)? "
    r"([A-Z][a-z]+[A-Z]\w++)(?!\()"
)
_SIGNATURE = re.compile(r"\b(?:def|fn|func|function) +(?:\([^()]*+\) *)?\w++(\([^()]*+)")
_PARAMETER = re.compile(r"[(,]\s*+[*&]*+(\w++)")


def introduced_by(mention: Mention) -> list[str]:
    """The name with its parameters, if the sentence says that it is new."""
    name = mention.name
    return [name.key, *_PARAMETER.findall(name.written)] if _is_introduced(mention) else []


def _is_introduced(mention: Mention) -> bool:
    before, after, block = mention.before, mention.after, mention.block
    if _NEW_AFTER.search(after):
        return True
    if _NEW_BEFORE.search(before):
        return not _NOT_ITSELF.match(after) and not _SAID_TO_EXIST.search(before)
    if mention.name.kind is NameKind.PATH and _NEW_PATH_BEFORE.search(before):
        return True
    # "Give it a `limit` parameter" introduces one, but "it takes a `limit` parameter" does not.
    if _A_THING_BEFORE.search(before) or (
        _ARTICLE_BEFORE.search(before) and _THING_AFTER.match(after)
    ):
        return not _DESCRIBES_TODAY.search(before)
    title = mention.title
    if _ARROW.search(before):
        return "renam" in title.lower()
    is_first = block.language is None and NAME_MARK not in before and ITEM_START.match(before)
    return bool(is_first and _NEW_LIST.search(title) and not re.search(r"(?i)modif|chang", title))


def declared_names(block: LeafBlock) -> Iterator[str]:
    """What the plan's own code defines, and what its commands and trees create or install."""
    is_prose = block.language is None
    yield from _CREATED_TYPE.findall(block.text) if is_prose else ()
    for code in re.findall(r"`([^`\n]*+)`", block.text) if is_prose else [block.text]:
        for pattern in (_DECLARATION,) if is_prose else (_DECLARATION, _IN_CODE):
            for match in pattern.finditer(code):
                name = match[match.lastindex or 0]
                yield from (name, name.replace("-", "_"))
        for parameters in _SIGNATURE.findall(code):
            yield from _PARAMETER.findall(parameters)
