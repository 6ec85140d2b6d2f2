"""What the model is first shown of the code that an issue, a comment or a command links to."""

from tests.support.deployment import FILES, ROLES

RULES = "".join(f"def rule_{n}(v):\n    return v + {n}\n\n\n" for n in range(400))
ADDED = "# added\n" * 100


def link_then_move(bot):
    """The address of the rules as they were before a hundred lines were put above them."""
    old = bot.github.commit(bot.repository, {"rules.py": RULES})
    bot.github.commit(bot.repository, {"rules.py": ADDED + RULES})
    return f"{bot.github.server_url}/acme/demo/blob/{old}/rules.py"


async def test_linked_lines_come_first_wherever_the_link_was_written(bot):
    rules = link_then_move(bot)
    issue = bot.new_issue(body=f"`fetch` retries for ever, because of {rules}#L442")
    bot.github.add_comment(issue, "visitor", f"And of [this]({rules}#L842).")
    await bot.say(
        f"/plan mind {rules}#L1242 and {rules.replace('/blob/', '/blob/0')}#L9", issue=issue
    )

    first = bot.model.requests[0].text
    for linked in ("v + 110\n", "v + 210\n", "v + 310\n"):
        assert first.index(linked) < first.index("while True")
    assert "may have moved" in (await bot.report(issue)).markdown


async def test_a_resumed_run_follows_a_link_as_it_did_before(bot):
    bot.github.commit(bot.repository, {"rules.py": RULES})
    bot.github.commit(bot.repository, {"note": "1"}, branch="topic")
    bot.github.commit(bot.repository, {"rules.py": ADDED + RULES})
    issue = bot.new_issue(body=f"{bot.github.server_url}/acme/demo/blob/topic/rules.py#L442")
    slow = bot.hold_the_model()
    comment = await bot.send("/plan", issue=issue)
    await slow.reached.wait()

    bot.github.commit(bot.repository, {"rules.py": ADDED * 5 + RULES}, branch="topic")
    await bot.restart()

    assert (await bot.ended(comment)).status == "done"
    before, after = bot.model.requests[:2]
    assert "v + 110\n" in before.text
    assert after.text == before.text


async def test_an_issue_that_links_three_lines_gets_a_much_smaller_request(bot):
    modules = {
        f"shop/part_{part}.py": "".join(
            f"def order_total_{part}_{n}(order):\n    return round(order.price * {n})\n\n\n"
            for n in range(100)
        )
        for part in range(30)
    }
    shop = bot.github.add_repository("acme/shop", FILES | modules, roles=ROLES)
    link = f"{bot.github.server_url}/acme/shop/blob/{shop.git.branches['main']}/shop/part_7.py"
    sizes = []
    for body in ("The price is rounded.", f"The price is rounded. {link}#L201-L203"):
        asked = len(bot.model.requests)
        await bot.say("/plan", issue=bot.new_issue("Wrong order total", body, repository=shop))
        sizes.append(len(bot.model.requests[asked].text))

    assert "order_total_7_50(" in bot.model.requests[asked].text
    assert sizes[1] < sizes[0] / 2
