"""Stack traces, paths and imports, in each language's own form."""

import pytest

from app.codesearch.ranking.locator import WEAK_MATCH, Locator
from app.codesearch.ranking.parsed_files import find_imports
from app.codesearch.ranking.stack_traces import parse_frames

PATHS = """shop/cart.py shop/tax.py shop/pay/__init__.py legacy/cart.py internal/cart/total.go
    internal/tax/total.go panic.go crates/shop-core/src/cart/mod.rs crates/shop-core/src/tax.rs
    core/src/main/java/org/shop/Cart.java core/src/main/java/org/old/Cart.java src/cart/total.ts
    src/cart/index.ts lib/shop/cart.rb src/Shop/Cart.cs src/Model/Cart.php src/cart.c
    include/shop/cart.h""".split()  # noqa: SIM905
LOCATOR = Locator(PATHS)
TRACES = {
    "shop/cart.py": 'Traceback (most recent call last):\n  File "run.py", line 3, in <module>\n'
    '  File "C:\\Program Files\\site-packages\\shop\\cart.py", line 12, in total\nKeyError: 1',
    "shop/tax.py": "tests/test_a.py:3: in test_a\n    f()\nshop/tax.py:12: in total\n    x[1]",
    "internal/cart/total.go": "goroutine 1 [running]:\nexample.com/shop/internal/cart.(*Cart).total"
    "(0xc0, {0x1})\n\t/go/pkg/mod/example.com/shop@v1.2.0/internal/cart/total.go:12 +0x1d\n"
    "main.main()\n\t/work/main.go:3 +0x2",
    "crates/shop-core/src/cart/mod.rs": "   4: shop_core::cart::Cart::total::h0123456789abcdef\n"
    "      at /registry/shop-core-0.3.1/src/cart/mod.rs:12:9\n   5: main\n      at ./src/main.rs:3",
    "core/src/main/java/org/shop/Cart.java": "java.lang.IllegalStateException\n"
    "\tat app//org.shop.Cart$Line.total(Cart.java:12)\n\tat com.user.Main.main(Main.java:3)",
    "src/cart/total.ts": "TypeError: x\n    at async Cart.total (file:///app/node_modules/shop/dist/"
    "cart/total.mjs:12:5)\n    at /app/main.js:3:1",
    "lib/shop/cart.rb": "/gems/shop-1.0/lib/shop/cart.rb:12:in 'Shop::Cart#total'\n"
    "\tfrom main.rb:3:in `<main>'",
    "src/Shop/Cart.cs": "   at Shop.Cart.total(Int32 n) in C:\\build\\Shop\\Cart.cs:line 12\n"
    "   at Program.Main() in C:\\app\\Program.cs:line 3",
    "src/Model/Cart.php": "#0 /vendor/shop/src/Model/Cart.php(12): round()\n#1 /run.php(3): f()",
    "src/cart.c": "    #0 0x4f1 in total /build/src/cart.c:12:3\n    #1 0x4f2 in main main.c:3",
}


@pytest.mark.parametrize("path", TRACES)
def test_the_innermost_frame_is_found_in_the_repository(path):
    inner, outer = sorted(parse_frames(TRACES[path]), key=lambda frame: frame.depth)
    assert (inner.line, outer.line) == (12, 3)
    assert inner.function == ("" if path.endswith(".php") else "total")
    assert LOCATOR.file(inner.file) == {path: 1.0}


def test_each_cause_is_a_trace_of_its_own():
    trace = "at a.B.c(B.java:1)\nat a.B.d(B.java:2)\nCaused by: E\nat a.F.g(F.java:3)"
    assert [frame.depth for frame in parse_frames(trace)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("mention", "shares"),
    [
        ("cart.py", {"shop/cart.py": 0.5, "legacy/cart.py": 0.5}),
        ("//example.com/acme/shop/blob/main/legacy/cart.py", {"legacy/cart.py": 1.0}),
        ("/site-packages/other/tax.py", {"shop/tax.py": WEAK_MATCH}),
        ("/usr/local/go/src/runtime/panic.go", {"panic.go": WEAK_MATCH}),
        ("/opt/go/1.19/libexec/src/runtime/panic.go", {"panic.go": WEAK_MATCH}),
        ("/home/u/go/src/example.com/shop/panic.go", {"panic.go": 1.0}),
        ("/registry/acme-shop-core-0.3.1/src/tax.rs", {"crates/shop-core/src/tax.rs": 1.0}),
        ("tax.java", {}),
    ],
)
def test_an_unsure_path_counts_for_less(mention, shares):
    assert LOCATOR.file(mention) == shares


@pytest.mark.parametrize(
    ("importer", "text", "expected"),
    [
        ("shop/cart.py", "import os\nfrom shop import tax", "shop/tax.py"),
        ("shop/cart.py", "from .pay import charge", "shop/pay/__init__.py"),
        ("shop/pay/__init__.py", "from .. import tax", "shop/tax.py"),
        ("src/cart/index.ts", "import {a} from './total.js'", "src/cart/total.ts"),
        ("test/a.js", "const cart = require('../src/cart')", "src/cart/index.ts"),
        ("crates/shop-core/src/lib.rs", "use crate::tax::Rate;", "crates/shop-core/src/tax.rs"),
        ("crates/shop-core/src/cart/mod.rs", "use super::{tax, Id};",
         "crates/shop-core/src/tax.rs"),
        ("crates/shop-core/src/lib.rs", "use crate::{\n  gone::{self, A as B},\n  tax::{Rate},\n};",
         "crates/shop-core/src/tax.rs"),
        ("tests/a.rs", "use shop_core::cart::{Cart};", "crates/shop-core/src/cart/mod.rs"),
        ("A.java", "import static org.shop.Cart.total;", "core/src/main/java/org/shop/Cart.java"),
        ("main.go", 'import (\n\t"fmt"\n\tt "example.com/shop/internal/tax"\n)',
         "internal/tax/total.go"),
        ("lib/shop.rb", "require 'shop/cart'", "lib/shop/cart.rb"),
        ("a.php", "use App\\Model\\Cart;", "src/Model/Cart.php"),
        ("src/cart.c", '#include "shop/cart.h"', "include/shop/cart.h"),
    ],
)  # fmt: skip
def test_imports_lead_to_files(importer, text, expected):
    assert list(find_imports(importer, text, LOCATOR)) == [expected]
