"""Recognizes credential files, and redacts strings that look like secrets."""

import re
from fnmatch import translate

WITHHELD = "[secret withheld]"

_CREDENTIAL_NAMES = """
    .env .env.* *.env .envrc .netrc _netrc .npmrc .pypirc .pgpass .my.cnf .htpasswd .s3cfg .boto
    .git-credentials .dockercfg .vault-token .terraformrc id_rsa id_dsa id_ecdsa id_ed25519 *_rsa
    id_ecdsa_sk id_ed25519_sk *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.keytab
    *.tfstate *.tfstate.backup *.tfvars kubeconfig *.kubeconfig secring.* .secrets
    credentials.json credentials.y*ml credentials.toml credentials.xml credentials.csv
    secrets.json secrets.y*ml secrets.toml secrets.properties client_secret*.json
    service[-_]account*.json
"""
_CREDENTIAL_PATHS = (
    "/.aws/credentials",
    "/.cargo/credentials",
    "/.docker/config.json",
    "/.gem/credentials",
    "/.kube/config",
)
_CREDENTIAL_FILE = re.compile("|".join(map(translate, _CREDENTIAL_NAMES.split())))
_HARMLESS_FILE = re.compile(r"[._-](?:example|sample|template|dist|defaults?)(?:\.|$)|\.d\.ts$")

_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        ghs_\d{1,20}_[\w.-]{20,}[\w-] | gh[pousr]_[A-Za-z0-9]{20,} | github_pat_\w{22,}
      | glpat-[\w-]{20,} | sk-(?:ant|proj|svcacct|admin)-[\w-]{16,} | sk-[A-Za-z0-9]{32,}
      | [sr]k_(?:live|test)_[A-Za-z0-9]{16,} | whsec_[A-Za-z0-9]{24,}
      | (?:AKIA|ASIA)[A-Z0-9]{16}\b | AIza[\w-]{35} | ya29\.[\w-]{30,} | GOCSPX-[\w-]{24,}
      | xox[abeoprs]-[A-Za-z0-9-]{10,} | xapp-\d-[A-Za-z0-9-]{10,}
      | (?<=hooks\.slack\.com/services/)[\w/]{20,} | (?<=discord\.com/api/webhooks/)[\w/-]{30,}
      | npm_[A-Za-z0-9]{36} | pypi-AgE[\w-]{30,} | hf_[A-Za-z0-9]{34,} | do[opr]_v1_[a-f0-9]{64}
      | SG\.[\w-]{22}\.[\w-]{43} | shp(?:at|ss|ca)_[a-f0-9]{32} | hvs\.[\w-]{24,}
      | AGE-SECRET-KEY-1[A-Z0-9]{58} | LS0tLS1CRUdJTi[A-Za-z0-9+/=]{100,}
      | (?<![_-])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{8,}
    )""",
    re.VERBOSE | re.ASCII,
)
_KEY_START = re.compile(r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
# What may separate a key's lines: quotes and `+` in code, or the margin of a quotation or diff.
_KEY_SEPARATOR = r"(?:\\[nr]|[\s\"'`,>#*\\]|\+(?=\s)|(?<=\n)-(?!--)|//\s){0,200}+"
_KEY_LINE = re.compile(
    rf"{_KEY_SEPARATOR}(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{{0,100}}"
    rf"|(?P<body>[A-Za-z0-9+/=]{{16,}}+|[A-Za-z0-9+/=]++(?={_KEY_SEPARATOR}(?:-{{5,6}}END|=))))"
)
_URL_PASSWORD = re.compile(r"://[^\s:/@]{0,100}:(?P<value>[^\s/@'\"`]{1,600})@")
_AUTHORIZATION = re.compile(r"\b(?:Bearer|Basic|: token) +(?P<value>[\w.~+/=-]{16,})", re.ASCII)
_ASSIGNMENT = re.compile(
    r"""(?P<name>password|passwd|passphrase|secret|token|credentials?|(?<![a-z])sig
        |(?:api|access|secret|private|account|signing|encryption|auth|master)[_-]?key(?:_base)?)
    ["']?\]?(?::[ ]?&?str(?:ing)?)?[ \t]{0,20}(?::=|=>|=|:)[ \t]{0,20}
    (?:b?(?P<quote>["'])(?P<value>[^\s"']{8,600}+)(?P=quote)
      |(?P<bare>[\w+/=!@#%^*~-]{8,600}+)(?![(\[<]|\.\w))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PLACEHOLDER = re.compile(
    r"^[$%<{\[*]|[{}]|://|x{4}|\.{3}|example|changeme|placeholder|your[_-]"
    r"|^(?:pass(?:word|wd)?|pwd|secret|token)$",
    re.IGNORECASE,
)
_SEGMENT = re.compile(r"[A-Za-z0-9]++")
_DIGITS = re.compile(r"\d++")
_CASED_RUN = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")
_PRONOUNCEABLE = re.compile(r"(?=.{3})[^aeiouy]{0,4}+(?:[aeiouy]++[^aeiouy]{0,4}+)++", re.I)
_NAMES_A_PASSWORD = re.compile(r"(?i:pass|pwd|secret)")


def is_credential_file(path: str) -> bool:
    """Whether the name is that of a credential file. A template such as `.env.example` is not."""
    path = f"/{path.lower()}"
    name = path.rpartition("/")[2]
    if _HARMLESS_FILE.search(name):
        return False
    return bool(_CREDENTIAL_FILE.match(name)) or path.endswith(_CREDENTIAL_PATHS)


def redact(text: str) -> str:
    """Replaces each secret with `WITHHELD`. Line numbers stay as they were."""
    text = _TOKEN.sub(WITHHELD, without_private_keys(text))
    text = _URL_PASSWORD.sub(_redact_url_password, text)
    text = _AUTHORIZATION.sub(_redact_authorization, text)
    return _ASSIGNMENT.sub(_redact_assignment, text)


def without_private_keys(text: str) -> str:
    """Redacts the only secrets that span lines, so that `redact` can then work line by line."""
    kept, done, position = [], 0, 0
    for start in _KEY_START.finditer(text):
        position = max(start.end(), position)
        while line := _KEY_LINE.match(text, position):
            position = line.end()
            if line["body"]:
                kept += [text[done : line.start("body")], WITHHELD]
                done = position
    return "".join(kept) + text[done:]


def _redact_url_password(match: re.Match[str]) -> str:
    return match[0] if _PLACEHOLDER.search(match["value"]) else _withhold(match, "value")


def _redact_authorization(match: re.Match[str]) -> str:
    return _withhold(match, "value") if _looks_random(match["value"]) else match[0]


def _redact_assignment(match: re.Match[str]) -> str:
    group = "value" if match["value"] else "bare"
    value = match[group]
    # A password need not look random. Letters with a digit count, unless it could be a variable.
    is_literal = bool(match["quote"]) or (match["name"].isupper() and not _is_variable(match))
    is_password = (
        is_literal and match["name"].lower().startswith("pass") and _has_letters_and_digits(value)
    )
    return _withhold(match, group) if is_password or _looks_random(value) else match[0]


def _is_variable(assignment: re.Match[str]) -> bool:
    """As in `PASSWORD = db2_password`. An environment file has no spaces, commas or brackets."""
    before = assignment.string[assignment.end("name") : assignment.start("bare")]
    is_code = " =" in before or assignment.string.startswith((",", ")"), assignment.end())
    return is_code and bool(_NAMES_A_PASSWORD.search(assignment["bare"]))


def _has_letters_and_digits(value: str) -> bool:
    has_both = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    return has_both and not _PLACEHOLDER.search(value)


def _looks_random(value: str) -> bool:
    """Whether the value was generated, and is no name such as `s3_access_key` or `oauth2Token`."""
    if len(value) < 12 or not _has_letters_and_digits(value):
        return False
    segments = _SEGMENT.findall(value)
    if any(len(segment) >= 8 and not _is_wording(segment) for segment in segments):
        return True
    # Separators may cut a secret into parts that are too short to judge one by one.
    mixed = [each for each in segments if not (each.isalpha() or each.isdigit() or len(each) < 4)]
    has_both_cases = not (value.islower() or value.isupper())
    return (has_both_cases or len(mixed) >= 2) and _share_in_words(value) < 0.5


def _is_wording(segment: str) -> bool:
    """Whether a run of letters and digits is a date, or words with a number or two."""
    if segment.isdigit():
        return len(segment) < 12
    if segment.isalpha() and len(segment) < 16 and (segment.islower() or segment.isupper()):
        return True
    numbers, runs = _DIGITS.findall(segment), _CASED_RUN.findall(segment)
    has_few_initials = sum(len(run) < 3 for run in runs) <= max(1, len(runs) // 3)
    has_few_digits = len(numbers) <= 2 and sum(map(len, numbers)) <= max(5, len(segment) // 3)
    return has_few_digits and _share_in_words(segment) >= (0.65 if has_few_initials else 0.8)


def _share_in_words(text: str) -> float:
    """The share of the text's letters that are in something like a word."""
    runs = _CASED_RUN.findall(text)
    in_words = sum(len(run) for run in runs if _PRONOUNCEABLE.fullmatch(run))
    return in_words / max(1, sum(map(len, runs)))


def _withhold(match: re.Match[str], group: str) -> str:
    start, end = match.span(group)
    return match.string[match.start() : start] + WITHHELD + match.string[end : match.end()]
