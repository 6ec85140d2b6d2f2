"""A checkout and its repository on the sandbox, whose issues and fixes are made in order."""

import os
from unittest import mock

from tests.support.repositories import git, write

CLIENT, CACHE = "src/client.py", "src/cache.py"
HOUR = 3600
FILES = {
    CLIENT: "def fetch_with_retries(url):\n    while True:\n        send_request(url)\n",
    CACHE: "".join(f"def evict_entry_{n}(key):\n    return key + {n}\n\n\n" for n in range(10)),
    "tests/test_client.py": "def test_fetch():\n    fetch_with_retries('a')\n",
    "README.md": "# Demo\n",
}


class PastFixes:
    """An hour passes before each event."""

    def __init__(self, github, folder):
        self.github, self.folder = github, folder
        self.repository = github.add_repository("acme/demo", roles={"maintainer": "write"})
        folder.mkdir()
        git(folder, "init", "-q", "-b", "main")
        git(folder, "remote", "add", "origin", "git@github.com:acme/demo.git")

    def git(self, *arguments):
        now = f"{self.github.clock.second()} +0000"
        with mock.patch.dict(os.environ, GIT_AUTHOR_DATE=now, GIT_COMMITTER_DATE=now):
            return git(self.folder, *arguments)

    def wait(self):
        self.github.clock.advance(HOUR)

    def issue(self, title="Retries never stop", body="`fetch_with_retries` never gives up."):
        self.wait()
        return self.github.add_issue(self.repository, title, body)

    def comment(self, issue, body):
        self.wait()
        return self.github.add_comment(issue, "maintainer", body)

    def pull_request(self, body, **options):
        self.wait()
        return self.github.add_pull_request(self.repository, "A change", body, **options)

    def edited(self, path=CLIENT, line="# One more line of the fix."):
        return {path: (self.folder / path).read_text() + f"{line}\n"}

    def commit(self, message, files=None, closes=()):
        self.wait()
        write(self.folder, files or self.edited())
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message)
        return self._push(closes)

    def merge(self, branch, message, closes=()):
        self.wait()
        self.git("checkout", "-q", "main")
        self.git("merge", "-q", "--no-ff", "-m", message, branch)
        return self._push(closes)

    def fix(self, issue=None, files=None):
        issue = issue or self.issue()
        return self.commit(f"Stop retrying\n\nFixes #{issue.number}", files, closes=[issue])

    def _push(self, closes):
        head = self.git("rev-parse", "HEAD")
        self.git("push", "-q", "--force", str(self.repository.git.path), "HEAD:main")
        self.repository.git.branches["main"] = head
        for issue in closes:
            self.github.close_issue(issue)
        return head
