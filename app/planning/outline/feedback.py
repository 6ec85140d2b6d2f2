"""What a person's feedback asks of an outline, as far as rules can tell.

Only a sentence that plainly adds work is ever kept. Any other might name what its author wants
left out, and so is acted on without being repeated.
"""

import re
from dataclasses import dataclass, field

from app.planning.passages import passages

_POLITE = r"(?:(?:please|only|just|and|then|also),? )*"
_STEP = re.compile(r"(?i)\b(?:steps? #?S?|S)(\d{1,6}(?:(?:,|,? and) S?\d{1,6})*)\b")
_RENAME = re.compile(rf"(?i){_POLITE}rename (?:step #?S?|S)(\d{{1,6}})(?: to| as|:) (.+?)\.?")
_DROP = re.compile(
    rf"(?i){_POLITE}(?:(?:drop|remove|delete|skip|omit|exclude|leave out|do(?: not|n['’]t) "
    r"(?:touch|change|include|mention)) (.+?)|leave (.+?) (?:out|alone))\.?"
)
_NEGATIVE = re.compile(
    r"(?i)n['’]t\b|\b(no|not|nothing|never|without|out|omit\w*|drop\w*|remov\w+|delet\w+|skip\w*|"
    r"exclu\w+|except|avoid\w*|hid\w+|redact\w*|private|secret|confidential|instead)\b"
)
# A negative in a condition, as in "when no token is set", asks for nothing to be left out.
_CONDITION = re.compile(r"(?i)\b(?:when|where|if|so that|that (?:is|are|has|have|do|does))\b[^,]*")
_NEXT_REQUEST = re.compile(
    r"(?i)(?:[,;]|[,;]? (?:and|but|then)) (?=(?:drop|skip|omit|rename|leave out|also) )"
)
_ADDITION = re.compile(
    rf"(?i){_POLITE}(also|add|include|cover|document|test|support|handle|make|update|keep|use|"
    r"ensure|allow|write|show|log)\b|.*\b(should|must|needs? to)\b"
)


@dataclass
class Feedback:
    additions: list[str] = field(default_factory=list)
    renames: dict[str, str] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    """What to take out: steps by number, a file, or the words of a step."""
    hints: list[str] = field(default_factory=list)
    """Sentences that can only steer the search."""
    ignored: int = 0


def read_feedback(markdown: str) -> Feedback:
    feedback = Feedback()
    for text in (part for each in passages(markdown) for part in _NEXT_REQUEST.split(each.text)):
        if rename := _RENAME.fullmatch(text):
            feedback.renames[f"S{rename[1]}"] = rename[2].strip("\"'“”")
        elif drop := _DROP.fullmatch(text):
            feedback.removals.append(drop[1] or drop[2])
        elif _NEGATIVE.search(_CONDITION.sub("", text)):
            feedback.ignored += 1
        elif _ADDITION.match(text):
            feedback.additions.append(text[:1].upper() + text[1:])
        else:
            feedback.hints.append(text)
    return feedback


def steps_named(text: str) -> set[str]:
    return {f"S{n}" for numbers in _STEP.findall(text) for n in re.findall(r"\d+", numbers)}
