import pytest

from app.codesearch.history.commits import list_commits, read_commits
from app.codesearch.history.reader import History
from app.codesearch.ranking.investigate import investigate
from app.codesearch.results import Query
from app.codesearch.snapshots.git import Git
from tests.support.repositories import commit, git, index_of

FILES = {
    "shop/checkout.py": "def checkout(order):\n    return order.total\n",
    "shop/rates.py": "FACTOR = 3\n",
    "api/schema.py": "FIELDS = 3\n",
    "web/view.py": "LAYOUT = 3\n",
    "tests/test_cases.py": "def test_gift_voucher_expiry(): ...\n",
}


@pytest.fixture(scope="module")
def rank(tmp_path_factory):
    work = tmp_path_factory.mktemp("work")

    def change(message, files):
        commit(work, files)
        git(work, "commit", "-q", "--amend", "-m", message)

    change("Start", {"old/rates.py": "FACTOR = 1\n"})
    change("Fix the rounding of yen prices", {"old/rates.py": "FACTOR = 2\n"})
    change("Move things", {"old/rates.py": None, "shop/rates.py": "FACTOR = 2\n"})
    for number in range(3):
        change("Work", dict.fromkeys(["shop/checkout.py", "api/schema.py"], f"A = {number}\n"))
        change("Work", dict.fromkeys(["tests/test_cases.py", "web/view.py"], f"A = {number}\n"))
    history = History(read_commits(Git(work), list_commits(Git(work), "HEAD", 100)))
    index = index_of(tmp_path_factory.mktemp("index"), FILES)

    def rank(title, *, with_history=True):
        files = investigate(
            index, history if with_history else History(), Query(title=title), 9
        ).files
        return {file.path: file.reasons for file in files}

    return rank


def test_a_commit_that_resembles_the_issue_leads_to_its_file_even_after_a_move(rank):
    assert "shop/rates.py" not in rank("Yen rounding is off", with_history=False)
    assert rank("Yen rounding is off")["shop/rates.py"] == (
        "changed by earlier commits that resemble the issue",
    )


def test_a_file_that_changes_with_the_leading_one_follows_it(rank):
    assert list(rank("checkout() fails", with_history=False)) == ["shop/checkout.py"]
    assert list(rank("checkout() fails")) == ["shop/checkout.py", "api/schema.py"]


def test_a_file_that_changes_with_a_matching_test_is_found(rank):
    assert "web/view.py" not in rank("Voucher expiry is ignored", with_history=False)
    assert "web/view.py" in rank("Voucher expiry is ignored")
