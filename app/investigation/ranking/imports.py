"""The files that a file imports."""

import re

from app.investigation.ranking.locator import Locator, Shares

_IMPORT = re.compile(
    r"""^[ \t]*from[ ](?P<package>[\w.]+)[ ]import[ ]\(?(?P<members>[\w, ]*)  # Python
    |^[ \t]*(?:pub[ ])?use[ ](?P<crate>[\w:]+)::\{(?P<items>[\w,\s]*)         # Rust's groups
    |(?:\bfrom|\brequire(?:_relative)?|\bimport|\#include)[ (]+["'](?P<quoted>[^"'\n]+)["']
    |^[ \t]*(?:import|(?:pub[ ])?use|using)(?:[ ]static)?[ ](?P<dotted>[\w.:\\]+)""",
    re.VERBOSE | re.MULTILINE,
)


def imported_by(path: str, text: str, locator: Locator) -> Shares:
    found: Shares = {}
    for match in _IMPORT.finditer(text):
        for name in _names(match):
            found |= locator.imported(name, path)
    return found


def _names(match: re.Match[str]) -> list[str]:
    if not (parent := match["package"] or match["crate"]):
        return [match["quoted"] or match["dotted"]]
    members = re.findall(r"\w+", match["members"] or match["items"] or "")
    return [parent, *(f"{parent.removesuffix('.')}.{member}" for member in members)]
