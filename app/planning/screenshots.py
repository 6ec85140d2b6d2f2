"""The images that a plan's model is shown, and what the plan says of them afterwards."""

from app.domain.images import ImageSource
from app.investigation.images.finding import Post, find_images, posts_by_preference
from app.investigation.images.reading import read_images
from app.investigation.images.result import IssueImages, Reason
from app.investigation.notes import CoverageNotes
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.planning.request import PlanRequest

_NO_MODEL = Reason("an outline uses no model", "Reading them needs a `GROUNDPLAN_MODEL`.")


async def gather_images(
    request: PlanRequest, source: ImageSource | None, limits: Limits
) -> IssueImages:
    found, allowed = await _find(request), request.expectations.images
    return await read_images(
        found, source, request.repository, request.issue, limits, policy_allows=allowed
    )


async def images_without_model(request: PlanRequest) -> IssueImages:
    return IssueImages(unread=dict.fromkeys(await _find(request), _NO_MODEL))


async def _find(request: PlanRequest) -> dict[str, Post]:
    command = Post("the guidance", request.guidance, request.command_comment_id)
    return await find_images(posts_by_preference(request.issue, request.comments, command))


def with_withdrawn_images(
    notes: CoverageNotes, images: IssueImages, conversation: Conversation
) -> CoverageNotes:
    if conversation.images or not images.shown:
        return notes
    sentence = images.withdrawal_sentence(were_seen=conversation.images_were_seen)
    return notes.model_copy(update={"image_sentences": (sentence, *notes.image_sentences)})
