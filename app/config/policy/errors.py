"""Why a policy cannot be used."""

from collections.abc import Iterable
from difflib import get_close_matches

from app.commands.wording import listed, quoted
from app.errors import Failure


class InvalidPolicy(Failure):
    """`cause` and `mend` are sentences, in which any text of the file's is in a code span."""

    def __init__(self, file: str, line: int, cause: str, mend: str) -> None:
        where = f"{quoted(file, longest=300)}, line {line}"
        super().__init__("invalid-policy", f"The policy is invalid. {where}: {cause} {mend}")
        self.args = (file, line, cause, mend)
        self.file = file
        self.line = line
        self.cause = cause
        self.mend = mend


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """The mend for a name that is not one of `valid`."""
    names = list(valid)
    if nearest := get_close_matches(wrong[:100].lower(), names, n=1):
        return f"Did you mean {quoted(nearest[0])}?"
    return f"Use {listed([quoted(name) for name in names], 'or')}." if names else "Remove it."
