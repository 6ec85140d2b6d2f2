"""Finds the images that a reader of the issue sees, in the order in which they get room."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.domain.discussion_limits import NewestComments
from app.domain.github import Comment, Issue
from app.domain.roles import Role, role_from
from app.investigation.sanitizer import TextSanitizer, map_in_thread

_MAY_HOLD_IMAGE = re.compile(r"!\[|<img", re.IGNORECASE)


@dataclass(frozen=True)
class Post:
    """The issue's text, a comment, or the command."""

    name: str
    body: str
    comment_id: int | None = None


def posts_by_preference(issue: Issue, comments: Sequence[Comment], command: Post) -> Iterator[Post]:
    """The command, the issue, comments by its author or a maintainer, and then other people's.

    Within each kind of comment the newest comes first. Bots' comments are never read.
    """

    def is_by_outsider(comment: Comment) -> bool:
        is_maintainer = comment.author_is_member or role_from(None, comment.author_role) > Role.READ
        return not (is_maintainer or (comment.author and comment.author == issue.author))

    yield command
    yield Post("the issue", issue.body)
    by_people = NewestComments(each for each in comments if not each.author_is_bot).comments
    newest_first = reversed(by_people)
    for comment in sorted(newest_first, key=is_by_outsider):
        author = comment.author or "a deleted account"
        yield Post(f"a comment by {author}", comment.body, comment.id)


async def find_images(posts: Iterator[Post]) -> dict[str, Post]:
    """Each image's address, with the first of the posts that shows it."""
    sanitizer, found = TextSanitizer(), dict[str, Post]()

    def search(post: Post) -> None:
        for address in sanitizer.embedded_images(post.body):
            found.setdefault(address, post)

    await map_in_thread(search, (post for post in posts if _MAY_HOLD_IMAGE.search(post.body)))
    return found
