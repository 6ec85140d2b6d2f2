"""Readiness with what it rests on, and the doubts that remain."""

from app.planning.plan import Question
from app.planning.rendering.layout import (
    WARNING,
    blocks,
    bullets,
    counted,
    dotted,
    folded,
    titled,
    titled_list,
)
from app.planning.revision import Revision
from app.text.defuse import code_span, defuse_line


def render_grounds(revision: Revision) -> str:
    """Never the names of the files read: a revision re-reads what a private draft had cited."""
    failed = bullets(defuse_line(problem.message) for problem in revision.problems)
    unseen = revision.coverage.not_inspected
    return blocks(
        titled(f"{WARNING} Failed checks", failed),
        *map(defuse_line, revision.notes),
        _coverage(revision),
        folded(f"Not inspected ({len(unseen)})", bullets(map(defuse_line, unseen))),
        f"<sub>{dotted(f'Policy {code_span(revision.policy)}', *_cost(revision))}</sub>",
    )


def render_caveats(revision: Revision) -> str:
    plan, design = revision.plan.caveats, revision.design.caveats
    questions = (f"{n}. {_question(question)}" for n, question in enumerate(revision.questions, 1))
    rendered = blocks(
        titled_list("Blockers", dict.fromkeys(plan.blockers + design.blockers)),
        titled("Open questions", "\n".join(questions)),
        titled_list("Assumptions", dict.fromkeys(plan.assumptions + design.assumptions)),
        titled_list("Risks", dict.fromkeys(plan.risks + design.risks)),
    )
    return rendered or "None were noted."


def _question(question: Question) -> str:
    assumed = defuse_line(question.assumed_answer)
    parts = (
        "**Needs an answer.**" if question.blocking else "",
        defuse_line(question.text),
        f"_Assumed for now:_ {assumed}" if assumed else "",
    )
    return " ".join(filter(None, parts))


def _coverage(revision: Revision) -> str:
    coverage = revision.coverage
    verified = "It cites no lines of code."
    if coverage.citations:
        verified = (
            f"{coverage.citations_verified} of {counted(coverage.citations, 'citation')} "
            "verified against the code."
        )
    read = f"{len(coverage.files_read):,} of {counted(coverage.files_in_repository, 'file')}"
    references = ", ".join(map(code_span, coverage.references_read))
    also = f" Also read: {references}." if references else ""
    return f"{verified} {read} read, in whole or in part.{also} Nothing was run."


def _cost(revision: Revision) -> list[str]:
    if revision.model is None:
        return ["no model, no cost"]
    usage = revision.cost.usage
    given = usage.input_tokens + usage.cache_write_tokens + usage.cache_read_tokens
    dollars = revision.cost.dollars
    return [
        code_span(revision.model),
        counted(revision.cost.calls, "call"),
        f"{given:,} tokens in ({usage.cache_read_tokens:,} cached), {usage.output_tokens:,} out",
        "under $0.01" if 0 < dollars < 0.005 else f"${dollars:.2f}",
    ]
