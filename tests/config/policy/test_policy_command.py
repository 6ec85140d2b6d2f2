"""`groundplan policy`, as a person runs it."""

import json

import pytest

from app.cli.main import main
from tests.support.policies import FILE
from tests.support.repositories import write


@pytest.fixture
def groundplan(tmp_path, monkeypatch, capsys):
    """Runs in a subfolder of a checkout, and gives the exit status, the output and the errors."""
    for folder in (".git", "src"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "src")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["groundplan", "policy", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_init_writes_a_start_that_changes_nothing(groundplan):
    assert "There is no .github/groundplan.yml" in groundplan("check")[1]
    before = json.loads(groundplan("check", "--json")[1])
    assert groundplan("init")[0] == 0
    assert groundplan("check")[1].startswith(f"{FILE} is valid.")
    after = json.loads(groundplan("check", "--json")[1])
    assert after == before | {"source": {"origin": "repository", "name": FILE}}


@pytest.mark.parametrize("name", ["groundplan.yml", "groundplan.yaml"])
def test_init_overwrites_nothing(groundplan, tmp_path, name):
    file = tmp_path / ".github" / name
    file.parent.mkdir()
    file.write_text("footer: mine")
    status, _, errors = groundplan("init")
    assert (status, file.read_text(), list(file.parent.iterdir())) == (1, "footer: mine", [file])
    assert "exists already" in errors


def test_a_named_files_paths_resolve_from_the_root(groundplan, tmp_path):
    (tmp_path / "how.md").write_text("Be brief.")
    (tmp_path / "src" / "try.yml").write_text("instructions: {planning: {path: how.md}}")
    policy = json.loads(groundplan("check", "try.yml", "--json")[1])
    assert policy["instructions"]["planning"] == "Be brief."
    assert "does not exist" in groundplan("check", "try.yml", "--path", ".")[2]


def test_an_invalid_file_exits_1_with_the_line_and_the_fix(groundplan, tmp_path):
    (tmp_path / "src" / "try.yml").write_text("version: 1\nrols: {}")
    status, output, errors = groundplan("check", "try.yml", "--json")
    assert status == 1
    assert "`try.yml`, line 2: The key `rols` is unknown. Did you mean `roles`?" in errors
    assert json.loads(output)["error"]["line"] == 2


def test_a_second_file_is_noticed_when_the_first_is_named(groundplan, tmp_path):
    groundplan("init")
    (tmp_path / ".github" / "groundplan.yaml").touch()
    assert "only one can be the policy" in groundplan("check", tmp_path / FILE)[2]


def test_a_missing_file_is_not_the_built_in_policy(groundplan):
    status, _, errors = groundplan("check", "absent.yml")
    assert status == 1
    assert "`absent.yml` cannot be read" in errors


def test_each_pattern_is_counted_and_one_without_effect_is_named(groundplan, tmp_path, monkeypatch):
    files = dict.fromkeys(["db/a.sql", "db/b.csv", "db/open.csv"], "")
    write(tmp_path, files | {FILE: "hidden_paths: ['*.{sql,csv}', '!open.csv', intrenal/]"})
    monkeypatch.setenv("HOME", str(tmp_path))
    status, output, errors = groundplan("check", "--path", "~")
    assert status == 0
    assert "`*.{sql,csv}` hides 2 files" in output
    assert "`!open.csv` uncovers 1 file" in output
    assert errors == f"Warning: `intrenal/` hides no file in {tmp_path}. Check its spelling.\n"
    assert groundplan("check", "--json")[2] == errors
