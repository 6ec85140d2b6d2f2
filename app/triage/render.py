"""A triage as a comment that pings nobody and leaves no backlink on the issues that it names."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from app.domain.github import Repository
from app.domain.triage import BASIS_LABELS, Link, RelatedIssue, Triage
from app.markdown import (
    blocks,
    bullets,
    code_span,
    defuse_line,
    join_with_dots,
    table,
    titled_list,
    with_title,
)
from app.redaction import redact
from app.rendering.links import issue_link

MAX_OWNERS_SHOWN = 15
UNJUDGED = (
    "No model read this issue. The candidates come from a search, and nothing has judged whether "
    "any of them is a duplicate."
)


def render_triage(triage: Triage, repository: Repository) -> str:
    return blocks(
        join_with_dots("**Triage**", triage.kind or "unjudged", _commit(triage, repository)),
        defuse_line(triage.summary) if triage.model else UNJUDGED,
        titled_list("Missing information", triage.missing),
        with_title("Likely duplicates", _related_issues(triage.duplicates, repository)),
        with_title("Related issues", _related_issues(triage.related, repository)),
        with_title("Candidates, unjudged", _related_issues(triage.candidates, repository)),
        _none_found(triage),
        with_title("Suggested labels", _code_spans(triage.labels)),
        _ownership(triage, repository),
        with_title("Limits of this triage", bullets(map(defuse_line, triage.notes))),
        _footer(triage),
    )


def _commit(triage: Triage, repository: Repository) -> str:
    if not triage.commit:
        return ""
    name = code_span(triage.commit[:7])
    return f"commit [{name}]({repository.url}/tree/{triage.commit})" if repository.url else name


def _related_issues(issues: Iterable[RelatedIssue], repository: Repository) -> str:
    return bullets(_related_issue(each, repository) for each in issues)


def _related_issue(related: RelatedIssue, repository: Repository) -> str:
    head = (
        f"{issue_link(related.number, repository)} ({related.state}) {defuse_line(related.title)}"
    )
    names = [link.here for link in related.evidence if link.basis == "name"]
    details = [
        defuse_line(related.reason),
        *(line for link in related.evidence if link.basis != "name" for line in _link(link)),
        f"{BASIS_LABELS['name']} {_code_spans(names)}" if names else "",
        "" if related.evidence else "Similar words only",
    ]
    return "\n  - ".join([head, *filter(None, details)])


def _link(link: Link) -> list[str]:
    if link.basis == "quotation":
        return [f"Here: “{defuse_line(link.here)}”", f"There: “{defuse_line(link.there)}”"]
    return [
        f"{BASIS_LABELS[link.basis]}: {code_span(link.here)}"
        if link.here
        else BASIS_LABELS[link.basis]
    ]


def _none_found(triage: Triage) -> str:
    if triage.duplicates or triage.candidates or not triage.searched_fully:
        return ""
    return "No likely duplicate was found." if triage.model else "The search found no candidate."


def _ownership(triage: Triage, repository: Repository) -> str:
    def files(paths: Iterable[str]) -> str:
        return ", ".join(_file(path, triage, repository) for path in paths)

    if not triage.files:
        return "The investigation found no file that this issue concerns."
    if not triage.owners:
        return with_title("Likely files, with no known owner", files(triage.files))
    owned = {path for owner in triage.owners for path in owner.files}
    shown = triage.owners[:MAX_OWNERS_SHOWN]
    rows = [(code_span(owner.name), files(owner.files)) for owner in shown]
    if others := len(triage.owners) - len(shown):
        rows.append((f"{others:,} more", ""))
    if unowned := [path for path in triage.files if path not in owned]:
        rows.append(("Nobody", files(unowned)))
    heading = f"**Suggested owners**, from {files([triage.owners_file or 'CODEOWNERS'])}"
    return blocks(heading, table(("Owner", "Likely files"), rows), _assignee(triage))


def _assignee(triage: Triage) -> str:
    if triage.assignee:
        return f"Suggested assignee: {code_span('@' + triage.assignee)}"
    return "No assignee is suggested: a team or an e-mail address cannot be assigned."


def _file(path: str, triage: Triage, repository: Repository) -> str:
    if not (repository.url and triage.commit) or redact(path) != path:
        return code_span(path)
    address = f"{repository.url}/blob/{triage.commit}/{quote(path, errors='replace')}"
    return f"[{code_span(path)}]({address})"


def _footer(triage: Triage) -> str:
    searches = f"Searched issues for {_code_spans(triage.searches)}" if triage.searches else ""
    model = f"{code_span(triage.model)}, ${triage.cost.dollars:.2f}" if triage.model else ""
    return f"<sub>{line}</sub>" if (line := join_with_dots(searches, model)) else ""


def _code_spans(texts: Sequence[str]) -> str:
    return ", ".join(map(code_span, texts))
