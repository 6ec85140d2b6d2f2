import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.codesearch.index.outline import MAX_PASSAGE_LINES, Definition, outline, passages
from app.codesearch.words import terms

SOURCES = {
    "a.py": ("RATE = 1\nclass Cart:\n    @property\n    async def total(self):\n        x = 1\n",
             "RATE Cart Cart.total"),
    "a.js": ("const fs = require('fs');\nconst RATE = 1;\nexport const pay = () => 1;\n"
             "class Cart {\n  total() {}\n}\nCart.prototype.clear = function () {};\n",
             "RATE pay Cart Cart.total Cart.clear"),
    "a.ts": ("type Id = string;\ninterface Priced {\n  price(): number;\n}\n"
             "export abstract class Cart<T> {\n  total = () => 1;\n}\n",
             "Id Priced Priced.price Cart Cart.total"),
    "a.tsx": ("export function Badge() {\n  return <b>x</b>;\n}\n", "Badge"),
    "a.go": ("package shop\nvar (\n\tErrEmpty = 1\n)\ntype Cart[T any] struct{}\n"
             "func (c *Cart[T]) Total() int { return 0 }\nfunc New() {}\n",
             "ErrEmpty Cart Cart.Total New"),
    "a.rs": ("mod tax;\npub struct Cart<T>(T);\nimpl<T> fmt::Display for Cart<T> {\n"
             "    fn fmt(&self) {}\n}\nmacro_rules! price { () => {} }\n",
             "Cart Cart.fmt price"),
    "A.java": ("class Cart {\n  int rate;\n  Cart() {}\n  enum State {\n    OPEN\n  }\n}\n",
               "Cart Cart.rate Cart.Cart Cart.State State.OPEN"),
    "a.c": ("#define RATE 1\nstruct cart { int n; };\nint declared(void);\n"
            "static char *label(struct cart *c) { return 0; }\n",
            "RATE cart label"),
    "a.cpp": ("namespace shop {\nclass Cart {};\nint &Cart::total() { return n; }\n}\n",
              "shop shop.Cart Cart.total"),
    "a.rb": ("module Shop\n  class Cart\n    def self.open; end\n    def empty?; end\n  end\nend\n",
             "Shop Shop.Cart Cart.open Cart.empty?"),
    "A.cs": ("namespace Shop;\nclass Cart {\n  int Rate { get; }\n  void Pay() {}\n}\n",
             "Cart Cart.Rate Cart.Pay"),
    "a.php": ("<?php\nclass Cart {\n  const RATE = 1;\n  function total() {}\n}\n",
              "Cart Cart.RATE Cart.total"),
    "a.kt": ("data class Cart(val n: Int) {\n    private fun total(): Int {\n    }\n}\n",
             "Cart Cart.total"),
    "a.sh": ("deploy() {\n  echo\n}\n", "deploy"),
    "a.md": ("class Cart is not code here\n", ""),
}  # fmt: skip


@pytest.mark.parametrize("path", SOURCES)
def test_each_language_gives_its_definitions(path):
    text, expected = SOURCES[path]
    assert [found.at(path).qualified_name for found in outline(path, text)] == expected.split()


@pytest.mark.parametrize(("path", "lines"), [("a.py", (4, 5)), ("a.go", (6, 6)), ("a.kt", (2, 3))])
def test_a_definition_knows_its_lines(path, lines):
    (total,) = (found for found in outline(path, SOURCES[path][0]) if found.name.lower() == "total")
    assert (total.start, total.end) == lines


def test_a_syntax_error_loses_only_its_own_definition():
    assert "sound" in [found.name for found in outline("a.py", "def sound(): ...\ndef (:\n")]


def test_endless_broken_syntax_keeps_what_came_before():
    found = outline("a.js", "function sound() {}\n" + "(\n" * 100_000)
    assert [definition.name for definition in found] == ["sound"]


def test_a_file_too_slow_to_parse_is_outlined_by_its_keywords():
    found = outline("a.py", "RATE = 1\n" + "# note\n" * 30_000 + "def total():\n    pass\n")
    assert found == [Definition("total", "function", 30_002, 30_003)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 300)), st.integers(300, 400))
def test_passages_cover_each_line_once(starts, line_count):
    definitions = [Definition("f", "function", start, start) for start in sorted(starts)]
    spans = [range(start, end + 1) for start, end in passages(definitions, line_count)]
    assert [line for span in spans for line in span] == list(range(1, line_count + 1))
    assert all(0 < len(span) <= MAX_PASSAGE_LINES for span in spans)


def test_spellings_of_a_name_share_their_terms():
    assert terms("parseHTTPHeaders") == terms("parse_http_headers")
    assert terms("Parsing the HTTP header") == terms("parseHTTPHeaders")[:-1]
    assert terms("“Grid3D”—größe 缓存") == ["grid", "3d", "grid3d", "größe", "缓", "存"]
