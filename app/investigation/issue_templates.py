"""The repository's issue templates and forms."""

import re

from app.codesearch.workspace import Workspace
from app.investigation.sanitizer import map_in_thread
from app.redaction import redact

MAX_TEMPLATES = 30
MAX_TEMPLATE_CHARACTERS = 50_000

_TEMPLATE_PATH = re.compile(
    r"\.github/ISSUE_TEMPLATE/(?!config\.)[^/]+\.(md|ya?ml)|(\.github/|docs/)?ISSUE_TEMPLATE\.md",
    re.IGNORECASE,
)


async def read_templates(workspace: Workspace, most: int = MAX_TEMPLATES) -> dict[str, str]:
    """Each one's text by its path, up to the last whole line within the limit."""
    paths = list(filter(_TEMPLATE_PATH.fullmatch, workspace.paths))[:most]
    texts = await map_in_thread(_start_of, [await workspace.read(path) for path in paths])
    return dict(zip(paths, texts, strict=True))


def _start_of(text: str) -> str:
    if len(text) > MAX_TEMPLATE_CHARACTERS:
        text = text[:MAX_TEMPLATE_CHARACTERS].rpartition("\n")[0]
    return redact(text)
