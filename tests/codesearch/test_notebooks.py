import json

import pytest

from app.codesearch.index.outline import outline
from app.codesearch.results import Query, SkipReason
from app.codesearch.snapshots.snapshot import MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES
from app.codesearch.workspace import Workspaces
from app.github.payloads import changed_file_from
from app.notebooks import DAMAGED, notebook_text
from tests.support.notebooks import code, markdown, notebook
from tests.support.repositories import commit

SPLIT = "def split_rows(frame):\n    return frame.sample()\n"
SAVED = notebook(code(SPLIT, picture_bytes=400), code("SEED = 1\nRATE = 2"))


def names(content):
    return [found.name for found in outline("a.ipynb", notebook_text(content))]


@pytest.mark.parametrize("where", ["remote", "local"])
async def test_a_notebook_is_ranked_and_read_as_its_cells(where, tmp_path, warm_workers):
    cells = markdown(f"class Notes\n![](data:image/png;base64,{'R0lG' * 9})"), code("%time f(")
    files = {
        "train.ipynb": notebook(*cells, code(SPLIT, picture_bytes=2 * MAX_FILE_BYTES)),
        "long.ipynb": notebook(code("x = 1 " * MAX_FILE_BYTES)),
        "huge.ipynb": notebook(code(SPLIT, picture_bytes=MAX_NOTEBOOK_BYTES)),
    }
    commit(project := tmp_path / "project", files)
    async with Workspaces(tmp_path / "cache") as workspaces:
        remote = workspaces.remote(1, str(project), None, branch="main")
        async with remote if where == "remote" else workspaces.local(project) as workspace:
            lines = (await workspace.read("train.ipynb")).splitlines()
            (symbol,) = await workspace.symbols("train.ipynb")
            ranking = await workspace.investigate(Query(title="`split_rows` needs a seed"))

            assert workspace.coverage.skipped == {SkipReason.TOO_LARGE: 2}
    assert lines[1:] == [
        "# %% [markdown]",
        "# class Notes",
        "# ![](data:image/png;base64,[base64 left out])",
        "# %%",
        "%time f(",
        "# %%",
        *SPLIT.splitlines(),
    ]
    assert lines[symbol.start - 1 : symbol.end] == SPLIT.splitlines()
    assert [file.path for file in ranking.files] == ["train.ipynb"]


def test_outputs_and_the_layout_of_the_json_change_no_line():
    cleared = json.loads(notebook(code(SPLIT), code("SEED = 1\r\nRATE = 2")))
    assert notebook_text(json.dumps(cleared)) == notebook_text(SAVED)


def test_cells_are_parsed_in_the_kernels_language():
    assert names(notebook(code("total <- function(cart) {\n}"), language="R")) == ["total"]
    assert names(notebook(code("val rate = 1"), language="scala")) == ["rate"]


def test_the_older_format_is_read():
    cells = [{"cell_type": "code", "input": [SPLIT]}]
    assert names(json.dumps({"worksheets": [{"cells": cells}]})) == ["split_rows"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SAVED[: SAVED.index("RATE")], "split_rows SEED"),
        (SAVED.replace('    "RATE', '<<<<<<< HEAD\n=======\n    "RATE'), "split_rows SEED RATE"),
        (SAVED.replace('"cells": [', '"cells": [null,'), "split_rows SEED RATE"),
    ],
    ids=["cut off", "conflict", "not a cell"],
)
def test_a_damaged_notebook_gives_the_cells_that_are_left(content, expected):
    text = notebook_text(content)
    assert names(content) == expected.split()
    assert DAMAGED in text and "printed" not in text and "iVBO" not in text


@pytest.mark.parametrize("content", ["", "[]", "null", '{"cells": 1}', "[" * 5000, SPLIT], ids=len)
def test_a_file_without_cells_is_kept_as_it_is(content):
    assert notebook_text(content) == content


def test_half_a_surrogate_pair_can_be_stored():
    assert notebook_text(notebook(code("a = '\ud800'"))).encode().endswith(b"a = '?'\n")


def test_a_pull_requests_diff_keeps_its_lines_and_loses_its_pictures():
    patch = "".join(f"+{line}\n" for line in SAVED.splitlines())
    file = changed_file_from({"filename": "a.ipynb", "status": "added", "patch": patch})
    assert file.patch == patch.replace("iVBO" * 100, "[base64 left out]") != patch
