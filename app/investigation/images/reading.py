"""Decides which of an issue's images the model is shown, and reads those."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from app.domain.github import Issue, Repository
from app.domain.images import Attachment, Image, ImageSource
from app.errors import Failure
from app.investigation.images.finding import Post
from app.investigation.images.result import IssueImages, Reason, ShownImage
from app.llm.images import prepare_image
from app.llm.limits import Limits
from app.llm.model import BYTES_PER_TOKEN

MAX_IMAGES = 8
ROUNDS = 2
"""The second round of downloads fills the places of those that failed in the first."""
DOWNLOAD_SECONDS = 15.0
SHARE_OF_DEADLINE = 0.1
"""A download gets no more of a short run's time than this."""
SHARE_OF_CONTEXT = 0.4
"""Of what the issue's own text leaves. By default, eight Full HD screenshots fit unscaled."""
MIN_IMAGE_TOKENS = 600
"""About 900 by 500 pixels. Rather than scale further down, fewer images are read."""
_CHARACTERS_FOR_NOTES = 4_000
# One image at a time in the whole process, because the largest takes 250 MB.
_DECODER = ThreadPoolExecutor(1, "images")

_SWITCHED_OFF = Reason(
    "`GROUNDPLAN_IMAGES` is `none`",
    "`GROUNDPLAN_IMAGES=public` reads them in public repositories, and `all` in private ones too.",
)
_PRIVATE = Reason("the repository is private", "`GROUNDPLAN_IMAGES=all` would read them.")
_POLICY = Reason("the policy has `images: false`", "`images: true` there would allow them.")
_ORGANIZATION = Reason(
    "the organization's policy has `images: false`", "`images: true` there would allow them."
)
_ORGANIZATION_UNKNOWN = Reason(
    "the organization's policy, which may have `images: false`, is invalid or could not be fetched"
)
_OFFLINE = Reason("this run had no access to GitHub's attachments")
_ELSEWHERE = Reason(
    "only uploads to GitHub are fetched", "Upload one in a comment to have it read."
)
_TOO_MANY = Reason(f"the limit is {MAX_IMAGES}", "Those in the command itself are read first.")
_NO_ROOM = Reason(
    "the context budget has no room",
    "A higher `GROUNDPLAN_CONTEXT_TOKENS`, which a policy may lower, would read them.",
)


@dataclass
class _Upload:
    attachment: Attachment
    place: str
    addresses: list[str] = field(default_factory=list)
    """A quoted reply may give the same upload another address."""


async def read_images(
    found: Mapping[str, Post],
    source: ImageSource | None,
    repository: Repository,
    issue: Issue,
    limits: Limits,
    *,
    policy_allows: bool,
) -> IssueImages:
    """`found` is in the order of preference. An image that fails is named, and the run goes on."""
    if source is None:
        return IssueImages(unread=dict.fromkeys(found, _OFFLINE))
    uploads, elsewhere = _uploads(found, source)
    results: Sequence[Image | Reason] = []
    if uploads:
        refusal = await _refusal(source, repository, limits, policy_allows)
        results = (
            [refusal] * len(uploads) if refusal else await _read(uploads, source, issue, limits)
        )
    shown: list[ShownImage] = []
    unread: dict[str, Reason] = {}
    for upload, result in zip(uploads, results, strict=True):
        if isinstance(result, Reason):
            unread |= dict.fromkeys(upload.addresses, result)
        else:
            label = f"image {len(shown) + 1}"
            shown.append(ShownImage(label, upload.place, tuple(upload.addresses), result))
    return IssueImages(tuple(shown), unread | dict.fromkeys(elsewhere, _ELSEWHERE))


def _uploads(found: Mapping[str, Post], source: ImageSource) -> tuple[list[_Upload], list[str]]:
    """The uploads to GitHub, each once, and the addresses of all other images."""
    uploads: dict[str, _Upload] = {}
    elsewhere = []
    for address, post in found.items():
        if key := source.attachment_id(address):
            attachment = Attachment(id=key, address=address, comment_id=post.comment_id)
            uploads.setdefault(key, _Upload(attachment, post.name)).addresses.append(address)
        else:
            elsewhere.append(address)
    return list(uploads.values()), elsewhere


async def _refusal(
    source: ImageSource, repository: Repository, limits: Limits, policy_allows: bool
) -> Reason | None:
    """Why no image may be read. It names the operator's setting and the policy if both forbid."""
    reasons = []
    if limits.images == "none":
        reasons.append(_SWITCHED_OFF)
    elif limits.images == "public" and repository.private:
        reasons.append(_PRIVATE)
    if not policy_allows:
        reasons.append(_POLICY)
    if reasons:
        causes, advice = (each.cause for each in reasons), (each.advice for each in reasons)
        return Reason(" and ".join(causes), " ".join(advice))
    try:
        return None if await source.organization_allows() else _ORGANIZATION
    except Failure:
        return _ORGANIZATION_UNKNOWN


async def _read(
    uploads: Sequence[_Upload], source: ImageSource, issue: Issue, limits: Limits
) -> list[Image | Reason]:
    """One result for each upload. The images share their room equally."""
    spare = limits.context_bytes - len(issue.title) - len(issue.body) - _CHARACTERS_FOR_NOTES
    tokens = int(max(spare, 0) * SHARE_OF_CONTEXT / BYTES_PER_TOKEN)
    places = min(len(uploads), MAX_IMAGES, tokens // MIN_IMAGE_TOKENS)
    seconds = min(DOWNLOAD_SECONDS, limits.deadline_seconds * SHARE_OF_DEADLINE)

    async def prepare(content: bytes) -> Image:
        return await asyncio.wrap_future(_DECODER.submit(prepare_image, content, tokens // places))

    async def read(upload: _Upload) -> Image | Reason:
        try:
            return await source.image(upload.attachment, prepare, seconds)
        except Failure as failure:
            return Reason(failure.message)

    results: list[Image | Reason] = []
    for _ in range(ROUNDS):
        free = places - sum(isinstance(result, Image) for result in results)
        results += await asyncio.gather(*map(read, uploads[len(results) :][:free]))
    left_out = _TOO_MANY if places == MAX_IMAGES else _NO_ROOM
    return results + [left_out] * (len(uploads) - len(results))
