import pytest

from app.codesearch.history.reader import History
from app.codesearch.ranking.investigate import investigate
from app.codesearch.results import Query
from tests.support.repositories import index_of

RUNNER = "def discard_warmup_rounds(rounds):\n    if rounds:\n        return rounds[1:]\n"
ISSUE = Query(title="`discard_warmup_rounds` keeps the first round")


def ranked(folder, files, query=ISSUE):
    return [file.path for file in investigate(index_of(folder, files), History(), query, 9).files]


@pytest.mark.parametrize(
    "folder",
    ["src/benchmark", "examples", "src/demo", "app/vendor", "testing", "lib/fixtures", "docs"],
)
def test_a_strong_match_comes_first_whatever_its_folder_is_called(tmp_path, folder):
    files = {f"{folder}/runner.py": RUNNER, "src/cli.py": "def main():\n    print('round')\n"}
    assert ranked(tmp_path, files)[0] == f"{folder}/runner.py"


def test_of_two_equal_matches_the_source_comes_first_and_installed_code_never(tmp_path):
    folders = ["examples", "src", "node_modules/timer", "tests"]
    files = {f"{folder}/runner.py": RUNNER for folder in folders}
    assert ranked(tmp_path, files) == ["src/runner.py", "examples/runner.py"]


def test_a_library_joined_into_one_header_is_left_out(tmp_path):
    def part(name):
        return "".join(f"int {name}_{n}() {{\n" + "  step();\n" * 200 + "}\n" for n in range(6))

    parts = {f"src/{name}.cpp": part(name) for name in ("parse", "print", "sort", "load", "save")}
    joined = "namespace shop {\n" + "".join(parts.values()) + "}\n"
    found = ranked(tmp_path, parts | {"single/shop.hpp": joined}, Query(title="parse_3() fails"))
    assert found[0] == "src/parse.cpp"
    assert "single/shop.hpp" not in found
