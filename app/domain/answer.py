"""The answer to a person's question. It is no revision, and changes nothing about a plan."""

from app.domain.github import Repository
from app.domain.model_calls import Cost
from app.domain.names import CheckedName
from app.domain.plan import Citation, Content, Finding
from app.domain.revision import Problem
from app.values import Value


class AnswerContent(Content):
    """What the model writes."""

    text: str
    findings: tuple[Finding, ...] = ()
    new_names: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()

    @property
    def citations(self) -> tuple[Citation, ...]:
        return tuple(citation for finding in self.findings for citation in finding.citations)


class Answer(Value):
    number: int
    """From 1, on each issue."""
    question: str
    """Its visible text, with secrets withheld."""
    question_url: str
    asked_by: str
    repository: Repository
    commit: str
    is_exact: bool = True
    revision: int | None = None
    """The revision that the model was shown."""
    revisions_seen: tuple[int, ...] = ()
    """That one, and each that an earlier answer in its prompt had seen. It may repeat any."""
    model: str | None
    """None where the findings are only the results of a search."""
    cost: Cost = Cost()
    content: AnswerContent
    problems: tuple[Problem, ...] = ()
    misquoted: tuple[str, ...] = ()
    """The statements whose quote is not in the lines that they cite."""
    names: tuple[CheckedName, ...] = ()
    blobs: dict[str, str]
    """The blob id, at the commit, of every existing file that a finding names."""
    notes: tuple[str, ...] = ()
    not_inspected: tuple[str, ...] = ()

    @property
    def citations(self) -> tuple[Citation, ...]:
        return self.content.citations
