"""Files and replies as people save and send them, from the webhook to the model and back."""

from tests.support.deployment import FILES, ROLES

SOURCES = {
    "tax.c": ("// 消費税の計算\nint tax(int price) {\n    return 0; // 端数切捨\n}\n", "shift_jis"),
    "stock.c": ("// 检查库存数量\nint stock(void);\n", "gbk"),
    "Bill.cs": ("// Wysyła fakturę na żądanie użytkownika\nclass Bill { }\n", "cp1250"),
    "menu.py": ("# Größe wählen – 3 €\nSIZE = 1\n", "cp1252"),
    "greet.py": ("# Приветствие\nNAME = 1\n", "utf-16"),
    "bucket.py": ("bucket = Bucket(access_key=r2_access_key)\n", "ascii"),
}


async def test_the_model_reads_each_file_as_its_author_wrote_it(bot):
    files = {path: text.encode(encoding) for path, (text, encoding) in SOURCES.items()}
    repository = bot.github.add_repository("acme/world", FILES | files, roles=ROLES)
    body = "`fetch` breaks " + ", ".join(f"`{path}`" for path in files)

    await bot.say("/plan", issue=bot.new_issue(body=body, repository=repository))

    lines = [line for text, _ in SOURCES.values() for line in text.splitlines()]
    assert [line for line in lines if line not in bot.model.requests[0].text] == []


async def test_a_reply_that_quotes_an_approval_approves_nothing(bot):
    await bot.say("/plan")
    headers = "Van: Mona <mona@example.com>\nVerzonden: vrijdag 8 mei 2026 09:30"

    reply = await bot.send(f"Nog niet.\n\n{headers}\n\n/approve --label")

    assert reply.status == 200
    assert (await bot.report()).readiness == "needs-review"
    assert bot.github.writes.kinds() == []
