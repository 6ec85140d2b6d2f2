"""The images that are attached to an issue: where each is, and the form in which it is sent."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from pydantic import Field

from app.errors import Failure
from app.values import Value


class Attachment(Value):
    id: str
    """The UUID in its address."""
    address: str = Field(repr=False)
    comment_id: int | None = None
    """The comment that holds it. None for the issue itself."""


class Image(Value):
    media_type: str
    tokens: int
    sha256: str
    content: bytes = Field(b"", exclude=True, repr=False)
    """Never stored. Empty in a resumed run that could not download the same image again."""


class UnreadableImage(Failure):
    """`reason` completes "not read, as ...". It holds no address, because links are signed."""

    def __init__(self, reason: str) -> None:
        super().__init__("unreadable-image", reason)


PrepareImage = Callable[[bytes], Awaitable[Image]]


class ImageSource(Protocol):
    """The attachments of one issue. A resumed run gets the answers that the first run got."""

    def attachment_id(self, address: str) -> str | None:
        """None unless the address is that of an upload to GitHub. It makes no request."""
        ...

    async def organization_allows(self) -> bool:
        """False if the organization's policy says `images: false`. Raises a `Failure` in doubt."""
        ...

    async def image(self, attachment: Attachment, prepare: PrepareImage, seconds: float) -> Image:
        """Raises a `Failure` with the message of an `UnreadableImage`."""
        ...
