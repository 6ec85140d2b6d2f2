"""A small project on disk, with the awkward files that evidence and tools must cope with."""

from contextlib import asynccontextmanager

from app.codesearch.workspace import Workspaces
from tests.support.repositories import commit

TOKEN = "ghp_" + "a1B2" * 9
CART = (
    "@decorator\ndef cart_total(items):\n"
    '    """A Vec<String> of <a>x</a> <!-- kept -->."""\n\treturn sum(items)\n'
)
FILES = {
    "shop/cart.py": CART,
    "shop/checkout.py": f'from shop.cart import cart_total\n\nKEY = "{TOKEN}"\ncart_total([])\n',
    "shop/long.py": "".join(f"value_{number} = {number}\n" for number in range(1, 1001)),
    "shop/empty.py": "",
    "shop/wide.txt": "a" * 50_000 + "!\n",
    "tests/test_cart.py": "from shop.cart import cart_total\n\ndef test_cart_total(): ...\n",
    "CONTRIBUTING.md": "Write a test first.\n",
    ".env": "CART_TOTAL=from-the-env-file\n",
    "legal/terms.md": "hidden by the policy\n",
    "logo.png": "\0\1\2",
    **{f"data/{number:03}.txt": "row\n" for number in range(310)},
}


@asynccontextmanager
async def shop_workspace(folder):
    for path, text in FILES.items():
        file = folder / "shop" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (folder / "outside.txt").write_text("outside the repository\n")
    (folder / "shop" / "link.txt").symlink_to(folder / "outside.txt")
    commit(folder / "shop", {})
    async with (
        Workspaces(folder / "cache") as cache,
        cache.local(folder / "shop", hidden=["legal/"]) as workspace,
    ):
        yield workspace
