"""Find the policy that is in effect: the repository's, the organization's, or the built-in one."""

import posixpath
import re
from collections.abc import Awaitable, Callable
from functools import cache

from app.commands.wording import quoted
from app.config.policy.assemble import assemble
from app.config.policy.coherence import check_coherence
from app.config.policy.decoding import LARGEST_FILE, decode
from app.config.policy.document import Document, read_document
from app.config.policy.errors import InvalidPolicy, NotAFile
from app.config.policy.model import Instructions, Policy, Source
from app.config.policy.schema import check_schema, schema
from app.config.policy.shipped import shipped

Read = Callable[[str], Awaitable[bytes | None]]
"""A file's content, by its path from the root. None is absence: a failure to ask is raised."""

POLICY_PATHS = (".github/groundplan.yml", ".github/groundplan.yaml")


async def load_policy(
    read: Read, organization: Read | None = None, organization_name: str = ".github"
) -> Policy:
    """Raises `InvalidPolicy`, or whatever a reader raises: nothing falls back past either.

    `organization` reads the organization's `.github` repository, called `organization_name`.
    """
    if found := await _find(read, ""):
        return await policy_from(found[1], Source(origin="repository", name=found[0]), read)
    if organization and (found := await _find(organization, f"{organization_name}:")):
        source = Source(origin="organization", name=found[0])
        return await policy_from(found[1], source, organization)
    return built_in_policy()


async def policy_from(content: bytes, source: Source, read: Read) -> Policy:
    """One policy file, whose instructions `read` can reach."""
    document = _document(source.name, content)
    policy = assemble(document, _default(), source)
    check_coherence(policy, document)
    texts = {
        stage: await _instructions(document, stage, own["path"], read)
        for stage, own in document.data.get("instructions", {}).items()
        if own
    }
    return policy.model_copy(update={"instructions": Instructions(**texts)})


@cache
def built_in_policy() -> Policy:
    """`policies/default.yml`. It also serves the commands that still work under an invalid one."""
    return assemble(_default(), _default(), Source(origin="built-in", name="built-in"))


@cache
def _default() -> Document:
    return _document("policies/default.yml", shipped("default.yml"))


async def _find(read: Read, where: str) -> tuple[str, bytes] | None:
    found = []
    for path in POLICY_PATHS:
        try:
            content = await read(path)
        except NotAFile as error:
            raise InvalidPolicy(where + path, 1, str(error), "Put the policy there.") from None
        if content is not None:
            found.append((where + path, content))
    if len(found) > 1:
        cause = f"There is also `{POLICY_PATHS[0]}`, and only one can be the policy."
        raise InvalidPolicy(found[1][0], 1, cause, "Merge them, and delete one.")
    return found[0] if found else None


def _document(file: str, content: bytes) -> Document:
    if len(content) > LARGEST_FILE:
        raise InvalidPolicy(file, 1, "It is over 64 KiB.", "Move prose to an instructions file.")
    try:
        text = decode(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InvalidPolicy(file, line, "It cannot be read as text.", "Save it as UTF-8.") from None
    document = read_document(file, text, schema())
    check_schema(document)
    return document


async def _instructions(document: Document, stage: str, written: str, read: Read) -> str:
    def invalid(fault: str, mend: str) -> InvalidPolicy:
        cause = f"The instructions file {quoted(written, longest=300)} {fault}."
        return document.invalid(("instructions", stage, "path"), cause, mend)

    from_the_root = "Give the path of a committed file, from the repository's root."
    path = posixpath.normpath(written.replace("\\", "/"))
    if re.match(r"/|~/|\w+:|\.\.?(/|$)", path) or ".git" in path.lower().split("/"):
        raise invalid("is outside the repository", from_the_root)
    try:
        content = await read(path)
    except NotAFile:
        raise invalid(
            "is a folder, or a link to no file in the repository", from_the_root
        ) from None
    if content is None:
        raise invalid("does not exist", from_the_root)
    if len(content) > LARGEST_FILE:
        raise invalid("is over 64 KiB", "Shorten it: the model reads all of it on every run.")
    try:
        text = decode(content).strip()
    except UnicodeDecodeError:
        raise invalid("cannot be read as text", "Save it as UTF-8.") from None
    if not text:
        raise invalid("is empty", "Write the instructions, or remove this key.")
    return text
