"""What code found out about a path, identifier, option, setting or command that a text names."""

from enum import StrEnum

from app.values import Value


class NameStatus(StrEnum):
    FOUND = "found"
    NEW = "new"
    """The plan says that it introduces the name, or the issue asks for it."""
    MISSING = "missing"
    UNCHECKED = "unchecked"
    """Code cannot tell, which is no fault."""


class CheckedName(Value):
    name: str
    """As it was written, without backticks."""
    status: NameStatus
    line: int
    """In the text, from 1."""
    nearest: tuple[str, ...] = ()
    """For a missing name, the real names that are most like it."""
    reason: str = ""
    """Why it is not simply found, as a clause in plain text."""
