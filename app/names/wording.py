"""What the words around a name say of it: that it is new, or that it need not exist."""

import re
from collections.abc import Iterator

from app.markdown import LeafBlock
from app.names.library import TOOLS
from app.names.mentions import NAME_MARK, Mention, NameKind


def _pattern(source: str) -> re.Pattern[str]:
    """In `source`, `§` is another name."""
    return re.compile(source.replace("§", NAME_MARK), re.IGNORECASE)


_CREATE = (
    r"(?:creat(?:e|es|ing)|add(?:s|ing|ed)?|introduc(?:e|es|ing|ed)|defin(?:e|ing)|declar(?:e|ing)"
    r"|implement(?:ing)?|writ(?:e|ing)|expos(?:e|ing)|extract(?:ing)?|generate|scaffold|register"
    r"|gains?|set up|factor out|propose|new)"
)
_LINKING_WORD = (
    r"(?:to|in|into|inside|from|of|for|on|at|by|with|using|via|like|after|before|around|under|that"
    r"|which|when|if|so|and|or|as|is|are|it|existing|current|calls?|uses?|reuse|beside|near)\b"
)
_ADJECTIVES = rf"(?:(?!{_LINKING_WORD})[\w'/-]+,? ){{0,5}}"
# Earlier names in a list share its verb: "Add `a`, `b` (optional) and a `c`".
_EARLIER = r"(?:§(?: \w+)?(?: \([^()]*\))?(?:,? (?:and|or|plus) |, | ?/ ?)(?:(?:an?|the) )?)*"
_OPENING = r"[(\[\"']?$"
_NEW_BEFORE = _pattern(
    rf"(?:(?<!the )\b{_CREATE}|\bnew)(?: ?[:|\]-]+)? {_ADJECTIVES}(?:[\w]+[:,] )?{_EARLIER}{_OPENING}"
    rf"|\b(?:an?|new) (?:[\w-]+ ){{1,4}}(?:called|named) {_EARLIER}$|\b(?:call|name) it $"
    r"|\brenam\w+\b[^,]*?(?:\bto|\bas|->|→) (?:the )?$|\brenamed $|§ (?:becomes|->|→) $"
    rf"|\b(?:extract|split|factor)\w* .*\b(?:into|to|as) {_ADJECTIVES}{_EARLIER}$"
    rf"|\b{_CREATE} (?:support for|an? (?:[\w-]+ ){{1,3}}§ with) {_ADJECTIVES}{_EARLIER}$"
)
_NEW_PATH_BEFORE = _pattern(
    rf"\b(?:create|scaffold|generate|new (?:\w+ )?(?:file|module|package))\b.* (?:in|at|under|as) {_EARLIER}$"
    r"|\b(?:move|copy) § (?:to|into) $"
)
_NEW_AFTER = _pattern(
    r"^[\])]?(?: \w+)? ?(?:[(\[]|[-–—:|] )\s*(?:new(?: \w+)?|created?(?: file)?|add(?:ed)?|to (?:be )?(?:create|add)\w*)"
    r"\s*(?:[)\]|,:–—-]|$)"
    r"|^(?: \w+)? (?:is|are|(?:will|should|must|needs to|has to|to) be) "
    r"(?:new|a new|added|created|introduced)\b(?! (?:by|in|from|when|at)\b)"
    r"|^ ?[-–—:] (?:an? )?new (?:\w+ )?(?:file|module|class|function|helper|method|type|option)"
)
_NOT_ITSELF = _pattern(r"^(?:'s| calls?\b| imports?\b)")
_NEW_LIST = _pattern(
    rf"^\W*(?:\d+\W+)?(?:new|added|create|proposed)\b[^§]{{0,30}}$|\bto (?:be )?(?:create|add)\w*\W*$"
    rf"|\b{_CREATE} (?:(?!{_LINKING_WORD})[\w-]+ ?){{0,4}}(?:(?:to|in|on) \S+)?:\W*$"
)
_STARTS_ITEM = _pattern(rf"^(?:\[.\])?[\W\d]*?{_EARLIER}$")

_NOT_CLAIMED = {
    "the text says that it does not exist": _pattern(
        r"\b(?:no|not an?|(?:not|n't) (?:yet )?(?:have|has|add|create|introduce|define|support)"
        r"(?: an?| any)?|lacks?(?: an?)?|formerly|previously|(?:removed|deleted|dropped)(?: the)?)"
        rf" {_EARLIER}$"
    ),
    "it is only an example": _pattern(
        rf"\b(?:e\.g\.?|for (?:example|instance)|such as|something like|say)[,:]? {_ADJECTIVES}{_EARLIER}$"
    ),
    "the text places it outside the repository": _pattern(
        r"\b(?:standard library|stdlib|built-?in|upstream|third-party|external|dependency)(?:'s)? "
        rf"{_ADJECTIVES}{_EARLIER}$|\byour (?:own )?(?:\w+ )?$"
    ),
    "it may be what the plan will write": _pattern(
        rf"\breplace\w* .*\b(?:with|by) an? {_ADJECTIVES}$|\b(?:could|might) (?:be|have|use) (?:an? )?$"
    ),
}
_ABSENT_AFTER = _pattern(
    r"^(?: \w+)? (?:(?:does|do)(?: not|n't)(?: yet)? exist|no longer exists?|is (?:missing|absent|gone)"
    r"|(?:was|were|has been|have been) (?:removed|deleted|renamed|dropped)|\(?if (?:it exists|present|any))"
)
_WRITTEN_IN = _pattern(
    r"(?:\b(?:implement|write|define|put|place|move|extract|configure|set ?up)\b|\btests? (?:for\b|in\b)).*"
    rf"(?:\b(?:in|into|at|to|under) ){_EARLIER}$|\b(?:add|write) .*\btests? (?:in|at) $"
)
_CODE_NOUN = r"(?:function|method|class|helper|struct|trait|interface|constant|macro)"
_NOUN_BEFORE, _NOUN_AFTER = _pattern(rf"\b{_CODE_NOUN} $"), _pattern(rf"^ {_CODE_NOUN}\b")

_DECLARATION = re.compile(
    r"\b(?:def|fn|func|fun|function|class|struct|enum|interface|trait|type|const|let|var|val|define)"
    r" +(?:\([^()]*\) *|mut )?(\w+)"
    r"|^[+ \t]*+(?:(?!return|await|new|else)[\w<>\[\]*&]++ ++){0,4}[#\"']?([\w-]++)[\"']?\?? ?(?::(?!:)|=(?!=))"
    r"|^[+ \t]*+(?!return|await|new|else)(?:[\w<>\[\]*&]++ ++){0,4}[#*]?(\w++)\([^()\n]*+\) ?[{:]"
    r"|^[+ \t]*+(?:public|private|protected|static) [^=(\n]*?(\w+) ?[(;]"
    r"|(?<![\w./-])([\w./-]++)[ \t]++(?:[#(\[]|//|←|<-) ?(?i:new)\b"
    r"|^[$ \t]*+(?:touch|mkdir(?: -p)?|cat >|(?:git )?(?:mv|cp) \S+) +([\w./-]+)",
    re.MULTILINE,
)
_OUTPUT = re.compile(r"(?:\s--?[\w-]++[ =]|> ?)([\w./-]+\.\w+)")


def introduces(mention: Mention) -> bool:
    before, after, block = mention.before, mention.after, mention.block
    if _NEW_AFTER.search(after):
        return True
    if _NEW_BEFORE.search(before):
        return not _NOT_ITSELF.match(after) and not _NOT_CLAIMED_AS_NEW.search(before)
    if mention.name.kind is NameKind.PATH and _NEW_PATH_BEFORE.search(before):
        return True
    is_first = block.language is None and NAME_MARK not in before and _STARTS_ITEM.match(before)
    title = (block.lead_in or block.heading)[-200:]
    return bool(is_first and _NEW_LIST.search(title) and not re.search(r"(?i)modif|chang", title))


_NOT_CLAIMED_AS_NEW = _pattern(r"\b(?:existing|already)\b[^,§]{0,30}$")


def why_not_claimed(mention: Mention) -> str | None:
    """Why the text does not say that the repository has the name, if it does not."""
    if _ABSENT_AFTER.search(mention.after):
        return "the text says that it does not exist"
    sentence = re.findall(r"[\w-]+", f"{mention.before} {mention.after}".lower())
    is_option = mention.name.kind is NameKind.OPTION
    if is_option and TOOLS.intersection(sentence) - {"make", "just", "go", "find", "source"}:
        return "it may be another program's option"
    return next((why for why, words in _NOT_CLAIMED.items() if words.search(mention.before)), None)


def may_create_file(mention: Mention) -> bool:
    """ "Implement the service in `a.py`" leaves open whether the file is there."""
    return bool(_WRITTEN_IN.search(mention.before))


def calls_it_code(mention: Mention) -> bool:
    return bool(_NOUN_BEFORE.search(mention.before) or _NOUN_AFTER.match(mention.after))


def declared_names(block: LeafBlock) -> Iterator[str]:
    """What the plan's own code defines, and the files that its commands and trees create."""
    code = (
        re.findall(r"`([^`\n]* [^`\n]*)`", block.text) if block.language is None else [block.text]
    )
    for text in code:
        for declaration in _DECLARATION.finditer(text):
            if block.language is not None or declaration[1]:
                yield declaration[declaration.lastindex or 0]


def option_values(block: LeafBlock) -> list[str]:
    """The files that commands are given to write, as `report.md` is in `--output report.md`."""
    return _OUTPUT.findall(block.text)
