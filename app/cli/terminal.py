"""Other people's text on a terminal."""

import sys


def printable(line: str) -> str:
    """It must neither drive the terminal nor be beyond its encoding."""
    inert = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in line)
    return inert.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


def say(*lines: str) -> None:
    print("\n".join(map(printable, lines)), flush=True)


def remark(line: str) -> None:
    """On standard error, apart from the data."""
    print(printable(line), file=sys.stderr, flush=True)
