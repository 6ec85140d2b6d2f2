"""The base of every settings class: values from the environment, then from `.env`.

    class MailSettings(EnvironmentSettings):
        url: Address = Field("https://mail.example", validation_alias="MAIL_URL")
        token: SecretStr | None = Field(None, validation_alias="MAIL_TOKEN")
        sent_to = {"url": ("token",)}

`load` reads the environment and the file. The constructor reads neither, and takes field names.

pydantic validates the values and python-dotenv parses the file. pydantic-settings and
`dotenv_values` are not used: the first expands `${NAME}`, which lets someone else's `.env` copy our
secrets, and merges the sources that `sent_to` must tell apart; both skip a broken line of ours.
"""

import io
import logging
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import urlsplit

from dotenv.parser import Binding, parse_stream
from pydantic import AfterValidator, BaseModel, ConfigDict, PrivateAttr, SecretStr, ValidationError
from pydantic_core import ErrorDetails

from app.decoding import decode
from app.errors import Failure

logger = logging.getLogger(__name__)

LARGEST_FILE_MEGABYTES = 1
# A PEM key pasted from its file: several lines, with no quotes around them.
_BARE_PEM = re.compile(r"=[ \t]*(-----BEGIN [A-Z ]+-----\n[\w+/=\s]+?-----END [A-Z ]+-----)")
# The name that a line is about, in whichever shell's or file's syntax it was written.
# No name counts after a comment's sign: `#`, `;`, `//` or `::`.
_LEADING_NAME = re.compile(
    r"[^\w#;/:]*+(?:export\s+|set\s+\"?|env:)?(\w++)(?![.-]\w)", re.IGNORECASE
)
_CURLY_QUOTES = tuple("“”„‘’«")


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """Return the file's values, without expanding `${NAME}`.

    The file may belong to another program, so a broken line is an error only if it sets one of
    `names`.
    """
    # Joining two files leaves the second one's byte order mark in the middle.
    text = _BARE_PEM.sub(r'="\1"', _read_text(path).replace("\n\ufeff", "\n"))
    bindings = list(parse_stream(io.StringIO(text)))
    values = {each.key: each.value for each in bindings if each.key and each.value is not None}
    given = {name.upper() for name, value in values.items() if value}
    for binding in bindings:
        _reject_misread_lines(binding, names, given, path)
    return values


def read_at_most(path: Path, megabytes: int, called: str) -> bytes:
    with path.open("rb") as file:
        content = file.read(megabytes * 1024**2 + 1)
    if len(content) > megabytes * 1024**2:
        raise Failure("file-too-large", f"{called} is over {megabytes} MB. Is it the right file?")
    return content


def _read_text(path: Path) -> str:
    try:
        # A virtual environment is often a folder named `.env`.
        return (
            decode(read_at_most(path, LARGEST_FILE_MEGABYTES, str(path))) if path.is_file() else ""
        )
    except OSError as error:
        raise Failure("bad-setting", f"{path} cannot be read: {error.strerror}.") from None


def _reject_misread_lines(
    binding: Binding, names: Collection[str], given: Collection[str], path: Path
) -> None:
    """Fail if a line tries to set one of `names` and does not, as after an unclosed quote.

    A line with no `=` is taken for a remark, if its name is `given` by another line.
    """
    is_curly = (binding.value or "").startswith(_CURLY_QUOTES)
    was_set = None if is_curly else (binding.key or "").upper()
    for number, line in enumerate(binding.original.string.split("\n"), binding.original.line):
        leading = _LEADING_NAME.match(line)
        if not leading or (name := leading[1].upper()) not in names or name == was_set:
            continue
        if "=" in line or name not in given:
            raise Failure(
                "bad-setting",
                f"{name} on line {number} of {path} cannot be read. Write it as {name}=value. "
                "Use only straight quotes, and close any on this line or an earlier one.",
            )


def _check_address(text: str) -> str:
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or any(character.isspace() for character in text):
        raise ValueError("it must be an address that starts with https:// or http://")
    return text.rstrip("/")


def _check_header_safe(secret: SecretStr) -> SecretStr:
    # Checked here, because the HTTP library's error message would quote the secret.
    if not re.fullmatch(r"[!-~]+", secret.get_secret_value()):
        raise ValueError("it holds a space or a character outside ASCII; copy it again")
    return secret


Address = Annotated[str, AfterValidator(_check_address)]
"""An HTTP or HTTPS URL, without a trailing slash."""

Credential = Annotated[SecretStr, AfterValidator(_check_header_safe)]
"""A secret that is sent in an HTTP header."""


class EnvironmentSettings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        validate_default=True,
        frozen=True,
        validate_by_name=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
    )

    env_prefix: ClassVar[str] = ""
    """A field's variable is this prefix and the field's name, unless it has an alias."""

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each address field, the credential fields that are sent there.

    The command line runs inside other people's checkouts, so an address that comes from `.env`
    gets only credentials from that same file.
    """

    _file_addresses: frozenset[str] = PrivateAttr(frozenset())

    @classmethod
    def load(cls, environ: Mapping[str, str] | None = None, folder: Path | None = None) -> Self:
        """Raises a `Failure` that names each missing or bad setting, and shows no value."""
        names = [cls.name_of(field) for field in cls.model_fields]
        in_file = cls._select_fields(read_env_file((folder or Path()) / ".env", names))
        in_environment = cls._select_fields(os.environ if environ is None else environ)
        addresses = frozenset(cls.sent_to.keys() & (in_file.keys() - in_environment.keys()))
        withheld = {
            credential: address
            for address in sorted(addresses)
            for credential in cls.sent_to[address]
            if credential in in_environment
        }
        for credential, address in sorted(withheld.items()):
            if in_file.get(credential) != in_environment[credential]:
                logger.warning(cls._explain_withheld(credential, address))
        allowed = {field: value for field, value in in_environment.items() if field not in withheld}
        settings = cls._validate(in_file | allowed, withheld)
        settings._file_addresses = addresses
        return settings

    @classmethod
    def load_without_file(cls) -> Self:
        return cls._validate(cls._select_fields(os.environ), {})

    @classmethod
    def name_of(cls, field: str) -> str:
        """The name of the environment variable for a field."""
        alias = cls.model_fields[field].validation_alias
        return (alias if isinstance(alias, str) else cls.env_prefix + field).upper()

    def came_from_file(self, address: str) -> bool:
        """Whether this address field came from `.env`.

        If it did, a client for that address must not pick up credentials from the environment.
        """
        return address in self._file_addresses

    @classmethod
    def _select_fields(cls, variables: Mapping[str, str]) -> dict[str, str]:
        # Only the variable's name counts: a field called `token` must not read $TOKEN.
        given = {name.upper(): value.strip() for name, value in variables.items() if value.strip()}
        names = {field: cls.name_of(field) for field in cls.model_fields}
        return {field: given[name] for field, name in names.items() if name in given}

    @classmethod
    def _validate(cls, values: Mapping[str, Any], withheld: Mapping[str, str]) -> Self:
        try:
            return cls(**values)
        except ValidationError as invalid:
            causes = (cls._explain(error, withheld) for error in invalid.errors())
            raise Failure("bad-setting", " ".join(dict.fromkeys(causes))) from None

    @classmethod
    def _explain(cls, error: ErrorDetails, withheld: Mapping[str, str]) -> str:
        cause = error["msg"].removeprefix("Value error, ").rstrip(".")
        if not error["loc"]:
            return f"{cause}."
        key = str(error["loc"][0])
        name = cls.name_of(key) if key in cls.model_fields else key
        if error["type"] != "missing":
            return f"{name} is not valid: {cause[:1].lower()}{cause[1:]}."
        for credential, address in withheld.items():
            if cls.name_of(credential) == name:
                return cls._explain_withheld(credential, address)
        return f"{name} is not set. Put it in the environment or in .env."

    @classmethod
    def _explain_withheld(cls, credential: str, address: str) -> str:
        return (
            f"{cls.name_of(credential)} from the environment is not used, because "
            f"{cls.name_of(address)} comes from .env. Set both in the same place."
        )
