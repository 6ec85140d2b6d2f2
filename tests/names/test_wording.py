"""What a plan's words and Markdown say about its names."""

import pytest

from app.errors import Failure
from app.names import MAX_CHARACTERS
from app.names.checker import MAX_MENTIONS, MAX_NAMES
from tests.names.shop import SHOP


async def test_a_plan_introduces_a_name_only_by_saying_so(expect):
    await expect(
        SHOP,
        new=[
            "Create `shop/coupon.py`.",
            "Add `gross_price`, `tax_share` and a `Basket.apply_coupon()` method.",
            "Add `apply_coupon(coupon_code)`. It trims `coupon_code`.",
            "Give `Basket.total` a `with_tax` parameter.",
            "Move the loop into `sum_lines()`, a new helper.",
            "Create `shop/coupon.py`, which defines `CouponBook`.",
            "Rename `apply_discount` to `apply_coupon`.",
            "Add a `deploy` target. Run `make deploy`.",
            "## Files to create\n\n- `shop/coupon.py`: the model",
            "| File | Action |\n|---|---|\n| `shop/coupon.py` | **Create** |",
            "### [NEW] shop/coupon.py\n",
            "- [ ] T012 [P] [US1] Create Coupon model in shop/coupon.py\n",
            "- [ ] T014 Create CouponBook class in shop/basket.py\n- [ ] Test `CouponBook`",
            "- [ ] T015 Implement Basket.ApplyCoupon\n",
            "Create shop/coupon.py with CouponBook. Export `CouponBook`.",
            "Create `shop/coupons/`. The model goes into `shop/coupons/models.py`.",
            "```python\ndef apply_coupon(coupon_code): ...\n```\n\nIt trims `coupon_code`.",
        ],
        missing=[
            "Add a call to `apply_coupon`.",
            "Add tests covering `apply_coupon`.",
            "The new helper wraps `apply_coupon`.",
            "`Basket.total` takes a `with_tax` parameter.",
            "Reuse existing helpers such as `apply_coupon`.",
            "It goes `total` → `apply_coupon`.",
            "## Files to modify\n\n- `shop/coupon.py`: add the guard",
            "Then call apply_coupon on it.\n",
            *("- [ ] T016 Extend Basket.ApplyCoupon\n", "Extend the CouponBook class.\n"),
            "Create `shop/`. It has `shop/coupon.py`.",
            "Create `shop/basket.py`. See `shop/basket.py:90`.",
        ],
        unchecked=[
            "There is no `apply_coupon` yet.",
            "Pick a name, e.g. `apply_coupon`.",
            "Unlike Rails's `find_or_create_by`, it is lazy.",
            "- [ ] T013 Implement the service in shop/coupon_service.py\n",
            "## Tests\n\n- `test_coupon_expires`: after a day",
            "The couponConfig idea was dropped.\n",
        ],
        no_name=[
            *("Signed-off-by: someUser <user@example.com>\n", "<!-- `apply_coupon` -->"),
            "E.g., it works with PayPal.\n",
        ],
    )


async def test_declared_names_and_those_in_the_issue_are_new_unless_they_exist(check):
    text = "`shop/coupon.py` `Basket.apply_coupon` `--wet-run` `apply_discount` `gross_price`"
    new = ["shop/coupon.py", "apply_coupon", "apply_discount"]
    [names] = await check(SHOP, text, new=new, issue="Please offer --wet-run.")
    assert [name.status for name in names] == ["new", "new", "new", "found", "missing"]


async def test_names_keep_their_spelling_and_their_line(check):
    text = (
        "\ufeff# Fix `Basket.total()`\r\n\r\n> One\r\n> and **`TAX_RATE`**, `TAX_RATE`\r\n\r\n"
        "| a |\r\n|---|\r\n| shop/cli.py |\r\n\r\n1. Run:\r\n   ```sh\r\n   make lint\r\n   ```\r\n"
    )
    [names] = await check(SHOP, text)
    assert [(name.name, name.line) for name in names] == [
        ("Basket.total()", 1),
        ("TAX_RATE", 4),
        ("shop/cli.py", 8),
        ("make lint", 12),
    ]


async def test_a_plan_saved_in_the_repository_is_no_evidence_for_itself(check):
    plan = "Call `apply_coupon`.\n"
    [[name]] = await check(SHOP | {"PLAN.md": plan}, plan)
    assert name.status == "missing"


async def test_limits_are_named(check):
    [names] = await check(SHOP, " ".join(f"`shop/{n}/`" for n in range(MAX_NAMES + 1)))
    assert [name.status for name in names[-2:]] == ["missing", "unchecked"]
    assert "first 1,000" in names[-1].reason
    with pytest.raises(Failure, match="500,000 characters"):
        await check(SHOP, "a" * (MAX_CHARACTERS + 1))
    with pytest.raises(Failure, match="10,000 names"):
        await check(SHOP, "```sh\n" + f"make{' lint' * 100}\n" * (MAX_MENTIONS // 100 + 1))
