"""Identifiers, settings and options, with and without an owner, in each language."""

import pytest

from tests.names.shop import SHOP


async def test_python_names_belong_to_their_owner_or_its_bases(expect):
    await expect(
        SHOP,
        found=[
            *("apply_discount()", "TAX_RATE=0.1", "SHOP_REGION", "--dry-run", "--no-dry-run"),
            *("Basket.total(tax)", "Basket.net_price", "Basket.line_items", "Basket.max_items"),
            *("shop.tax.rates.rate_for", "basket.apply_discount", "self.line_items"),
        ],
        missing=[
            *("apply_coupon", "SHOP_COUNTRY", "--wet-run", "shop --wet-run", "the `Coupon` class"),
            *("Basket.ship_order", "Priced.total", "Basket.grand", "OutOfStock.total"),
            *("CouponBook.total", "cart.gross_price()", "basket.gross_price"),
            *("rates.apply_discount", "shop.tax.rates.lookup", "shop.tax.tables.rate_for"),
            *("total = gross_price(basket) + 1", "shop.taxes.rates.rate_for"),
        ],
        unchecked=[
            *("lru_cache", "token_urlsafe", "os.path.join", "OutOfStock.args", "old_total"),
            *(
                "vendorlib.open_session",
                "Order.save_record",
                "Basket.buyer_name",
                "session.begin_nested()",
            ),
            *("pending", "X-Request-ID", "curl2 --max-time", "Give git the `--no-pager` option."),
        ],
        no_name=["None", "42", '"gross_price"', "a + b", "3f2a9c1", "git log --no-merges"],
    )


LANGUAGES = {
    "go": (
        {
            "go.mod": "module example.com/shop\n\nrequire github.com/acme/pflag v1.0.0\n",
            "basket.go": "package shop\n\ntype Priced struct{}\n\n"
            "func (p *Priced) NetPrice() {}\n\n"
            "type Basket struct {\n\tPriced\n\tlineItems int\n}\n\nfunc NewBasket() {}\n",
            "order.go": "package shop\n\ntype Order struct {\n\tid int\n}\n",
        },
        ["(*Basket).NetPrice", "Basket.lineItems", "shop.NewBasket()"],
        ["Order.NetPrice", "Basket.grossPrice", "shop.NewOrder", "Basket.Less"],
        ["strings.CutPrefix", "LastIndexByte", "pflag.IsLongFlag"],
    ),
    "typescript": (
        {
            "src/basket.ts": "class Priced {\n  netPrice() {}\n}\n"
            "export class Basket extends Priced {\n  #reset() {}\n}\n",
            "src/order.ts": "interface Base {\n  orderId: string;\n}\n"
            "export interface Order extends Base {\n  paidAt?: Date;\n}\n",
        },
        ["Basket#netPrice", "Basket.#reset", "Order.paidAt", "Order.orderId"],
        ["Order.netPrice", "Base.paidAt", "new CouponBook()"],
        ["Promise.withResolvers", "getSetCookie()", "toHaveBeenCalledWith"],
    ),
    "javascript": (
        {
            "lib/basket.js": "class Basket extends Transform {\n  netPrice() {}\n}\n",
            "lib/order.js": "class Order {\n  shipOrder() {}\n}\n",
        },
        ["Basket.prototype.netPrice"],
        ["Basket.shipOrder", "Order.netPrice"],
        ["Basket.pipe", "readFileSync"],
    ),
    "rust": (
        {
            "Cargo.toml": '[package]\nname = "shop"\n\n[dependencies]\nclap = "4"\n',
            "src/basket.rs": "pub struct Basket {\n    pub line_items: u8,\n}\n"
            "impl Priced for Basket {}\nimpl Iterator for Basket {}\n",
            "src/price.rs": "pub trait Priced {\n    fn net_price(&self) {}\n}\n"
            "impl<T: Priced> Taxed for T {}\n"
            "pub enum Unit {\n    Cent,\n}\n",
        },
        ["Basket::net_price", "Basket::line_items", "Unit::Cent", "crate::price::Priced"],
        ["Unit::net_price", "Unit::Euro", "price::Basket::gross_price", "crate::prices::Priced"],
        ["Basket::take_while", "is_none_or", "clap::ArgGroup", "Use clap's `ArgGroup`."],
    ),
    "java": (
        {
            "src/main/java/Priced.java": "class Priced {\n  int netPrice() { return 0; }\n}\n",
            "src/main/java/Basket.java": "class Basket extends Priced {\n  int lineItems;\n}\n",
            "src/main/java/Order.java": "class Order extends Entity {\n  void shipOrder() {}\n}\n",
        },
        ["Basket#netPrice()", "Basket.lineItems"],
        ["Basket.shipOrder", "Priced.lineItems", "CouponBook"],
        ["Order.flushEntity", "Basket.hashCode", "EnumMap", "@JsonAnySetter"],
    ),
    "c++": (
        {
            "src/basket.cpp": "class Priced {\n  int net_price() { return 0; }\n};\n"
            "class Basket : public Priced {\n  int line_items;\n};\n",
            "src/order.cpp": "struct Order {\n  int order_id;\n};\n",
        },
        ["Basket::net_price", "Order::order_id"],
        ["Order::net_price", "Basket::gross_price"],
        ["std::ranges::sort", "lock_guard"],
    ),
    "c": (
        {"src/basket.c": "#include <curl/curl.h>\n#define MAX_ITEMS 9\nvoid basket_free() {}\n"},
        ["basket_free()", "MAX_ITEMS"],
        ["basket_clear()", "MAX_COUPONS"],
        ["posix_memalign", "ULLONG_MAX", "curl_easy_init"],
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_owners_and_libraries_in_other_languages(expect, language):
    files, found, missing, unchecked = LANGUAGES[language]
    await expect(files, found=found, missing=missing, unchecked=unchecked)


async def test_a_missing_name_comes_with_the_nearest_real_ones(check):
    text = "`apply_discounts`, `Basket.ship_order`, `Basket.totals`, `shop/rates.py`, `make tests`"
    files = SHOP | {"cli.rs": 'Arg::new("json").long("export-json");'}
    [names] = await check(files, f"{text}, `--export-xml`")
    assert [name.nearest[0] for name in names] == [
        "apply_discount",
        "Order.ship_order",
        "Basket.total",
        "shop/tax/rates.py",
        "make test",
        "--export-json",
    ]


@pytest.mark.parametrize(
    ("language", "wrong", "nearest"),
    [
        ("python", "Basket.line_item", "Basket.line_items"),
        ("python", "Basket.max_item", "Basket.max_items"),
        ("python", "shop.tax.rates.ratefor", "rate_for"),
        ("python", "shop.taxes.rates.rate_for", "rate_for in shop/tax/rates.py"),
        ("go", "Basket.lineItem", "Basket.lineItems"),
        ("typescript", "Order.paidOn", "Order.paidAt"),
        ("rust", "Unit::Cents", "Unit::Cent"),
        ("rust", "Basket::line_item", "Basket::line_items"),
        ("java", "Basket.lineItem", "Basket.lineItems"),
        ("c++", "Order::order_ids", "Order::order_id"),
    ],
)
async def test_the_nearest_name_may_be_a_field_or_in_a_module(check, language, wrong, nearest):
    [[name]] = await check(SHOP if language == "python" else LANGUAGES[language][0], f"`{wrong}`")
    assert name.nearest[0] == nearest


async def test_a_module_that_a_package_passes_on_is_no_wrong_path(expect):
    files = SHOP | {
        "shop/__init__.py": "from shop.tax import rates as pricing\n",
        "src/lib.rs": "mod inner {\n    pub use crate::price::Unit;\n}\n",
        "src/price.rs": "pub enum Unit {}\n",
    }
    await expect(files, unchecked=["shop.pricing.rate_for"], found=["crate::inner::Unit"])


async def test_a_name_must_be_where_the_sentence_says_that_it_is(check):
    wrong = [
        "`rate_for` is defined in `shop/basket.py`.",
        "Update `rate_for` in `shop/basket.py`.",
        "Reuse `rate_for` from `shop/basket.py`.",
        "## Existing code to reuse\n\n- `rate_for()` — `shop/basket.py`",
        "The rate comes from `rate_for` (`shop/basket.py:4`).",
    ]
    right = [
        "Update `rate_for` in `shop/tax/rates.py`.",
        "Call `rate_for` in `shop/basket.py`.",
        "Call `rate_for` from `shop/basket.py`.",
        "Call `rate_for` at `shop/basket.py:4`.",
    ]
    results = await check(SHOP, *wrong, *right)
    assert [names[0].status for names in results] == ["missing"] * 5 + ["found"] * 4
    assert results[0][0].nearest == ("rate_for in shop/tax/rates.py",)
