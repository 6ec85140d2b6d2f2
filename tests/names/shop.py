BASKET = """\
from vendorlib import Record


class Priced:
    def net_price(self):
        return 0


class Basket(Priced):
    max_items = 9

    def __init__(self):
        self.line_items = []

    def total(self):
        # The grand sum.
        return apply_discount(self.net_price())


class Order(Record):
    def ship_order(self):
        cart.total()
        cart.net_price()


class OutOfStock(Exception):
    pass


def apply_discount(price):
    return price
"""
SHOP = {
    "shop/__init__.py": "",
    "shop/basket.py": BASKET,
    "shop/tax/rates.py": 'TAX_RATE = 0.2\n\n\ndef rate_for(region):\n    env["SHOP_REGION"]\n',
    "shop/cli.py": 'parser.add_argument("--dry-run")\nbasket.buyer_name = 1\n',
    "tests/test_basket.py": "class TestBasket:\n    def test_total(self):\n        pass\n",
    "docs/guide.md": "The `old_total` is gone.\n",
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["vendorlib>=1"]\n',
    "Makefile": "lint test: deps\n\truff check\n",
    ".gitignore": "*.local.toml\n",
}
