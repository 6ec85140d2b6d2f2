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
        ],
        unchecked=[
            *("origin/main", "text/html", "/etc/shop.toml", "dist/shop.js", "shop.local.toml"),
            *("path/to/file.py", "shop/*.rs"),
            "See [coupon.py](https://example.com/docs).\n",
        ],
    )


async def test_commands_run_something_that_is_there(expect):
    files = SHOP | {
        "docs/Makefile": "%: Makefile\n\tsphinx-build -M $@\n",
        "package.json": '{"scripts": {"lint:fix": "xo"}, "devDependencies": {"vite": "5"}}',
        "justfile": "release version:\n    echo\n",
        "shop_test.go": "package shop\n\nfunc TestTotalIsRounded() {}\n",
    }
    await expect(
        files,
        found=[
            *("make -j 4 lint", "npm run lint:fix", "just release 1", "go test -run TestTotal"),
            "uv run pytest tests/test_basket.py -q",
            "```console\n$ make test\nmake deploy is what it prints\n```",
        ],
        missing=[
            *("make lint deploy", "npm run build", "npm test", "pnpm build", "just deploy"),
            *("go test -run 'TestTotal|TestCoupon'", "python scripts/seed.py"),
            "```Bash\n# First\ncd shop-clone\nCI=1 make lint && make deploy\n```",
        ],
        unchecked=["pnpm vite", "```sh\ncd docs\nmake slides\n```"],
        no_name=["pnpm install", "make <target>", "```python\nmake deploy\n```"],
    )


async def test_hidden_files_are_neither_confirmed_nor_suggested(check):
    files = SHOP | {"private/payroll.py": "def pay_salary():\n    pass\n", ".env": "API_SECRET=1"}
    text = """`private/payroll.py:1` `private/absent.py:1` `private/`
    `payroll.py` `shop/payrolls.py` `pay_salary` `pay_salaries` `API_SECRET` `API_SECRETS`"""
    [with_them] = await check(files, text, hidden=["private/"])
    removed = {"private/payroll.py": None, ".env": None}
    [without_them] = await check(removed, text, hidden=["private/"])
    assert with_them == without_them
    assert [name.status for name in with_them] == ["unchecked"] * 3 + ["missing"] * 6
