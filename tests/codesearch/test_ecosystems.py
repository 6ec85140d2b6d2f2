"""Ranking in the layouts and the ways of reporting that other languages have."""

import pytest

from app.codesearch.history.reader import History
from app.codesearch.ranking.clues import extract_clues
from app.codesearch.ranking.investigate import investigate
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.results import Query
from tests.support.repositories import index_of

PARTS = {
    f"web/src/{name}.js": f"function {name}Basket() {{\n" + "  step();\n" * 130 + "}\n"
    for name in ("open", "price", "weigh", "close")
}
FILES = {
    **PARTS,
    "web/lib/shop.esm.js": "".join(PARTS.values()),
    "web/es/price.js": PARTS["web/src/price.js"],
    "web/lib/weigh.js": "function weighLetter() {}\n",
    "web/index.js": "export function checkout(options) {}\n",
    "web/index.d.ts": "export function checkout(options: Options): void;\n",
    "web/rules/no-empty-cart.js": "report();\n",
    "web/rules/cart-no-empty.js": "report();\n",
    "web/examples/addons/GiftWrapper.js": "class GiftWrapper {}\n",
    "cmd/order/list/list.go": "package list\nfunc Run() {}\n",
    "cmd/list/order.go": "package list\nfunc Run() {}\n",
    "ledger/book.go": "package ledger\nfunc Post() { roundCents(1) }\n",
    "ledger/money.go": "package ledger\nfunc roundCents(n int) {}\n",
    "ledger/audit.go": "package ledger\nfunc Audit() {}\n",
    "org/shop/Till.java": "package org.shop;\nclass Till { Drawer drawer; }\n",
    "org/shop/Drawer.java": "package org.shop;\nclass Drawer {}\n",
    "org/shop/Shelf.java": "package org.shop;\nclass Shelf {}\n",
    "org/shop/api/Refunds.java": "interface Refunds {\n" + "  void go(boolean late);\n" * 9 + "}",
    "org/shop/core/Refunds.java": "class Refunds { void go() {\n"
    + "  if (late) go();\n" * 9
    + "}}",
    "README.md": "A shop.\n",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("ecosystems"), FILES)


@pytest.fixture(scope="module")
def ranked(index):
    def paths(title, body=""):
        return [
            file.path
            for file in investigate(index, History(), Query(title=title, body=body), 30).files
        ]

    return paths


@pytest.mark.parametrize(
    ("title", "body", "first"),
    [
        ("Wrong exit code", "```\n$ shop order list --all\n```", "cmd/order/list/list.go"),
        ("Refunds are wrong", "", "org/shop/core/Refunds.java"),
        ("Wrong exit code from `order list`", "", "cmd/order/list/list.go"),
        ("False positive", "/* lint no-empty-cart: 2 */", "web/rules/no-empty-cart.js"),
        ("GiftWrapper: the basket is lost", "", "web/examples/addons/GiftWrapper.js"),
        ("Types: checkout lacks an option", "", "web/index.d.ts"),
        ("checkout lacks an option", "", "web/index.js"),
        ("priceBasket() fails where README.md exists", "", "web/src/price.js"),
        ("Mistake about priceBasket() in README.md", "", "README.md"),
    ],
)
def test_the_file_that_is_meant_comes_first(ranked, title, body, first):
    assert ranked(title, body)[0] == first


def test_built_copies_are_left_out_and_a_file_of_the_same_name_is_not(ranked):
    assert set(ranked("Cannot price or weigh a basket")) == {*PARTS, "web/lib/weigh.js"}


@pytest.mark.parametrize(
    "frame", ["at weighBasket (shop.esm.js?2b0e:640:1)", "weighBasket@http://localhost/all.js:9:1"]
)
def test_a_frame_in_a_bundle_is_traced_by_its_function(index, frame):
    first = investigate(index, History(), Query(title="Crash", body=frame), 1).files[0]
    assert (first.path, first.reasons[0]) == ("web/src/weigh.js", "in the stack trace")


@pytest.mark.parametrize(
    ("user", "used"),
    [("ledger/book.go", "ledger/money.go"), ("org/shop/Till.java", "org/shop/Drawer.java")],
)
def test_a_file_uses_its_own_package_without_importing_it(index, user, used):
    assert list(parsed_file(index, user).imports) == [used]


def test_forms_and_environment_dumps_are_not_searched_for():
    dump = "".join(f'GO{name}="/cache"\n' for name in "ABCDEFGH")
    form = "- [X] Follow our Code of Conduct\n  CPU: (8) arm\n_No response_\nrustc 1.66.0 (abc)"
    body = f"{dump}\n{form}\nPROXY=socks\n- [ ] Refund"
    assert set(extract_clues(Query(title="", body=body)).terms) == {"proxi", "sock", "refund"}
