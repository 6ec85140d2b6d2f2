"""The sections of a posted plan that follow the Action Plan: design, readiness and caveats."""

from app.domain.answer import Answer
from app.domain.plan import DesignSection, Question, section_title
from app.domain.revision import Revision
from app.markdown import (
    WARNING,
    blocks,
    bullets,
    code_block,
    code_span,
    count_of,
    defuse,
    defuse_line,
    defuse_summary,
    join_with_dots,
    titled_list,
    with_title,
)
from app.rendering.checked import check_counts, checks_in_brief, name_lists, omission_lines
from app.rendering.folds import fold
from app.rendering.links import Links


def render_design(revision: Revision, links: Links) -> str:
    design = revision.design
    findings = (each for each in design.findings if each not in revision.plan.findings)
    return blocks(
        defuse(design.summary),
        with_title("Proposed change of scope", bullets(map(links.change, design.scope_changes))),
        fold("Diagram", code_block(design.diagram, "mermaid") if design.diagram.strip() else ""),
        *(_section(section, links) for section in design.sections),
        fold("Evidence", links.findings(findings)),
    )


def _section(section: DesignSection, links: Links) -> str:
    facts = (
        f"For {defuse_line(', '.join(section.steps))}." if section.steps else "",
        f"Changes {links.files(section.files)}." if section.files else "",
        f"See {links.citations(section.citations)}." if section.citations else "",
    )
    body = blocks(defuse(section.body), " ".join(filter(None, facts)))
    # The summary takes its mark from the body if the body has one.
    mark = "" if WARNING in body else links.mark(section.name)
    return fold(defuse_summary(section_title(section.name)) + mark, body)


def render_checks_and_coverage(revision: Revision) -> str:
    failed = dict.fromkeys(defuse_line(problem.message) for problem in revision.problems)
    risks = revision.plan.caveats.risks + revision.design.caveats.risks
    unseen = revision.coverage.not_inspected
    return blocks(
        checks_in_brief(revision),
        with_title(f"{WARNING} Failed checks", bullets(failed)),
        titled_list("Not in the plan, and may need to change", omission_lines(revision, risks)),
        *map(defuse_line, revision.notes),
        fold(f"Not inspected ({len(unseen)})", bullets(map(defuse_line, unseen))),
        fold("Coverage and cost", _coverage_and_cost(revision)),
    )


def render_caveats(revision: Revision) -> str:
    plan, design = revision.plan.caveats, revision.design.caveats
    questions = (f"{n}. {_question(question)}" for n, question in enumerate(revision.questions, 1))
    rendered = blocks(
        titled_list("Blockers", dict.fromkeys(plan.blockers + design.blockers)),
        with_title("Questions", "\n".join(questions)),
        titled_list("Assumptions", dict.fromkeys(plan.assumptions + design.assumptions)),
        titled_list("Risks", dict.fromkeys(plan.risks + design.risks)),
    )
    return rendered or "None."


def _question(question: Question) -> str:
    assumed = defuse_line(question.assumed_answer)
    parts = (
        "**Needs an answer.**" if question.blocking else "",
        defuse_line(question.text),
        f"_Assumed:_ {assumed}" if assumed else "",
    )
    return " ".join(filter(None, parts))


def _coverage_and_cost(revision: Revision) -> str:
    """Counts the files read without naming them: some may come from a private draft."""
    coverage = revision.coverage
    read = f"{len(coverage.files_read):,} of {count_of(coverage.files_in_repository, 'file')}"
    references = ", ".join(map(code_span, coverage.references_read))
    also = f" Also read: {references}." if references else ""
    return bullets(
        [
            check_counts(revision),
            *(f"{title}: {names}" for title, names in name_lists(revision).items()),
            f"{read} read, in whole or in part.{also}",
            join_with_dots(f"Policy {code_span(revision.policy)}", *run_cost(revision)),
        ]
    )


def run_cost(revision: Revision | Answer) -> list[str]:
    if revision.model is None:
        return ["no model, no cost"]
    usage = revision.cost.usage
    given = usage.input_tokens + usage.cache_write_tokens + usage.cache_read_tokens
    dollars = revision.cost.dollars
    return [
        code_span(revision.model),
        count_of(revision.cost.calls, "call"),
        f"{given:,} tokens in ({usage.cache_read_tokens:,} cached), {usage.output_tokens:,} out",
        "under $0.01" if 0 < dollars < 0.005 else f"${dollars:.2f}",
    ]
