"""The Design Specification: its central decision in view, and each section folded."""

from app.planning.plan import Design, DesignSection
from app.planning.rendering.layout import blocks, folded, title_of, titled
from app.planning.rendering.links import Links
from app.text.defuse import defuse, defuse_summary, fenced


def render_design(design: Design, links: Links) -> str:
    return blocks(
        defuse(design.summary),
        titled(
            "Proposed change of scope: the design needs files that the action plan does not list",
            links.changes(design.scope_changes),
        ),
        fenced(design.diagram, "mermaid") if design.diagram.strip() else "",
        *(_section(section, links) for section in design.sections),
        folded("What the design relies on", links.findings(design.findings)),
    )


def _section(section: DesignSection, links: Links) -> str:
    served = f" ({', '.join(section.steps)})" if section.steps else ""
    return folded(
        defuse_summary(title_of(section.name) + served) + links.mark(section.name),
        blocks(
            defuse(section.body),
            f"Changes {links.files(section.files)}." if section.files else "",
            f"See {links.citations(section.citations)}." if section.citations else "",
        ),
    )
