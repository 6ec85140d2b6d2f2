"""Paths with their lines and symbols, hidden paths, and what commands run."""

from tests.names.shop import SHOP


async def test_paths_and_their_lines(expect):
    await expect(
        SHOP,
        found=[
            *("shop/basket.py:2-31", "rates.py", "./shop/tax/", "shop\\cli.py", "shop/**/*.py"),
            *("/home/dev/shop/shop/cli.py", "tests/test_basket.py::TestBasket::test_total"),
            "See [the basket](shop/basket.py#L3-L9).\n",
            "```3:9:shop/basket.py\ncode\n```",
        ],
        missing=[
            *("shop/coupon.py", "shop/rates.py", "shop/coupons/", "coupon.py"),
            *("shop/basket.py:2-32", "shop/basket.py:9-3", "tests/test_basket.py::test_coupon"),
            "It is in shop/coupon.py, near the top.\n",
            "It is in `shop/basket.py` (lines 30-40).",
            "It is at line 40 of `shop/basket.py`.",
            "```30:40:shop/basket.py\ncode\n```",
            "Add a guard in `shop/coupon.py`.",
            *("doc/coupons.md", "shop/progress_bar.py"),
            "```text\nshop/\n├── basket.py  # MODIFY\n└── coupon.py  # MODIFY\n```",
        ],
        unchecked=[
            *("origin/main", "text/html", "/etc/shop.toml", "dist/shop.js", "shop.local.toml"),
            *("path/to/file.py", "shop/*.rs", "Name them `shop/a_foo.py` and `shop/a_bar.py`."),
            "See [coupon.py](https://example.com/docs).\n",
        ],
    )


async def test_commands_run_something_that_is_there(expect):
    files = SHOP | {
        "docs/Makefile": "%: Makefile\n\tsphinx-build -M $@\n",
        "package.json": '{"scripts": {"lint:fix": "xo"}, "devDependencies": {"vite": "5"}}',
        "tests/runtests.py": "",
        "justfile": "release version:\n    echo\n",
        "shop_test.go": "package shop\n\nfunc TestTotalIsRounded() {}\n",
    }
    await expect(
        files,
        found=[
            *("make -j 4 lint", "npm run lint:fix", "just release 1", "go test -run TestTotal"),
            *("uv run pytest tests/test_basket.py -q", "pytest -k test_tot", "go run . --dry-run"),
            "cargo test -j 2 --test test_basket test_total",
            "python tests/runtests.py test_basket.TestBasket.test_total",
            "```console\n$ make test\nmake deploy is what it prints\n```",
        ],
        missing=[
            *("make lint deploy", "npm run build", "npm test", "pnpm build", "just deploy"),
            *("go test -run 'TestTotal|TestCoupon'", "python scripts/seed.py"),
            *("pytest -q tests/x.py", "pytest -xvs tests/x.py", "pytest --tb=short tests/x.py"),
            *(
                "python -m pytest tests/coupons",
                "pytest -k test_coupon",
                "go test -race ./tax2/...",
            ),
            *("go test ./basket/...", "cargo run --release -- --wet-run"),
            *("cargo test --test test_coupon", "cargo test --test test_basket test_coupon"),
            "python tests/runtests.py test_basket.TestBasket.test_coupon",
            "Create `tests/test_coupon.py`. Run `npm run tests`.",
            "```Bash\n# First\ncd shop-clone\nCI=1 make lint && make deploy\n```",
        ],
        unchecked=[
            *("pnpm vite", "```sh\ncd docs\nmake slides\n```", "go test net/http"),
            "- Test: `tests/test_coupon.py`\n\nRun `pytest tests/test_coupon.py::test_expiry -v`.",
            "```sh\npython shop/cli.py -o tests/x.py\npytest -q tests/x.py\n```",
        ],
        no_name=["pnpm install", "make <target>", "```python\nmake deploy\n```"],
    )


async def test_the_end_of_a_bare_pattern_is_no_path(expect):
    await expect(
        {".github/notes.md": "A shop."},
        no_name=["Files named *.skip.expect.txt are left out.\n"],
        found=["Read *.github/notes.md* first.\n"],
    )


async def test_a_path_is_suggested_only_if_its_name_is_alike(check):
    files = SHOP | {"go.mod": ""}
    [names] = await check(files, "`docs/nope.md` `docs/guides.md` `docs/guide.rst` `shop/clip.py`")
    assert [name.nearest for name in names] == [
        (),
        ("docs/guide.md",),
        ("docs/guide.md",),
        ("shop/cli.py",),
    ]


async def test_a_line_that_the_sentence_gives_is_named_in_the_reason(check):
    [[name]] = await check(SHOP, "It is at line 40 of `shop/basket.py`.")
    assert name.reason == "there is no line 40, as the file ends at line 31"


async def test_hidden_files_are_neither_confirmed_nor_suggested(check):
    files = SHOP | {"private/payroll.py": "def pay_salary():\n    pass\n", ".env": "API_SECRET=1"}
    text = """`private/payroll.py:1` `private/absent.py:1` `private/`
    `payroll.py` `shop/payrolls.py` `pay_salary` `pay_salaries` `API_SECRET` `API_SECRETS`"""
    [with_them] = await check(files, text, hidden=["private/"])
    removed = {"private/payroll.py": None, ".env": None}
    [without_them] = await check(removed, text, hidden=["private/"])
    assert with_them == without_them
    assert [name.status for name in with_them] == ["unchecked"] * 3 + ["missing"] * 6
