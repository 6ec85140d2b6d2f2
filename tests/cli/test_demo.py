from tests.support import plans
from tests.support.command_line import forked_groundplan
from tests.support.messages_server import MessagesServer, text


async def test_with_no_key_it_plays_the_loop_on_its_own_source_and_says_that_it_outlines(tmp_path):
    result = await forked_groundplan("demo", folder=tmp_path)

    assert result.code == 0, result.err
    played = ("/plan --comment", "**Revision 1**", "/plan-ask --comment", "No model read this")
    played += ("\n/revise --comment", "**Revision 2**")
    places = [result.out.index(each) for each in (*played, "/approve --label", "`plan: approved`")]
    assert places == sorted(places)
    assert "app/publishing/reactions.py" in result.out
    assert "+ Add the three reaction settings" in result.out
    assert "**Changes since revision 1:** S1 changed.\n" in result.out
    assert "uses no model" in result.err


async def test_with_a_key_it_plans_a_given_folder_with_claude(tmp_path):
    (tmp_path / "my shop").mkdir()
    (tmp_path / "my shop" / "cart.py").write_text("def total():\n    return 0\n")
    (tmp_path / "issue.md").write_text("The total is always zero\n\nSee `total`.", "utf-16")
    arguments = ("demo", "--path", "my shop", "--issue-file", "issue.md")

    def script(request):
        return text(plans.clean_answer(request.body, "cart.py"))

    async with MessagesServer(script=script) as model:
        result = await forked_groundplan(
            *arguments, folder=tmp_path, environment=model.environment()
        )

    assert result.code == 0, result.err
    assert "plans with Claude" in result.err
    assert "/demo/my-shop/blob/" in result.out
    assert len(model.requests) == 4
    assert "The total is always zero" in model.requests[0].text


async def test_a_failure_is_named_and_exits_1(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "issue.md").write_text("Anything")

    result = await forked_groundplan(
        "demo", "--path", "empty", "--issue-file", "issue.md", folder=tmp_path
    )

    assert result.code == 1
    assert "The repository is empty" in result.err.splitlines()[-1]
