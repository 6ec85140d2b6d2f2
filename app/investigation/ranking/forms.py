"""What issue forms and environment dumps put in every report, whatever it is about."""

import re

_LINES = (
    r"#{2,6} .{0,60}",
    r"(\*\*|__)[^*_\n]{1,80}(\*\*|__):?",
    r"_No response_",
    r"[-*] \[[ xX]\] (I|Read|Follow|Check|Search|Make sure|Provide|The provided).*",
    r"[-*]? *+[\w@/.`() -]{1,40}[:=] {0,20}[v^~=]?\d+\.\d[^\n]{0,80}",
    r"[-*]? *+(OS|CPU|Memory|Shell|System|Binaries|Browsers|npmPackages|Operating [Ss]ystem):.*",
    r"(rustc|cargo|go version|(openjdk|java) version) \W?(go)?\d.*",
    r"note: run with `RUST_BACKTRACE=.*",
)
_FORM = re.compile(rf"^ *+({'|'.join(_LINES)}) *+$", re.MULTILINE)
# One variable may be the point of the report. A column of them is `go env` or `env`.
_VARIABLES = re.compile(r"(^ *+(set )?[A-Z][A-Z\d_]*+=.*(\n|\Z)){8,}", re.MULTILINE)


def without_forms(text: str) -> str:
    return _FORM.sub("", _VARIABLES.sub("", text))
