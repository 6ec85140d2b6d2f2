"""The stored result of a triage. It only suggests: nothing in it can ask for a write."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from app.domain.model_calls import Cost
from app.values import Value

IssueKind = Literal["bug", "feature", "question", "documentation", "maintenance", "other"]
Basis = Literal["quotation", "error", "trace", "reference", "name"]

BASIS_LABELS: dict[Basis, str] = {
    "quotation": "This issue says",
    "error": "Same error",
    "trace": "Same innermost stack frames",
    "reference": "Referred to here",
    "name": "Both mention",
}


class Link(Value):
    """Something that ties another issue to this one, and that code has found or verified."""

    basis: Basis
    here: str = ""
    """The text in this issue's body."""
    there: str = ""
    """For a quotation, the text in the other issue's body."""

    @property
    def in_words(self) -> str:
        label = BASIS_LABELS[self.basis]
        if self.basis == "quotation":
            return f'{label} "{self.here}", and that one "{self.there}"'
        return f"{label}: {self.here}" if self.here else label


class RelatedIssue(Value):
    """Another issue of the same repository."""

    number: int
    title: str
    state: str = "open"
    reason: str = ""
    """The model's judgement. Empty for a candidate."""
    evidence: tuple[Link, ...] = ()
    """What ties it to this issue. The field keeps its name, which is a stored key."""


class Owner(Value):
    name: str
    """As CODEOWNERS has it: `@login`, `@organization/team` or an e-mail address."""
    files: tuple[str, ...]


class Triage(Value):
    kind: IssueKind | None = None
    summary: str = ""
    missing: tuple[str, ...] = ()
    """The information that the reporter has yet to give."""
    duplicates: tuple[RelatedIssue, ...] = ()
    related: tuple[RelatedIssue, ...] = ()
    candidates: tuple[RelatedIssue, ...] = ()
    """Search results that no model has judged. Only a triage without a model has any."""
    labels: tuple[str, ...] = ()
    """Labels that the repository has and the issue lacks, in their real spelling."""
    files: tuple[str, ...] = ()
    """The files that the issue most likely concerns, best first."""
    owners: tuple[Owner, ...] = ()
    owners_file: str | None = None
    assignee: str | None = None
    """A person's login, without the `@`."""
    searches: tuple[str, ...] = ()
    """The words of each issue search that GitHub answered."""
    searched_fully: bool = True
    notes: tuple[str, ...] = ()
    """What could not be done or verified, as Markdown in which every name is code."""
    commit: str = ""
    model: str | None = None
    """None where nothing was judged."""
    cost: Cost = Cost()
    requested_by: str = ""
    stored_at: datetime | None = None
    """These two are set as it is stored. Earlier releases did not record them."""

    def as_evidence(self) -> str:
        """Plain text for the planner, which wraps it as untrusted."""
        judge = "A model judged it" if self.model else "Unjudged: no model read it"
        sections: dict[str, Sequence[str]] = {
            "Kind": [self.kind or ""],
            "Summary": [self.summary],
            "Missing information": self.missing,
            "Likely duplicates": _describe(self.duplicates),
            "Related issues": _describe(self.related),
            "Unjudged candidates from a search": _describe(self.candidates),
            "Suggested labels": self.labels,
            "Likely files": self.files,
            "Code owners": [f"{each.name}: {', '.join(each.files)}" for each in self.owners],
            "Limits": self.notes,
        }
        head = f"Triage at commit {self.commit[:7] or '(none)'}. {judge}, and no person checked it."
        filled = (_section(title, lines) for title, lines in sections.items() if any(lines))
        return "\n\n".join([head, *filled])


def _describe(issues: Iterable[RelatedIssue]) -> list[str]:
    return [
        " | ".join(
            [f"#{each.number} ({each.state}) {each.title}"]
            + ([each.reason] if each.reason else [])
            + [link.in_words for link in each.evidence]
        )
        for each in issues
    ]


def _section(title: str, lines: Iterable[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {' '.join(line.split())}" for line in lines)])
