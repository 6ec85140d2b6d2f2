"""What an investigation read and left unread, for the model and for the plan's coverage note."""

from collections.abc import Sequence

from app.investigation.references import MOST_REFERENCES
from app.markdown import code_span
from app.values import Value

MAX_NAMED = 30


class CoverageNotes(Value):
    references_read: tuple[str, ...] = ()
    references_missing: tuple[str, ...] = ()
    references_offline: tuple[str, ...] = ()
    """Not read, because the run had no access to GitHub."""
    references_skipped: tuple[str, ...] = ()
    references_past_limit: tuple[str, ...] = ()
    images: tuple[str, ...] = ()
    too_complex: tuple[str, ...] = ()
    """Where text was left out because its Markdown was too complex to read."""
    dropped: tuple[str, ...] = ()
    """The items that did not fit the context budget, the most important first."""
    secrets_withheld: tuple[str, ...] = ()
    """The items in which something that looked like a secret was withheld."""

    @property
    def sentences(self) -> tuple[str, ...]:
        """What was not inspected, as Markdown in which every name is code."""
        how = "To have one read, write `see #N` in the issue or in `/revise`."
        limit = f"Past the limit of {MOST_REFERENCES} references, and not read"
        lists = (
            ("Missing or not readable", self.references_missing, ""),
            ("Not read, as this run had no access to GitHub", self.references_offline, ""),
            ("Skipped, as a bare number may be no reference", self.references_skipped, how),
            (limit, self.references_past_limit, ""),
            ("Attached images, not read", self.images, ""),
            ("Markdown too complex to read was left out of", self.too_complex, ""),
            ("Left out to fit the context budget", self.dropped, ""),
            ("Strings that look like secrets were withheld from", self.secrets_withheld, ""),
        )
        return tuple(
            f"{lead}: {_format_names(names)}. {advice}".strip()
            for lead, names, advice in lists
            if names
        )


def _format_names(names: Sequence[str]) -> str:
    listed = ", ".join(map(code_span, names[:MAX_NAMED]))
    return f"{listed} and {len(names) - MAX_NAMED:,} more" if names[MAX_NAMED:] else listed
