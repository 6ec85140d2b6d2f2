"""Fences that GitHub draws rather than prints, and which could therefore fetch or link."""

import re

_DRAWN = {"geojson": "json", "topojson": "json", "stl": "text", "math": "latex"}
_MERMAID_LINK = re.compile(
    r"(?im)^[ \t]*+(?:click|links?|callback)[ \t]++\w[^\n]*\n?|^[ \t]*+%%[^\n]*\n?"
)
_MERMAID_HAZARD = re.compile(
    r"""<(?!br\s?/?>|<)(?<!<<)/?[a-z!] | <<(?!\w+>>)[a-z] | //\w | url\s*\( | @import | !\[ | %%\{
      | \b(?:img|image|icon|href|src)\b["']?\s*[:=] | ;\s*(?:click|links?|callback)\s | \$\$
      | ^\s*--- | \\[0-9a-fux] | [\#&](?:lt|60|x3c); | ^[ \t]*(?:properties|details)\s""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def harmless_drawing(code: str, language: str) -> tuple[str, str]:
    """The code and language to show. A diagram that cannot be made safe is shown as its source."""
    if language.lower() != "mermaid":
        return code, _DRAWN.get(language.lower(), language)
    unlinked = _MERMAID_LINK.sub("", code)
    squeezed = "\n".join(" ".join(line.split()) for line in unlinked.split("\n") if line.strip())
    return (code, "text") if _MERMAID_HAZARD.search(squeezed) else (unlinked, "mermaid")
