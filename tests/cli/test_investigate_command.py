import json
import os
import subprocess
import sys

import pytest

from app.errors import Failure
from app.investigation.issue_file import read_issue_file
from tests.support.repositories import write

ISSUE = "Coupons fail at the café\n\n    apply_coupon(1)\nThanks\n"


@pytest.fixture
def run(tmp_path):
    files = {
        "coupon.py": "def apply_coupon(): ...",
        "\x1b[2Jcafé.py": "coupon",
        ".env": "DATABASE_URL=x",
    }
    project = write(tmp_path / "project", files)
    write(tmp_path, {"issue.txt": ISSUE})
    environment = {"PATH": os.environ["PATH"], "GROUNDPLAN_DATA_DIR": str(tmp_path / "data")}
    command = [sys.executable, "-m", "app.cli", "investigate", "--issue-file", "../issue.txt"]
    return lambda *options: subprocess.run(
        [*command, *options], cwd=project, env=environment, capture_output=True, text=True
    )


def test_json_lists_the_best_files_and_needs_no_credentials(run):
    files = json.loads(run("--path", ".", "--top", "1", "--json").stdout)["files"]
    assert [file["path"] for file in files] == ["coupon.py"]


def test_text_shows_lines_and_coverage_and_cannot_drive_the_terminal(run):
    output = run().stdout
    assert "1. coupon.py  lines 1-1" in output
    assert "\\x1b[2Jcafé.py" in output
    assert output.endswith(
        "Searched 2 of 3 files. Skipped: credential files (1). "
        "The commit history was not read: the files are in no git commit.\n"
    )


def test_a_missing_folder_is_one_clear_line(run):
    result = run("--path", "gone")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.endswith("gone is not a folder.\n")


@pytest.mark.parametrize(
    "saved",
    [
        ISSUE.encode("utf-8-sig"),
        ISSUE.replace("\n", "\r\n").encode("utf-16"),
        ISSUE.replace("\n", "\r").encode("cp1252"),
        f"\n\n# {ISSUE}\n\n".encode(),
    ],
)
def test_an_issue_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    issue = read_issue_file(write(tmp_path, {"issue": saved}) / "issue")
    assert (issue.title, issue.body) == ("Coupons fail at the café", "    apply_coupon(1)\nThanks")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "No such file"), ("blank", "is empty"), ("zip", "not text"), ("big", "over 1 MiB")],
)
def test_a_bad_issue_file_names_its_cause(tmp_path, name, cause):
    write(tmp_path, {"blank": " \n", "zip": b"PK\3\4\0\0\1", "big": "x" * (2**20 + 1)})
    with pytest.raises(Failure, match=cause):
        read_issue_file(tmp_path / name)
