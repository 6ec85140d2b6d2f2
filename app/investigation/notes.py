"""What an investigation read and left unread, for the model and for the plan's coverage note."""

from collections.abc import Sequence

from app.domain.discussion_limits import MAX_THREAD_CHARACTERS, MAX_THREAD_COMMENTS
from app.investigation.linked_code.notes import LinkNotes
from app.investigation.references import MOST_REFERENCES
from app.markdown import code_span, count_of
from app.values import Value

MAX_NAMED = 30


class CoverageNotes(Value):
    references_read: tuple[str, ...] = ()
    references_missing: tuple[str, ...] = ()
    references_offline: tuple[str, ...] = ()
    """Not read, because the run had no access to GitHub."""
    references_skipped: tuple[str, ...] = ()
    references_past_limit: tuple[str, ...] = ()
    relatives: tuple[str, ...] = ()
    """Those of the references that are only the parent or a sub-issue, and that no text names."""
    has_unnamed_relatives: bool = False
    """Whether GitHub failed to list them, or one is in a repository that may not be read."""
    history: str = ""
    """A sentence, if some or all of the commit history was not read."""
    links: LinkNotes = LinkNotes()
    comments_past_limit: int = 0
    images: tuple[str, ...] = ()
    image_sentences: tuple[str, ...] = ()
    """For the unread images that have a reason, and so are not in `images`."""
    attachments: tuple[str, ...] = ()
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
            *self.links.lists,
            ("Attached images, not read", self.images, ""),
            ("Attached files, not read", self.attachments, "Paste what matters into a comment."),
            ("Markdown too complex to read was left out of", self.too_complex, ""),
            ("Left out to fit the context budget", self.dropped, ""),
            ("Strings that look like secrets were withheld from", self.secrets_withheld, ""),
        )
        sentences = [
            f"{lead}: {format_names(names)}. {advice}".strip()
            for lead, names, advice in lists
            if names
        ]
        if self.history:
            sentences.append(self.history)
        sentences += self.links.counts
        sentences += self.image_sentences
        if self.has_unnamed_relatives:
            sentences.append("The issue may have a parent or sub-issues that could not be read.")
        if self.comments_past_limit:
            sentences.append(
                f"Past the limit of {MAX_THREAD_COMMENTS:,} comments or {MAX_THREAD_CHARACTERS:,} "
                "characters for a thread, and not read: "
                f"{count_of(self.comments_past_limit, 'older comment')}."
            )
        return tuple(sentences)


def format_names(names: Sequence[str]) -> str:
    listed = ", ".join(map(code_span, names[:MAX_NAMED]))
    return f"{listed} and {len(names) - MAX_NAMED:,} more" if names[MAX_NAMED:] else listed
