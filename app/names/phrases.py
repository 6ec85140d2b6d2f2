"""Pieces of English that the rules about a name's sentence share."""

import re

from app.names.mentions import NAME_MARK


def phrase(source: str) -> re.Pattern[str]:
    """In `source`, `§` is another name."""
    return re.compile(source.replace("§", NAME_MARK), re.IGNORECASE)


CODE_NOUN = r"(?:function|method|class|helper|struct|trait|interface|constant|macro)"
THING = (
    rf"(?:{CODE_NOUN}|parameter|param|argument|arg|kwarg|keyword|option|flag|setting|field|property"
    r"|attribute|variable|var|member|type|enum|variant|exception|subclass|mixin|decorator|hook|key"
    r"|component|fixture|test|case|file|module|package|folder|directory|script|target|recipe|column"
    r"|table|model|migration|command|counter|cache|map|set|wrapper|getter|setter|alias|export|util)"
)
LINKING_WORD = (
    r"(?:to|in|into|inside|from|of|for|on|at|by|with|using|via|like|after|before|around|under|that"
    r"|which|when|where|if|so|and|or|as|is|are|it|existing|current|calls?|uses?|reuse|beside|near"
    r"|through|over|within|without|against|between|about|alongside|behind|above|below|than|but"
    r"|because|until|while|should|must|will|can)\b"
)
# In "add tests covering `x`" and "the new helper wraps `x`", the last word is a verb.
_VERB = rf"(?!(?:{THING}e?s?|string|warning|mapping|binding|properties) )\w+(?:ing|[^su\W]s) "
ADJECTIVES = (
    rf"(?:(?:(?!{LINKING_WORD})[\w'/-]+,? ){{0,4}}(?!{LINKING_WORD}|{_VERB})[\w'/-]+[,:]? )?"
)
EARLIER_NAMES = r"(?:§(?: \w+)?(?: \([^()]*\))?(?:,? (?:and|or|plus) |, | ?/ ?)(?:(?:an?|the) )?)*"
"""Names in a list share its verb: "Add `a`, `b` (optional) and a `c`"."""
ITEM_START = phrase(rf"^(?:\[.\])?[\W\d]*?{EARLIER_NAMES}$")
