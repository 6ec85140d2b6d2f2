"""Tells the checkboxes that state work from an issue form's pledges and options.

The repository's templates decide where they can. Otherwise the shape of each list does, which is
the same in every language.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from app.planning.issue_forms import IssueForms
from app.planning.passages import Passage

NO_RESPONSE = "_No response_"
"""GitHub writes this, always in English, for a form's field that was left empty."""

_OPTION_BYTES = 24
_OPTION_WORDS = 3
# What an author says of themselves. A user story ("I can log in", "I see the total") is not that.
_PLEDGE = re.compile(
    r"(?i)(yes\W+)?I(['’](ve|m|d)| (have|am|agree|confirm|understand|would|\w+[^e\W]ed))\b"
)


class BoxKind(Enum):
    CRITERION = auto()
    DOUBTFUL = auto()
    """A criterion, which the model is told may have come from a form."""
    SET_ASIDE = auto()
    """Probably no criterion. The plan names it, so that a reader can disagree."""
    FROM_FORM = auto()
    """One of the repository's forms has this box in this field."""


def classify_boxes(found: Sequence[Passage], forms: IssueForms) -> dict[Passage, BoxKind]:
    boxes = (passage for passage in found if passage.form == "task")
    lists = [list(each) for _, each in groupby(boxes, key=lambda box: box.place.block)]
    is_form = any(passage.text == NO_RESPONSE for passage in found) or any(
        each[0].place.is_whole_field and all(box.is_ticked for box in each) for each in lists
    )
    return {box: kind for each in lists for box, kind in _classify_list(each, forms, is_form)}


def _classify_list(
    boxes: Sequence[Passage], forms: IssueForms, is_form: bool
) -> Iterator[tuple[Passage, BoxKind]]:
    topic, is_typed = boxes[0].place.topic, forms.is_in_text_field(boxes[0])
    # A template may supply real criteria, such as a definition of done. Those arrive unticked.
    is_stated = topic == "criteria" and not any(box.is_ticked for box in boxes)
    by_shape = _kind_by_shape(boxes, is_form)
    for box in boxes:
        if is_stated:
            yield box, BoxKind.DOUBTFUL if forms.has_anywhere(box) else BoxKind.CRITERION
        elif forms.has_in_its_field(box):
            yield box, BoxKind.FROM_FORM
        elif topic == "non-goals":
            yield box, BoxKind.SET_ASIDE
        elif is_typed:
            yield box, BoxKind.CRITERION
        elif forms.has_anywhere(box) or _is_pledge(box):
            yield box, BoxKind.SET_ASIDE
        else:
            yield box, by_shape


def _kind_by_shape(boxes: Sequence[Passage], is_form: bool) -> BoxKind:
    place, ticked = boxes[0].place, sum(box.is_ticked for box in boxes)
    if place.topic == "criteria":
        is_field = place.is_whole_field and ticked == len(boxes)
        return BoxKind.DOUBTFUL if is_field else BoxKind.CRITERION
    if ticked == len(boxes):
        return BoxKind.SET_ASIDE  # Pledges, or work that is already done.
    if place.topic == "requests":
        return BoxKind.CRITERION
    are_options = bool(place.heading) and all(map(_is_option, boxes))
    if place.is_whole_field and is_form and (ticked or are_options or len(boxes) == 1):
        return BoxKind.SET_ASIDE
    if ticked and are_options:
        return BoxKind.SET_ASIDE
    is_doubtful = ticked or place.is_whole_field or place.topic == "background"
    return BoxKind.DOUBTFUL if is_doubtful else BoxKind.CRITERION


def _is_pledge(box: Passage) -> bool:
    return (box.is_ticked or box.place.topic != "criteria") and bool(_PLEDGE.match(box.text))


def _is_option(box: Passage) -> bool:
    """A name such as "Linux". Its length is in bytes, since some scripts have no spaces."""
    is_short = len(box.text.encode()) <= _OPTION_BYTES and len(box.text.split()) <= _OPTION_WORDS
    return is_short and "`" not in box.text
