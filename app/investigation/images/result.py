"""The images that the model is shown, and what the plan says about the others."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from app.domain.images import Image
from app.investigation.notes import format_names
from app.llm.model import BYTES_PER_TOKEN
from app.markdown import IMAGE


@dataclass(frozen=True)
class Reason:
    cause: str
    """It completes "not read, as ..."."""
    advice: str = ""


@dataclass(frozen=True)
class ShownImage:
    label: str
    """Such as `image 1`. It stands in the text where the image was."""
    place: str
    addresses: tuple[str, ...]
    image: Image

    @property
    def caption(self) -> str:
        return f"Evidence: {self.label}, from {self.place}."


@dataclass(frozen=True)
class IssueImages:
    shown: tuple[ShownImage, ...] = ()
    unread: Mapping[str, Reason] = field(default_factory=dict)
    """By address."""

    @property
    def placeholders(self) -> dict[str, str]:
        """What stands in the text for each image, by its address."""
        labels = {address: f"({each.label})" for each in self.shown for address in each.addresses}
        return dict.fromkeys(self.unread, IMAGE) | labels

    @property
    def size(self) -> int:
        """The part of the context budget that they take, in characters."""
        return sum(round(s.image.tokens * BYTES_PER_TOKEN) + len(s.caption) for s in self.shown)

    @property
    def sentences(self) -> tuple[str, ...]:
        names: dict[Reason, list[str]] = {}
        for address, reason in self.unread.items():
            names.setdefault(reason, []).append(image_name(address))
        return tuple(
            f"Images not read, as {reason.cause}: {format_names(listed)}. {reason.advice}".strip()
            for reason, listed in names.items()
        )

    def withdrawal_sentence(self, *, were_seen: bool) -> str:
        """For a run that had to go on without the images that it began with."""
        names = format_names([image_name(each.addresses[0]) for each in self.shown])
        lead = "Images read for only a part of the run" if were_seen else "Images not read"
        if not all(each.image.content for each in self.shown):
            return f"{lead}, as a download failed after a restart: {names}."
        return (
            f"{lead}, as the model refused a request that held them: {names}. "
            "They need a `GROUNDPLAN_MODEL` that takes images."
        )


NO_IMAGES = IssueImages()


def image_name(address: str) -> str:
    """Only a short file name is kept: readers do not see an address, so it could hide text."""
    name = address.partition("?")[0].rpartition("/")[2]
    is_plain = re.fullmatch(r"[0-9a-f-]{8,60}(?:\.\w{3,4})?|[\w-]{1,20}\.\w{3,4}", name, re.ASCII)
    return name if is_plain else "an image"
