"""Where a name is defined."""

import re

from app.investigation.findings import Kind, Symbol
from app.investigation.index.layout import is_code
from app.investigation.index.reader import Index
from app.investigation.index.words import terms

# Files other than source are parsed on demand, so only the best matches among them are.
MAX_FILES_PARSED = 200


def definitions(index: Index, name: str) -> tuple[Symbol, ...]:
    """A qualifier narrows the answer where it names a parent, a file or a folder."""
    *qualifiers, wanted = re.split(r"\.|::|#|->|\\", name.strip().removesuffix("()"))
    if not wanted.isprintable():
        return ()
    found = [
        definition.at(path)
        for path in _likely_files(index, wanted)
        for definition in index.outline(path)
        if definition.name == wanted
    ]
    if not qualifiers:
        return tuple(found)
    members = tuple(symbol for symbol in found if symbol.parent == qualifiers[-1])
    return members or tuple(s for s in found if qualifiers[-1] in re.split(r"[/.]", s.path))


def _likely_files(index: Index, name: str) -> list[str]:
    files = index.files
    sources = files.hits(files.all_of("defines", [name]), len(index.kinds))
    other_kinds = files.of_kind(*(kind for kind in Kind if kind is not Kind.SOURCE))
    others = files.hits(files.all_of("content", terms(name)), MAX_FILES_PARSED, other_kinds)
    return sorted(path for path, _ in sources) + sorted(
        path for path, _ in others if is_code(path) and name in index.text(path)
    )
