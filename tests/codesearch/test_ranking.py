import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.codesearch.history.reader import History
from app.codesearch.ranking.investigate import investigate
from app.codesearch.results import FileKind, Query
from tests.support.repositories import index_of


def functions(*names):
    return "".join(f"def {name}(order):\n" + "    step(order)\n" * 10 + "\n" for name in names)


FILES = {
    "shop/cart.py": "from shop import money\n"
    + functions("open_cart", "apply_coupon", "close_cart"),
    "shop/money.py": functions("round_cents"),
    "shop/shipping.py": functions("quote", "dispatch")
    + 'E = "parcel exceeds carrier weight limit"',
    "shop/carrier.py": "# carrier limit, carrier weight, parcel limit, parcel weight\n",
    "shop/AGENTS.md": "Keep money in cents.",
    "engine/Cargo.toml": "[package]",
    "engine/src/ledger.rs": "pub fn settle() {}\n\n#[cfg(test)]\nmod tests {\n    fn a() {}\n}\n",
    "server/invoice.go": "package server\nfunc RenderInvoice() {}\n",
    "server/invoice_test.go": "package server\nfunc TestOutput() {}\n",
    "vendor/coupons/coupon.py": functions("apply_coupon") * 5,
    "tests/test_cart.py": "def test_empty(): ...\n",
    "tests/test_checkout.py": "from shop.cart import apply_coupon\napply_coupon(1)\n",
    "docs/coupons.md": "How to apply a coupon.\n",
    "shop.toml": "coupon_limit = 1\n",
    ".github/workflows/test.yml": "runs-on: windows\n",
    ".github/CONTRIBUTING.md": "Be kind.",
    "CLAUDE.md": "Run the checks.",
    "pyproject.toml": "[project]",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("ranking"), FILES)


@pytest.fixture(scope="module")
def ask(index):
    return lambda title, top=10, **rest: investigate(
        index, History(), Query(title=title, **rest), top
    )


def paths(files):
    return [file.path for file in files]


def test_a_named_symbol_gives_its_file_lines_and_reason(ask):
    first = ask("`apply_coupon` forgets the discount").files[0]
    assert first.path == "shop/cart.py"
    assert (first.ranges[0].start, first.ranges[0].end) == (14, 25)
    assert first.symbols[0].name == "apply_coupon"
    assert "defines apply_coupon" in first.reasons


def test_tests_docs_and_configuration_come_apart_from_the_source(ask):
    findings = ask("`apply_coupon` forgets the discount")
    assert {file.kind for file in findings.files} == {FileKind.SOURCE}
    assert paths(findings.tests) == ["tests/test_cart.py", "tests/test_checkout.py"]
    assert "uses shop/cart.py" in findings.tests[1].reasons
    assert (findings.docs[0].path, findings.configuration[0].path) == (
        "docs/coupons.md",
        "shop.toml",
    )


def test_a_helper_that_shares_no_word_is_reached_through_an_import(ask):
    helper = ask("Coupons are off by one").files[1]
    assert (helper.path, helper.reasons) == ("shop/money.py", ("used by a leading file",))


def test_a_frame_finds_its_function_though_the_line_has_moved(ask):
    first = ask("Crash", body='File "/lib/shop/shipping.py", line 2, in dispatch').files[0]
    assert (first.path, first.symbols[0].name) == ("shop/shipping.py", "dispatch")
    assert "in the stack trace" in first.reasons


def test_a_quoted_message_outranks_its_scattered_words(ask):
    findings = ask("Crash", body="It prints: parcel exceeds carrier weight limit")
    quoting = [file for file in findings.files if any("exact words" in r for r in file.reasons)]
    assert paths(quoting) == ["shop/shipping.py"]


@pytest.mark.parametrize("extra", [{"comments": ["See shop/money.py."]}, {"guidance": "cents"}])
def test_comments_and_guidance_count(ask, extra):
    assert paths(ask("Wrong").files) == []
    assert ask("Wrong", **extra).files[0].path == "shop/money.py"


@pytest.mark.parametrize(
    ("title", "first"),
    [
        ("Document how to apply a coupon", "docs/coupons.md"),
        ("Add tests for checkout", "tests/test_checkout.py"),
        ("CI fails on Windows", ".github/workflows/test.yml"),
        ("Coupons are missing from docs/coupons.md", "docs/coupons.md"),
        ("Be kind", ".github/CONTRIBUTING.md"),
    ],
)
def test_an_issue_that_is_not_about_code_ranks_its_subject_first(ask, title, first):
    assert ask(title).files[0].path == first


def test_go_and_rust_keep_tests_in_their_own_places(ask):
    assert ask("RenderInvoice is slow").tests[0].path == "server/invoice_test.go"
    inline = ask("settle() panics").tests[0]
    assert (inline.path, inline.ranges[0].start) == ("engine/src/ledger.rs", 4)


def test_conventions_are_the_projects_and_those_around_the_leading_files(ask):
    shared = ["CLAUDE.md", ".github/CONTRIBUTING.md", "pyproject.toml"]
    assert paths(ask("settle() panics").conventions) == [*shared, "engine/Cargo.toml"]
    assert paths(ask("round_cents").conventions) == [shared[0], "shop/AGENTS.md", *shared[1:]]


def test_the_map_lists_folders_and_skips_those_that_only_lead_to_another(ask):
    lines = ask("Anything").repository_map.split("\n")
    assert "shop/ (4 source, 1 docs)" in lines
    assert [line for line in lines if "vendor" in line] == ["vendor/coupons/ (1 vendored)"]
    assert lines[-1] == "At the top: CLAUDE.md, pyproject.toml, shop.toml"


PIECES = [*FILES, *'`(:"\\/.*\n\0 ', "cart", "::", "File ", ", line 0", ":99999", "İ", "缓", "AND"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join))
def test_any_text_gives_ranges_that_exist(index, text):
    findings = investigate(index, History(), Query(title=text, body=text), 3)
    assert len(findings.files) <= 3
    for file in (*findings.files, *findings.tests, *findings.docs, *findings.conventions):
        assert file.ranges
        assert file.reasons
        line_count = len(FILES[file.path].splitlines())
        assert all(1 <= lines.start <= lines.end <= line_count for lines in file.ranges)
