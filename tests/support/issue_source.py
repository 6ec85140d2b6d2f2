"""An `IssueSource` in memory, which records what it was asked."""

import asyncio
from datetime import UTC, datetime

from app.domain.github import Comment, Issue, NotFound, PullRequest, Repository


def repository(name, *, private=False):
    return Repository(
        id=int.from_bytes(name.encode()),
        full_name=name,
        private=private,
        default_branch="main",
        url=f"https://github.com/{name}",
    )


def comment(body, author="visitor", role="none", **more):
    time = datetime(2026, 1, 2, tzinfo=UTC)
    return Comment(
        id=1, body=body, author=author, author_role=role, created_at=time, updated_at=time, **more
    )


class MemorySource:
    """It reads every repository that it holds, as a token with wide access would."""

    def __init__(self, *repositories):
        self.answers = {("repository", each.full_name): each for each in repositories}
        self.asked = []
        self.most_at_once = self._running = 0

    def add(self, name, number, body="", *, moved_to=None, comments=(), files=None, author=None):
        url = f"https://github.com/{moved_to or name}/issues/{number}"
        facts = {"number": number, "title": f"Title {number}", "body": body, "url": url}
        facts["author"] = author
        self.answers["issue", name, number] = Issue(**facts, is_pull_request=files is not None)
        self.answers["comments", name, number] = comments
        if files is not None:
            self.answers["pull_request", name, number] = PullRequest(**facts, files=files)

    async def _answer(self, kind, name, *number):
        key = (kind, name.lower(), *number)
        self.asked.append(key)
        self._running += 1
        self.most_at_once = max(self.most_at_once, self._running)
        await asyncio.sleep(0)
        self._running -= 1
        answer = self.answers.get(key, NotFound(f"The {kind} of {name}"))
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def repository(self, repository):
        return await self._answer("repository", repository)

    async def issue(self, repository, number):
        return await self._answer("issue", repository, number)

    async def comments(self, repository, number):
        return await self._answer("comments", repository, number)

    async def referenced_pull_request(self, repository, number):
        return await self._answer("pull_request", repository, number)

    async def relatives(self, repository, number):
        return self.answers.get(("relatives", repository, number), ())

    async def file(self, repository, commit, path):
        return await self._answer("file", repository, commit, path)

    async def permission(self, repository, login):
        return await self._answer("permission", repository, login)

    async def search_issues(self, repository, words):
        issues = (each for key, each in self.answers.items() if key[:2] == ("issue", repository))
        return [issue for issue in issues if words in issue.body]
