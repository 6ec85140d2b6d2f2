import pytest

from app.domain.triage import Owner
from app.triage.owners import find_owners

pytestmark = pytest.mark.asyncio(loop_scope="module")

RULES = "/pay/ @acme/payments @Cashier\n# Équipe\n*.md docs@example.com\n/till/ @cashier"


@pytest.fixture
def ownership(workspaces, tmp_path):
    async def of(files, paths, hidden=()):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        async with workspaces.local(tmp_path, hidden=hidden) as workspace:
            return await find_owners(paths, workspace)

    return of


@pytest.mark.parametrize(
    "saved",
    [
        RULES.encode(),
        RULES.replace("\n", " \r\n").encode("utf-8-sig"),
        RULES.replace("\n", "\r\n").encode("utf-16"),
        RULES.replace("\n", "\r").replace(" @", "\xa0@").encode("cp1252"),
    ],
    ids=["clean", "bom-crlf", "utf-16", "legacy"],
)
async def test_a_file_as_people_save_it(ownership, saved):
    found = await ownership({"CODEOWNERS": saved}, ["pay/a.py", "a.md", "till/b.py", "c.py"])
    assert found.owners == (
        Owner(name="@Cashier", files=("pay/a.py", "till/b.py")),
        Owner(name="@acme/payments", files=("pay/a.py",)),
        Owner(name="docs@example.com", files=("a.md",)),
    )
    assert (found.assignee, found.notes) == ("Cashier", ())


async def test_the_first_place_that_has_a_file_is_the_only_one(ownership):
    assert "no CODEOWNERS" in (await ownership({"src/CODEOWNERS": b"* @no"}, ["a"])).notes[0]
    assert (await ownership({"docs/CODEOWNERS": b"* @docs"}, ["a"])).assignee == "docs"
    assert (await ownership({"CODEOWNERS": b"* @root"}, ["a"])).assignee == "root"
    empty = await ownership({".github/CODEOWNERS": b""}, ["a"])
    assert (empty.file, empty.owners) == (".github/CODEOWNERS", ())
    hidden = await ownership({}, ["a"], hidden=[".github/"])
    assert hidden.owners == ()
    assert "hidden by policy" in hidden.notes[0]


async def test_the_assignee_is_the_person_nearest_to_the_best_file(ownership):
    rules = {"CODEOWNERS": b"* @lead\na @expert\nb @acme/team b@example.com\nc expert"}
    found = await ownership(rules, ["b", "a", "c", "d", "e"])
    assert found.assignee == "expert"
    assert found.notes[0].endswith("line 4.")
    assert (await ownership(rules, ["b"])).assignee is None
