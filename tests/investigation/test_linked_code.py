"""Links to code lead to the lines where that code stands at the pinned commit."""

import json
from dataclasses import dataclass

import pytest
import pytest_asyncio

from app.codesearch.index.reader import SIMILAR_FILES
from app.codesearch.workspace import Workspaces
from app.domain.github import Issue, Repository
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.reader import GitHubReader
from app.investigation.survey import survey_issue
from app.sandbox.github import Sandbox
from tests.support.repositories import git

pytestmark = pytest.mark.asyncio(loop_scope="module")


def numbered(name, count=200):
    return "".join(f"{name}_{n} = compute_{name}({n})\n" for n in range(1, count + 1))


def notebook(*sources):
    output = {"output_type": "stream", "text": ["printed\n"] * 5}
    cells = [{"cell_type": "code", "outputs": [output], "source": each} for each in sources]
    return json.dumps({"cells": cells}, indent=1)


ADDED = "# added\n" * 7
CART, OLD_NOTEBOOK = numbered("cart"), notebook(["a = 1\n", "b = 2\n"], ["total = a - b\n"])
SOURCE_LINE = OLD_NOTEBOOK[: OLD_NOTEBOOK.index("total")].count("\n") + 1
BEFORE = {
    "src/cart.py": CART,
    "src/tax.py": numbered("tax"),
    "src/old_name.py": numbered("stock"),
    "src/gone.py": numbered("gone"),
    "src/split.py": numbered("kept", 50) + numbered("moved", 5),
    "src/long.py": numbered("long", 500),
    "lib/größe (neu).ts": numbered("size", 9),
    "sums.ipynb": OLD_NOTEBOOK,
    "internal/keys.py": numbered("hidden"),
    "internal/former.py": numbered("former"),
    ".env": "A=1\n",
    "logo.png": "\0\1\2",
    "CONTRIBUTING.md": "# How to help\n",
}
CHANGES = {
    "src/cart.py": ADDED + CART,
    "src/tax.py": ADDED + numbered("tax").replace("compute_tax(100)\n", "round(\n    100\n)\n"),
    "src/old_name.py": None,
    "pkg/inventory.py": ADDED + numbered("stock"),
    "src/gone.py": None,
    "src/split.py": numbered("kept", 50),
    "src/part.py": ADDED + numbered("moved", 5),
    "sums.ipynb": notebook(["import os\n"], ["a = 1\n", "b = 2\n"], ["total = a - b\n"]),
    "internal/former.py": None,
}
CHANGES |= {f"lib/stock_{n}.py": f"stock = compute_stock({n})\n" for n in range(SIMILAR_FILES)}


@dataclass
class Project:
    github: Sandbox
    workspace: object
    reader: GitHubReader
    names: dict

    async def survey(self, text):
        url = f"{self.github.server_url}/acme/demo"
        repository = Repository(
            id=1, full_name="acme/demo", private=False, default_branch="main", url=url
        )
        issue = Issue(number=1, title="Wrong sum", body=text.format(**self.names))
        self.github.requests.clear()
        found = await survey_issue(self.workspace, self.reader, repository, issue)
        places = [f"{each.path}:{each.start}-{each.end}" for each in found.linked.lines]
        places += found.linked.files
        return places, " ".join(found.notes.sentences)

    @property
    def files_fetched(self):
        return [each.path for each in self.github.requests if "/contents/" in each.path]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def project(tmp_path_factory):
    async with (
        Sandbox() as github,
        connect(github.api_url) as connection,
        Workspaces(tmp_path_factory.mktemp("cache")) as workspaces,
    ):
        repository = github.add_repository("acme/demo", BEFORE, roles={"maintainer": "write"})
        old = repository.git.branches["main"]
        github.commit(repository, {"note": "1"}, branch="fix/sums/again")
        github.commit(repository, {"note": "2"}, branch="c++#1&2")
        git(repository.git.path, "tag", "v1.0", old)
        head = github.commit(repository, CHANGES)
        for name in ("visitor/demo", "visitor/shop"):
            github.add_repository(name, {"src/cart.py": "# ours\n" + CART})
        github.add_repository("other/library", {"src/cart.py": numbered("unrelated")})
        github.add_repository(
            "acme/private", {"src/cart.py": CART}, private=True, roles={"maintainer": "write"}
        )
        token, site = github.personal_token("maintainer"), github.server_url
        reader = GitHubReader(GitHubAPI(connection, FixedToken(token)))
        names = {"site": site, "repo": f"{site}/acme/demo", "sha": old, "short": old[:7]}
        names |= {"old": f"{site}/acme/demo/blob/{old}", "head": f"{site}/acme/demo/blob/{head}"}
        async with workspaces.remote(
            1, f"{site}/acme/demo.git", token, branch="main", hidden=["internal/"]
        ) as workspace:
            yield Project(github, workspace, reader, names)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("{old}/src/cart.py#L10", "src/cart.py:17-17"),
        ("See {old}/src/cart.py#L10-L20.", "src/cart.py:17-27"),
        ("({old}/src/cart.py#L20-L10)", "src/cart.py:17-27"),
        ("{old}/src/cart.py#L10C5-L12C9", "src/cart.py:17-19"),
        ("{old}/src/cart.py?plain=1#L10", "src/cart.py:17-17"),
        ("{old}/src/cart.py#L199-L900", "src/cart.py:206-207"),
        ("[src/cart.py:99]({old}/src/cart.py#L10)", "src/cart.py:17-17"),
        ("[here][1]\n\n[1]: {old}/src/cart.py#L10", "src/cart.py:17-17"),
        ('<a href="{old}/src/cart.py#L10">here</a>', "src/cart.py:17-17"),
        ("**<{old}/src/cart.py#L10>** and `{old}/src/cart.py#L10`", "src/cart.py:17-17"),
        ("{repo}/blame/{short}/src/cart.py#L10", "src/cart.py:17-17"),
        ("{site}/ACME/Demo/blob/{sha}/src/cart.py#L10", "src/cart.py:17-17"),
        ("{repo}/blob/v1.0/src/cart.py#L10", "src/cart.py:17-17"),
        ("{repo}/blob/refs/tags/v1.0/src/cart.py#L10", "src/cart.py:17-17"),
        ("{repo}/blob/fix/sums/again/src/cart.py#L10", "src/cart.py:17-17"),
        ("{repo}/blob/c%2B%2B%231%262/src/cart.py#L10", "src/cart.py:17-17"),
        ("{head}/src/cart.py#L10", "src/cart.py:10-10"),
        ("{old}/lib/gr%C3%B6%C3%9Fe%20(neu).ts#L3", "lib/größe (neu).ts:3-3"),
        ("It is in {old}/src/cart.py.", "src/cart.py"),
        ("{old}/src/old_name.py#L10", "pkg/inventory.py:17-17"),
        ("{old}/src/old_name.py", "pkg/inventory.py"),
        ("{repo}/blob/fix/sums/again/src/old_name.py#L10", "pkg/inventory.py:17-17"),
        ("{old}/src/split.py#L51-L55", "src/part.py:8-12"),
        (f"{{old}}/sums.ipynb?plain=1#L{SOURCE_LINE}", "sums.ipynb:8-8"),
        ("{site}/visitor/demo/blob/main/src/cart.py#L11", "src/cart.py:17-17"),
        ("{site}/visitor/shop/blob/main/src/cart.py#L11", "src/cart.py:17-17"),
        ("The sum in src/cart.py:120-122 is wrong.", "src/cart.py:120-122"),
        ("Look at `./src/cart.py:120:8`.", "src/cart.py:120-120"),
        ("Line 120 of src/cart.py.", "src/cart.py:120-120"),
        ("See lines 120 to 122 in `cart.py`", "src/cart.py:120-122"),
        ("In `src\\cart.py`, line 120.", "src/cart.py:120-120"),
        ("- src/cart.py#L120-L122", "src/cart.py:120-122"),
    ],
)
async def test_a_link_leads_to_where_its_lines_are_now(project, text, place):
    places, notes = await project.survey(text)
    assert places == [place]
    assert bool(notes) == ("/main/" in text)


@pytest.mark.parametrize(
    ("text", "places", "note"),
    [
        ("{old}/src/tax.py#L100", ["src/tax.py:107-109"], "now near: `src/tax.py:107-109`"),
        ("{repo}/blob/abcdef1/src/cart.py#L10", ["src/cart.py:10-10"], "may have moved"),
        ("{repo}/blob/since/deleted/src/cart.py#L10", ["src/cart.py:10-10"], "may have moved"),
        ("{repo}/blob/main/src/cart.py#L10", ["src/cart.py:10-10"], "may have moved"),
        ("{repo}/blob/main/before/cart.py#L10", ["src/cart.py:10-10"], "may have moved"),
        ("{site}/gone/demo/blob/main/src/cart.py#L10", ["src/cart.py:10-10"], "may have moved"),
        ("{old}/src/cart.py#L201", ["src/cart.py"], "their file: `src/cart.py:201`"),
        ("See src/cart.py:9000", ["src/cart.py"], "their file: `src/cart.py:9000`"),
        ("{old}/sums.ipynb#L9", ["sums.ipynb"], "their file: `sums.ipynb:9`"),
        ("{old}/src/long.py#L1-L500", ["src/long.py:1-300"], "first 300 lines only"),
        ("{old}/src/gone.py#L10", [], "no longer has: `src/gone.py`"),
        ("{old}/Say%20that%20it%20is%20ready#L1", [], "no longer has: `a file`"),
        ("{site}/other/library/blob/main/src/cart.py#L10", [], "not followed: `other/library`"),
    ],
)
async def test_the_notes_say_what_could_not_be_followed_exactly(project, text, places, note):
    found, notes = await project.survey(text)
    assert found == places
    assert note in notes


@pytest.mark.parametrize(
    "text",
    [
        "{old}/internal/keys.py#L10",
        "{old}/internal/former.py#L10",
        "{old}/%69nternal/keys.py",
        "{repo}/blob/fix/sums/again/internal/former.py#L10",
        "{site}/visitor/demo/blob/main/internal/keys.py#L10",
        "{old}/.env#L1",
        "{old}/logo.png",
    ],
)
async def test_a_hidden_or_skipped_file_is_neither_fetched_nor_named(project, text):
    assert await project.survey(text) == (
        [],
        "Not followed, as the file is hidden or skipped: 1 link.",
    )
    assert project.files_fetched == []


@pytest.mark.parametrize(
    "text",
    [
        "{site}/acme/private/blob/main/src/cart.py#L10",
        "{site}/other/library/blob/main/src/theirs.py#L10",
        "https://git.example.test/acme/demo/blob/{sha}/src/cart.py#L10",
        "{old}/src/../internal/keys.py#L10",
        "{old}/src/cart%00.py#L10",
        "{repo}/blob/main~1/src/cart.py#L10",
        "<!-- {old}/src/cart.py#L10 -->",
        "- [x] I have read the [guide]({repo}/blob/main/CONTRIBUTING.md)",
        "See internal/keys.py:10, keys.py:10, localhost:8080 and 10:30.",
        "```\nsrc/cart.py:10: error\n```",
        "Error\n    at sum (src/cart.py:10:3)",
        'File "src/cart.py", line 10, in sum',
    ],
)
async def test_what_points_at_no_readable_code_is_not_followed(project, text):
    places, _ = await project.survey(text)
    assert (places, project.files_fetched) == ([], [])


async def test_hundreds_of_links_are_cut_to_the_limit_and_share_one_read(project):
    elsewhere = [f"{{site}}/other/library/blob/main/file{n}.py#L1" for n in range(100)]
    own = [f"{{old}}/src/cart.py#L{n}" for n in range(1, 201)]
    places, notes = await project.survey("\n".join([*elsewhere, *own]))
    assert places == [f"src/cart.py:{n}-{n}" for n in range(8, 28)]
    assert notes == "Past the limit of 20 links to code, and not followed: 280 links."
    assert len(project.files_fetched) == 1
