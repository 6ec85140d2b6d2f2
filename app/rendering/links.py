"""Permalinks at a revision's commit, and warning marks for whatever failed its checks."""

from collections.abc import Iterable
from urllib.parse import quote

from app.domain.answer import Answer
from app.domain.github import Repository
from app.domain.plan import Citation, FileChange, Finding
from app.domain.revision import Revision
from app.markdown import WARNING, bullets, code_span, defuse_line, join_with_dots
from app.notebooks import is_notebook
from app.redaction import redact
from app.rendering.checked import is_misquoted

SHORT_COMMIT = 7

_ACTION_NOTES = {"create": " (new)", "delete": " (to delete)"}


def revision_page(page_url: str, revision: Revision) -> str:
    """The issue's page alone would show whichever revision is the latest by then."""
    return f"{page_url}?revision={revision.number}"


def permalink(
    revision: Revision | Answer, path: str, citation: Citation | None = None
) -> str | None:
    """None if the file is not on GitHub, or differs there from the one that was read."""
    if not (_is_on_github(revision) and revision.is_exact and path in revision.blobs):
        return None
    address = f"{revision.repository.url}/blob/{revision.commit}/{quote(path, errors='replace')}"
    # A notebook's lines are counted in its cells, and GitHub has no anchor for those.
    if citation is None or is_notebook(path):
        return address
    # Without `plain`, GitHub renders a document and ignores the lines.
    plain = "?plain=1" if path.lower().endswith((".md", ".markdown", ".rst", ".adoc")) else ""
    last = f"-L{citation.end_line}" if citation.end_line != citation.start_line else ""
    return f"{address}{plain}#L{citation.start_line}{last}"


def issue_link(number: int, repository: Repository) -> str:
    """Link to the issue only if the host has an address that leaves no backlink."""
    name, address = f"`#{number}`", defuse_line(f"{repository.url}/issues/{number}")
    return f"[{name}]({address})" if address.startswith("https://") else name


def _is_on_github(revision: Revision | Answer) -> bool:
    return bool(revision.repository.url and revision.commit)


class Links:
    def __init__(self, revision: Revision | Answer) -> None:
        self._revision = revision
        self._failed = {problem.subject for problem in revision.problems}
        changes = (
            ()
            if isinstance(revision, Answer)
            else (*revision.plan.files, *revision.design.scope_changes)
        )
        self._action_notes = {
            change.path: _ACTION_NOTES.get(change.action, "") for change in changes
        }

    def commit(self) -> str:
        revision = self._revision
        if not revision.commit:
            return "a folder without git"
        address = f"{revision.repository.url}/tree/{revision.commit}"
        name = _link(revision.commit[:SHORT_COMMIT], address if _is_on_github(revision) else None)
        return f"commit {name}{'' if revision.is_exact else ' with local changes'}"

    def mark(self, subject: str) -> str:
        return f" {WARNING}" if subject in self._failed else ""

    def file(self, path: str) -> str:
        return _link(path, permalink(self._revision, path)) + self.mark(path)

    def files(self, paths: Iterable[str]) -> str:
        return ", ".join(self.file(path) + self._action_notes.get(path, "") for path in paths)

    def change(self, change: FileChange) -> str:
        name = self.file(change.path) + _ACTION_NOTES.get(change.action, "")
        return ": ".join(filter(None, [name, defuse_line(change.reason)]))

    def citations(self, citations: Iterable[Citation]) -> str:
        """Consecutive citations of one file name it only once."""
        cited = list(dict.fromkeys(citations))
        return ", ".join(
            self._citation(
                citation, is_further=place > 0 and cited[place - 1].path == citation.path
            )
            for place, citation in enumerate(cited)
        )

    def findings(self, findings: Iterable[Finding]) -> str:
        return bullets(
            join_with_dots(
                defuse_line(finding.statement) + self.mark(finding.statement),
                self._quote(finding),
                self._basis(finding),
            )
            for finding in findings
        )

    def _citation(self, citation: Citation, *, is_further: bool) -> str:
        if citation.label in self._failed:
            return f"{code_span(citation.label)} {WARNING} not verified"
        name = citation.label.removeprefix(citation.path) if is_further else citation.label
        return _link(name, permalink(self._revision, citation.path, citation))

    def _quote(self, finding: Finding) -> str:
        if is_misquoted(finding, self._revision):
            return "its quote is not in the cited lines"
        return finding.quote and code_span(finding.quote)

    def _basis(self, finding: Finding) -> str:
        cited = self.citations(finding.citations)
        if finding.basis == "inference":
            return f"_inferred_ from {cited}" if cited else "_inferred_"
        if finding.basis == "repository-wide":
            where = f"only in {self.files(finding.found_only_in)}" if finding.found_only_in else ""
            search = f"a search finds {code_span(finding.search_term)} {where or 'nowhere'}"
            return join_with_dots(cited, search)
        return cited


def _link(name: str, address: str | None) -> str:
    if address is None or redact(name) != name:
        return code_span(name)
    return f"[{code_span(name)}]({address})"
