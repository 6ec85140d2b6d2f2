"""Find the policy that is in effect: the repository's, the organization's, or the built-in one."""

import asyncio
import os
import posixpath
import re
from collections.abc import Awaitable, Callable
from functools import cache, lru_cache
from pathlib import Path

from app.commands.table import BUILT_IN
from app.config.policy.consistency import check_consistency
from app.config.policy.document import InvalidPolicy, PolicyDocument, read_document
from app.config.policy.merge import merge_policy
from app.config.policy.model import Instructions, Policy, PolicyOrigin, Requirement
from app.config.policy.schema import check_schema, read_shipped_file, schema
from app.decoding import decode
from app.domain.roles import Role
from app.errors import Failure
from app.markdown import code_excerpt

Read = Callable[[str], Awaitable[bytes | None]]
"""A file's content, by its path from the root. None if there is no such file."""

POLICY_PATHS = (".github/groundplan.yml", ".github/groundplan.yaml")
MAX_FILE_BYTES = 64 * 1024
PARSED_POLICIES = 64

_NO_FILE_TO_READ = {
    "not-a-file": "is a folder, or a link to no file in the repository",
    "file-too-large": "is over 64 KiB",
}
"""Failure codes from `Read` that make the policy invalid, because a retry would not help."""
_FROM_THE_ROOT = "Give the path of a committed Markdown file, from the repository's root."


async def load_policy(
    read: Read, organization: Read | None = None, organization_name: str = ".github"
) -> Policy:
    """Raises `InvalidPolicy`, or the failure of a read. Neither falls back to another policy.

    `organization` reads the organization's `.github` repository, called `organization_name`.
    """
    if found := await _find(read, ""):
        return await policy_from(found[1], PolicyOrigin(origin="repository", name=found[0]), read)
    if organization and (found := await _find(organization, f"{organization_name}:")):
        source = PolicyOrigin(origin="organization", name=found[0])
        return await policy_from(found[1], source, organization)
    return built_in_policy()


async def policy_from(content: bytes, source: PolicyOrigin, read: Read) -> Policy:
    """The policy in one file. `read` fetches the instruction files that it names."""
    document, policy = await asyncio.to_thread(_parse, content, source)
    texts = {
        task: await _instructions(document, task, own["path"], read)
        for task, own in document.data.get("instructions", {}).items()
        if own
    }
    return policy.model_copy(update={"instructions": Instructions(**texts)})


@lru_cache(maxsize=PARSED_POLICIES)
def _parse(content: bytes, source: PolicyOrigin) -> tuple[PolicyDocument, Policy]:
    """This takes up to a second for the largest file, and every command needs its result."""
    document = _document(source.name, content)
    policy = merge_policy(document, _default(), source)
    check_consistency(policy, document)
    return document, policy


@cache
def built_in_policy() -> Policy:
    """`policies/default.yml`. Status, help and cancel also use it while a policy is invalid."""
    return merge_policy(_default(), _default(), PolicyOrigin(origin="built-in", name="built-in"))


@cache
def _default() -> PolicyDocument:
    return _document("policies/default.yml", read_shipped_file("default.yml"))


async def _find(read: Read, where: str) -> tuple[str, bytes] | None:
    found = []
    for path in POLICY_PATHS:
        content = await _content(read, path)
        if isinstance(content, str):
            raise InvalidPolicy(where + path, 1, f"It {content}.", "Put a policy file there.")
        if content is not None:
            found.append((where + path, content))
    if len(found) > 1:
        cause = f"There is also `{POLICY_PATHS[0]}`, and only one can be the policy."
        raise InvalidPolicy(found[1][0], 1, cause, "Merge them, and delete one.")
    return found[0] if found else None


async def _content(read: Read, path: str) -> bytes | str | None:
    """The file's bytes, a phrase that says why it is unusable, or None if it does not exist."""
    try:
        return await read(path)
    except Failure as failure:
        if failure.code not in _NO_FILE_TO_READ:
            raise
        return _NO_FILE_TO_READ[failure.code]


def _document(file: str, content: bytes) -> PolicyDocument:
    if len(content) > MAX_FILE_BYTES:
        raise InvalidPolicy(file, 1, "It is over 64 KiB.", "Move prose to an instructions file.")
    # Old Windows tools end a file with Ctrl-Z.
    document = read_document(file, decode(content).rstrip("\x1a"), schema())
    check_schema(document)
    return document


async def _instructions(document: PolicyDocument, task: str, written: str, read: Read) -> str:
    def invalid(fault: str, fix: str = _FROM_THE_ROOT) -> InvalidPolicy:
        cause = f"The instructions file {code_excerpt(written, longest=300)} {fault}."
        return document.invalid(("instructions", task, "path"), cause, fix)

    path = posixpath.normpath(written.replace("\\", "/"))
    if re.match(r"/|~/|\w+:|\.\.?(/|$)", path) or ".git" in path.lower().split("/"):
        raise invalid("is outside the repository")
    content = await _content(read, path)
    if not isinstance(content, bytes):
        raise invalid(content or "does not exist")
    if len(content) > MAX_FILE_BYTES:
        raise invalid("is over 64 KiB", "Shorten it: the model reads all of it on every run.")
    text = decode(content).strip()
    if "\0" in text:
        raise invalid("is not text", "Save it as Markdown, in UTF-8.")
    if not text:
        raise invalid("is empty", "Write the instructions, or remove this key.")
    return text


def folder_reader(root: Path) -> Read:
    async def read(path: str) -> bytes | None:
        return await asyncio.to_thread(_read_within, root, path)

    return read


def read_file(file: Path) -> bytes:
    """Reads one byte past the limit, so that the caller can detect a file that is too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(str(file), error) from None


def _read_within(root: Path, path: str) -> bytes | None:
    try:
        (root / path).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unreadable(path, error) from None
    # `Path.resolve` raises on a loop of links.
    file, top = Path(os.path.realpath(root / path)), root.resolve()
    if not (file.is_relative_to(top) and file.is_file()) or file.is_relative_to(top / ".git"):
        raise Failure("not-a-file", f"{code_excerpt(path)} is no file of this repository.")
    return read_file(file)


def _unreadable(path: str, error: OSError) -> Failure:
    message = f"{code_excerpt(path, longest=300)} cannot be read: {error.strerror}."
    return Failure("unreadable-file", message)


def fallback_policies(last_valid: Policy | None) -> tuple[Policy, ...]:
    """Policies for parsing a comment when the real one is unusable, so that its author is told why.

    The last valid policy has the repository's prefixes. If there is none, commands are tried both
    with and without the default prefix, which the broken file may have asked for.
    """
    if last_valid:
        return (_for_writers_only(last_valid),)
    built_in = built_in_policy()
    names = tuple(row.name for row in BUILT_IN.rows)
    prefixed = built_in.commands.model_copy(update={"prefixed": names})
    return built_in, built_in.model_copy(update={"commands": prefixed})


def _for_writers_only(policy: Policy) -> Policy:
    requirements = policy.requirements | {
        row.name: Requirement(role=max(row.role, Role.WRITE), teams=row.teams)
        for row in policy.command_table.rows
    }
    return policy.model_copy(update={"requirements": requirements})
