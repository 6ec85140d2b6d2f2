"""The uses of one definition. A line that should be found ends in the word USE."""

import pytest
import pytest_asyncio

from app.codesearch.workspace import Workspaces

pytestmark = pytest.mark.asyncio(loop_scope="module")

FILES = {
    "shop/basket.py": """class Basket:
    def total(self):
        return self.total() if self.nested else 0

    def pay(self):
        self.amount_due = self.total()  # USE
""",
    "shop/invoice.py": """class Invoice:
    def total(self):
        return 1

    def send(self, basket):
        # basket.total() in a comment
        print("basket.total()", self.total(), total=3)
        return basket.total(), basket.amount_due  # USE
""",
    "go/flags.go": "package flags\n\nfunc isFlagArg(a string) bool { return true }\n",
    "go/run.go": """package flags

// isFlagArg decides.
func (c *Command) Traverse() {
	filter(args, isFlagArg) // USE
	isFlagArgument("isFlagArg")
}
""",
    "cobra/command.go": """package cobra

func (c *Command) Find() {}

func (c *Command) Execute() {
	c.Find() // USE
	pattern.Find()
}
""",
    "web/wait.ts": "export function delay(ms: number) {}\n",
    "web/retry.ts": """import {delay} from './wait'; // USE
export class Retry {
	run() {
		const options = {delay: 1};
		other.delay(2);
		return delay(1); // USE
	}
}
""",
    "rust/speed.rs": "pub fn fastest_of(all: &[u8]) -> u8 { 0 }\n",
    "rust/main.rs": "fn main() {\n    speed::fastest_of(&[]); // USE\n}\n",
    "java/Cart.java": "class Cart {\n  int itemCount() { return 0; }\n}\n",
    "java/Till.java": "class Till {\n  void ring(Cart c) {\n    c.itemCount(); // USE\n  }\n}\n",
    "c/pool.h": "int pool_size(void); // USE\n",
    "c/pool.c": "int pool_size(void) { return 1; }\n",
    "c/main.c": "int main(void) {\n  return pool_size(); // USE\n}\n",
    "README.md": "Call `isFlagArg`, `fastest_of`, `itemCount` or `pool_size`.\n",
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("uses")
    for path, text in FILES.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    async with Workspaces(tmp_path_factory.mktemp("cache")) as cache, cache.local(folder) as opened:
        yield opened


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("Basket.total", "shop"),
        ("isFlagArg", "go"),
        ("Command.Find", "cobra"),
        ("delay()", "web"),
        ("speed::fastest_of", "rust"),
        ("Cart#itemCount", "java"),
        ("pool_size", "c"),
    ],
)
async def test_comments_strings_and_namesakes_are_no_uses(workspace, name, folder):
    marked = [
        (path, number)
        for path, text in sorted(FILES.items())
        for number, line in enumerate(text.split("\n"), 1)
        if path.startswith(f"{folder}/") and line.endswith("USE")
    ]
    uses = await workspace.uses(name)
    assert [(use.path, use.line) for use in uses] == marked
    declarations = [use.path for use in uses if use.is_declaration]
    assert declarations == {"web": ["web/retry.ts"], "c": ["c/pool.h"]}.get(folder, [])


async def test_a_name_that_is_ambiguous_or_undefined_has_no_answer(workspace):
    assert [await workspace.uses(name) for name in ("total", "nowhere", "", "\0(")] == [None] * 4
    [use] = await workspace.uses("total", ["shop/invoice.py"])
    assert (use.line, use.within[-1].qualified_name) == (7, "Invoice.send")


async def test_a_field_is_followed_only_from_the_file_that_sets_it(workspace):
    uses = await workspace.uses("Basket.amount_due", ["new.py", "shop/basket.py"], or_field=True)
    assert [use.path for use in uses] == ["shop/basket.py", "shop/invoice.py"]
    assert await workspace.uses("amount_due", ["shop/invoice.py"], or_field=True) is None
    assert await workspace.uses("amount_due", ["shop/basket.py"]) is None
