"""The text of a comment, written last so that it can say what GitHub confirmed."""

from collections.abc import Sequence

from app.config.policy.model import Policy
from app.domain.writes import Post, PostText
from app.reports.status import render_in_review
from app.store.history import History


async def compose(
    post: Post, policy: Policy, history: History, *, receipts: Sequence[str], page_url: str | None
) -> str:
    if isinstance(post, PostText):
        actions = "\n".join(f"- {receipt}" for receipt in receipts)
        link = page_url and f"<sub>[Open this issue's page]({page_url})</sub>"
        paragraphs = (post.markdown, actions and f"**Confirmed Actions**\n\n{actions}", link)
        return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
    return render_in_review(
        await history.revision(post.number),
        await history.state(),
        policy,
        compared_with=await history.revision(post.compared_with) if post.compared_with else None,
        receipts=receipts,
        page_url=page_url,
    )
