"""Definitions in components, in scripts, and in languages with and without a grammar."""

import pytest

from app.codesearch.index.outline import outline

PARSED = {
    "a.swift": ("let limit = 3\n@MainActor final class Cart<T> {\n  var sum: Int { let n = 1 }\n"
                "  init() {}\n  @objc func pay() -> Receipt {}\n  class func make() {}\n}\n"
                "enum State {\n  case open\n}\nextension Cart {\n  func clear() {}\n}\n"
                "protocol Priced {\n  func price()\n}\ntypealias Id = Int\n",
                "limit Cart Cart.sum Cart.init Cart.pay Cart.make State State.open Cart.clear "
                "Priced Priced.price Id"),
    "a.kt": ("const val LIMIT = 3\n@Serializable data class Cart(val n: Int) {\n  val sum = 1\n"
             "  companion object {\n    @JvmStatic fun make() = 1\n  }\n}\ntypealias Id = Int\n"
             "suspend fun <T> List<T>.second(): T = this[1]\nfun interface Rule {\n}\n",
             "LIMIT Cart Cart.sum Cart.make Id second Rule"),
    "a.scala": ("case class Cart(n: Int) {\n  val sum = 1\n}\nobject Shop:\n  def open = 2\n"
                "trait Priced {\n  def price: Int\n}\n",
                "Cart Cart.sum Shop Shop.open Priced Priced.price"),
    "a.tf": ('resource "aws_s3_bucket" "access-logs" {\n  dynamic "rule" {}\n}\n'
             'data "aws_ami" "base" {}\nvariable "region" {}\nmodule "vpc" {}\noutput "arn" {}\n'
             "locals {\n  prefix = 1\n}\n",
             "aws_s3_bucket.access-logs aws_ami.base var.region module.vpc output.arn "
             "local.prefix"),
    "a.lua": ("local function round() end\nfunction Cart:total() end\nCart.pay = function() end\n",
              "round Cart.total Cart.pay"),
    "a.ex": ("defmodule Shop.Cart do\n  def total(n) when n > 0, do: round(n)\n  defp tax, do: 1\n"
             "  def empty?(cart) do\n  end\nend\n",
             "Shop.Cart Cart.total Cart.tax Cart.empty?"),
    "a.bash": ("function roll-back {\n  :\n}\nlog::info() { :; }\n", "roll-back log.info"),
    "a.vue": ("<template>\n<p>def no</p>\n</template>\n<!-- <script>let old</script> -->\n"
              '<script setup lang="ts" generic="T extends A<B>">\ninterface Props {}\n'
              "const pay = (n: number) => n\n</script>\n"
              "<script>\nexport default {\n  methods: { clear() {} },\n}\n</script>\n",
              "Props pay clear"),
    "a.svelte": ("<script>\n  export let cart;\n  function pay() {}\n</script>\n<p>{cart}</p>\n",
                 "cart pay"),
    "a.astro": ("---\ninterface Props {}\n---\n<p>Hello</p>\n", "Props"),
    "bin/deploy": ("#!/usr/bin/env python3\nRATE = 1\n", "RATE"),
}  # fmt: skip
GUESSED = {
    "src/a.jq": ("def total(f): map(f) | add;\ndef tax: . * 2;\n", "total tax"),
    "a.dart": ("abstract class Cart {\n  Future<int> total(List<Item> all) async {\n"
               "    if (open) {\n      setState(() {\n      });\n    }\n  }\n  tax() => 1;\n}\n",
               "Cart Cart.total Cart.tax"),
    "a.zig": ("pub const Cart = struct {\n    pub fn total() u8 {}\n};\n", "Cart Cart.total"),
    "a.m": ("@implementation Cart\n- (void)payWith:(Card *)card {\n}\n@end\n", "Cart payWith"),
    "a.clj": ("(defn- cart-total [cart]\n  1)\n", "cart-total"),
    "a.r": ("total <- function(cart) {\n}\n", "total"),
    "a.hs": ("data Cart = Cart\ntotal :: Cart -> Int\ntotal _ = 1\n", "Cart total"),
    "a.erl": ("total(Cart) ->\n    sum(Cart).\n", "total"),
    "a.ml": ("let rec total cart =\n  let n = 1 in n\n", "total"),
    "a.sql": ("CREATE TABLE IF NOT EXISTS shop.carts (\n  id int\n);\n", "carts"),
    "a.ps1": ("Function Get-Total {\n}\n", "Get-Total"),
    "a.proto": ("service Shop {\n  rpc Pay(Cart) returns (Receipt);\n}\n", "Shop Shop.Pay"),
    "a.groovy": ("/*\n  this method takes the sum of all prices\n*/\n@Memoized def total() {}\n",
                 "total"),
    "src/a.csv": ("class Cart,1\n", ""),
}  # fmt: skip
SOURCES = PARSED | GUESSED


@pytest.mark.parametrize("path", SOURCES)
def test_each_language_gives_its_definitions(path):
    text, expected = SOURCES[path]
    assert [found.at(path).qualified_name for found in outline(path, text)] == expected.split()


@pytest.mark.parametrize(
    ("path", "name", "lines"),
    [
        ("a.vue", "pay", (7, 7)),
        ("a.vue", "clear", (11, 11)),
        ("a.astro", "Props", (2, 2)),
        ("a.tf", "access-logs", (1, 3)),
        ("a.dart", "total", (2, 7)),
    ],
)
def test_lines_are_those_of_the_whole_file(path, name, lines):
    found = outline(path, SOURCES[path][0])
    assert [(each.start, each.end) for each in found if each.name == name] == [lines]


@pytest.mark.parametrize("path", SOURCES)
def test_a_file_cut_off_anywhere_has_definitions_only_within_it(path):
    text = SOURCES[path][0]
    for cut in (text[:length] for length in range(len(text))):
        assert all(
            1 <= each.start <= each.end <= cut.count("\n") + 1 for each in outline(path, cut)
        )


def test_keywords_stand_in_where_a_grammar_rejects_valid_code():
    text = "class Cart { fun total() = 1 }\nclass Tax { val rate = 1 }\nfun pay() {\n}\n"
    assert {"Cart", "Tax", "pay"} <= {found.name for found in outline("a.kt", text)}


@pytest.mark.parametrize("ending", ["@Marker", "@Marker(" * 10_000], ids=["short", "too slow"])
def test_kotlin_that_ends_in_an_annotation_is_parsed_to_its_end(ending):
    assert "Cart" in [found.name for found in outline("a.kt", f"class Cart\n{ending}")]
