"""What became of the links to code that could not be followed exactly."""

from app.markdown import count_of
from app.values import Value

MAX_LINKS = 20
MAX_LINKED_LINES = 300


class LinkNotes(Value):
    unverified: tuple[str, ...] = ()
    """Shown at the same line numbers, as the linked version could not be had."""
    changed: tuple[str, ...] = ()
    cut: tuple[str, ...] = ()
    no_such_lines: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    other_repositories: tuple[str, ...] = ()
    skipped: int = 0
    """Only counted, so that no hidden path is repeated."""
    past_limit: int = 0

    @property
    def lists(self) -> tuple[tuple[str, tuple[str, ...], str], ...]:
        """The lead, the names and the advice of each sentence."""
        unverified = "Linked lines that may have moved, as the version linked to could not be read"
        return (
            (unverified, self.unverified, ""),
            ("Linked lines that have changed since, and are now near", self.changed, ""),
            (f"Links followed for their first {MAX_LINKED_LINES} lines only", self.cut, ""),
            ("Linked lines that were not found in their file", self.no_such_lines, ""),
            ("Linked files that the repository no longer has", self.missing, ""),
            ("Links to code in other repositories, not followed", self.other_repositories, ""),
        )

    @property
    def counts(self) -> list[str]:
        counted = (
            ("Not followed, as the file is hidden or skipped", self.skipped),
            (f"Past the limit of {MAX_LINKS} links to code, and not followed", self.past_limit),
        )
        return [f"{lead}: {count_of(count, 'link')}." for lead, count in counted if count]
