"""The repository's issue templates: what a report should hold, and words that are nobody's own."""

import re

from app.investigation.workspace import Workspace
from app.text.secrets import redact

MOST_FORMS = 12
_FORM = re.compile(
    r"\.github/ISSUE_TEMPLATE/(?!config\.)[^/]+\.(md|ya?ml)|(\.github/|docs/)?ISSUE_TEMPLATE\.md",
    re.IGNORECASE,
)


async def read_forms(workspace: Workspace) -> dict[str, str]:
    paths = list(filter(_FORM.fullmatch, workspace.paths))[:MOST_FORMS]
    return {path: redact(await workspace.read(path)) for path in paths}
