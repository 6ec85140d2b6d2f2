"""What a model or a search produced, and how it becomes an answer."""

from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.domain.answer import Answer
from app.domain.model_calls import Cost
from app.domain.revision import distinct_names, misquoted_in
from app.planning.questions.checks import CheckedAnswer
from app.planning.questions.request import QuestionRequest


@dataclass(frozen=True)
class AnswerDraft:
    checked: CheckedAnswer
    model: str | None = None
    cost: Cost = Cost()  # noqa: RUF009 - it is immutable
    notes: tuple[str, ...] = ()
    not_inspected: tuple[str, ...] = ()


def to_answer(
    draft: AnswerDraft, question: str, request: QuestionRequest, workspace: Workspace
) -> Answer:
    content, results = draft.checked.content, draft.checked.part.results
    paths = {citation.path for citation in content.citations}
    paths.update(path for finding in content.findings for path in finding.found_only_in)
    return Answer(
        number=request.number,
        question=question,
        question_url=request.question_url,
        asked_by=request.requested_by,
        repository=request.repository,
        commit=workspace.commit or "",
        is_exact=workspace.is_exact,
        revision=request.revision.number if request.revision else None,
        revisions_seen=request.revisions_seen,
        model=draft.model,
        cost=draft.cost,
        content=content,
        problems=tuple(draft.checked.part.failures),
        misquoted=misquoted_in(results),
        names=distinct_names(name for result in results for name in result.names),
        blobs={path: blob for path in sorted(paths) if (blob := workspace.blob_id(path))},
        notes=(*request.notes, *draft.notes),
        not_inspected=draft.not_inspected,
    )
