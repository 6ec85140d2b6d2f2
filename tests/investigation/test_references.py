import pytest

from app.domain.github import ChangedFile
from app.errors import Failure
from app.investigation.issue_access import CONCURRENT_REQUESTS, GuardedIssues
from app.investigation.references import MOST_REFERENCES, fetch_references, find_references
from tests.support.issue_source import MemorySource, repository

SHOP = repository("acme/shop")
PRIVATE_SHOP = repository("acme/shop", private=True)
KEYWORDS = "issue fix fixes close closes resolve resolves ref refs see review address gh pr pull"


@pytest.fixture
def source():
    source = MemorySource(SHOP, repository("acme/open"), repository("acme/vault", private=True))
    for name in ("acme/shop", "acme/open", "acme/vault"):
        source.add(name, 3, f"Body in {name}")
    return source


async def fetch(source, *texts, asking=SHOP, readable=()):
    return await fetch_references(texts, GuardedIssues(source, asking, readable), own_number=1)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Please {word} #3." for word in KEYWORDS.split()),
        "PULL REQUEST #3",
        "**Fixes:** #3",
        "issue#3",
        "see\xa0#3",
        "GH-3",
        "(acme/shop#3)",
        "https://github.com/acme/shop/issues/3#issuecomment-9",
        "[it](HTTPS://www.GitHub.com/acme/shop/pull/3/files)",
    ],
)
def test_each_form_of_reference(text):
    [found] = find_references(text, SHOP)
    assert (found.repository, found.number, found.is_bare) == ("acme/shop", 3, False)


@pytest.mark.parametrize(
    "text",
    ["`fixes #3`", "```\nsee #3\n```", "see #3fa", "&#3;", "https://a.test/b/c#3", "# 3", "a/..#3"],
)
def test_what_only_looks_like_a_reference(text):
    assert [found for found in find_references(text, SHOP) if not found.is_bare] == []


async def test_a_bare_number_is_skipped_unless_it_is_also_asked_for(source):
    found = await fetch(source, "Colour #333, prefix #4, and #3 too", "see #3")
    assert found.skipped == ("#333", "#4")
    assert source.asked == [("issue", "acme/shop", 3)]


async def test_each_is_fetched_once_and_the_issue_itself_never(source):
    found = await fetch(source, "see #3, Acme/Shop#3, see #1", "github.com fixes #3")
    assert [each.name for each in found.read] == ["#3"]
    assert source.asked == [("issue", "acme/shop", 3)]


async def test_a_pull_request_brings_its_files_whatever_it_was_called(source):
    source.add("acme/shop", 4, files=[ChangedFile(path="cart.py", status="modified")])
    [fetched] = (await fetch(source, "issue #4")).read
    assert fetched.item.files[0].path == "cart.py"


async def test_what_cannot_be_read_is_missing_and_the_rest_arrives(source):
    source.answers["issue", "acme/shop", 5] = Failure("github-down", "GitHub is down.")
    found = await fetch(source, "see #4, see #5, see #3, https://git.test/acme/shop/issues/3")
    assert found.missing == ("#4", "#5", "git.test/acme/shop#3")
    assert [each.name for each in found.read] == ["#3"]


async def test_references_are_bounded_and_fetched_side_by_side(source):
    found = await fetch(source, " ".join(f"see #{n}" for n in range(2, MOST_REFERENCES + 4)))
    assert found.past_limit == (f"#{MOST_REFERENCES + 2}", f"#{MOST_REFERENCES + 3}")
    assert len(source.asked) == MOST_REFERENCES
    assert source.most_at_once == CONCURRENT_REQUESTS


@pytest.mark.parametrize(
    ("asking", "readable", "other", "is_read"),
    [
        (SHOP, [], "acme/open", True),
        (SHOP, [], "acme/vault", False),
        (SHOP, ["acme/vault"], "acme/vault", False),
        (PRIVATE_SHOP, [], "acme/vault", False),
        (PRIVATE_SHOP, ["Acme/Vault"], "acme/vault", True),
    ],
)
async def test_which_other_repositories_are_read(source, asking, readable, other, is_read):
    found = await fetch(source, f"see {other}#3", asking=asking, readable=readable)
    assert found.missing == (() if is_read else (f"{other}#3",))
    assert (("issue", other, 3) in source.asked) is is_read


@pytest.mark.parametrize(("home", "missing"), [("acme/vault", ("#4",)), ("acme/open", ())])
async def test_a_transferred_issue_is_judged_by_its_new_repository(source, home, missing):
    source.add("acme/shop", 4, moved_to=home)
    assert (await fetch(source, "see #4")).missing == missing


def test_text_that_is_too_complex_to_read_refers_to_nothing():
    sparse_table = f"{'|a' * 250}\n{'|-' * 250}\n" + "a\n" * 250
    assert not any(find_references(f"See #2\n\n{sparse_table}", SHOP))


THEIRS = "https://github.com/other/lib/issues/7"


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        (f"[issue #1]({THEIRS})", ["other/lib#7"]),
        (f"see [#1]({THEIRS})", ["other/lib#7"]),
        (f"[[bug] `a[0]` fixes\n#1 \\] GH-2]({THEIRS})", ["other/lib#7"]),
        (f"[https://github.com/acme/shop/pull/1]({THEIRS})", ["other/lib#7"]),
        (f'<a href="{THEIRS}"><b>PR #1</b></a>, see #2', ["other/lib#7", "acme/shop#2"]),
        ("[issue #1](/other/lib/issues/7)", ["other/lib#7"]),
        ("[issue #1](../pull/2)", ["acme/shop#2"]),
        ("[issue #1](https://tracker.test/a_(b))", []),
        ("[issue #1]()", []),
        (f"[see #1] and [it]({THEIRS})", ["acme/shop#1", "other/lib#7"]),
        (f"[ see #1\n\nit]({THEIRS})", ["acme/shop#1", "other/lib#7"]),
    ],
)
def test_a_link_refers_to_its_target_alone(text, targets):
    assert [f"{each.repository}#{each.number}" for each in find_references(text, SHOP)] == targets
