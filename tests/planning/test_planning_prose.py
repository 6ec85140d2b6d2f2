"""The checks of what a plan says: its names, its quotes and its claims about callers."""

import pytest

from app.domain.plan import ActionPlan, Design
from app.domain.revision import Readiness
from app.planning.checks import plan_callers
from app.planning.checks.caller_wording import read_claims
from app.planning.request import Mode
from app.planning.verification import verify_saved_plan
from app.rendering.comment import render_revision
from tests.support import plans
from tests.support.plans import (
    ScriptedModel,
    design_answer,
    finding,
    last_text_of,
    plan_answer,
    section,
    step,
)
from tests.support.rendered import Page

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIENT = "src/client.py"
MARK = "⚠️ (not found)"


def detailing(detail, **fields):
    return plan_answer(CLIENT, steps=[step(files=[CLIENT], detail=detail)], **fields)


def quoting(quote, start=8, end=8):
    return plan_answer(CLIENT, findings=[finding(CLIENT, start, end) | {"quote": quote}])


def claim(statement, **fields):
    files = ["src/backoff.py", CLIENT]
    search = {"basis": "repository-wide", "search_term": "delay", "found_only_in": files}
    return {"statement": statement} | search | fields


def statuses(revision):
    return {each.name: each.status for each in revision.names}


async def test_a_clean_plan_takes_two_calls_and_says_what_was_checked(plan):
    model = ScriptedModel(
        detailing(
            "`Client.send` obeys `attempt_limit` and `give_up_after`, with `os.getenv`.",
            new_names=["`attempt_limit`"],
            non_goals=["A `RetryPolicyFactory`"],
            findings=[
                finding(CLIENT, 8, 8) | {"quote": "`while  True:`"},
                claim("`Client.send` is the only caller of `delay`."),
            ],
        ),
        design_answer(
            summary="`attempt_limit` feeds `attempts_left`.", new_names=["attempts_left"]
        ),
    )
    revision = await plan(model, body="Please add `give_up_after`.")

    assert (len(model.requests), revision.readiness) == (2, Readiness.NEEDS_REVIEW)
    assert statuses(revision) == {
        **dict.fromkeys(["Client.send", "delay"], "found"),
        **dict.fromkeys(["attempt_limit", "give_up_after", "attempts_left"], "new"),
        **dict.fromkeys(["os.getenv", "RetryPolicyFactory"], "unchecked"),
    }
    comment = render_revision(revision)
    for expected in (
        "The loop has no bound. · `while True:` · [",
        "1 of 1 citation verified against the code. 1 of 1 quote found in the cited lines. "
        "Names in the text: 2 found, 3 new, 2 unchecked. 1 claim about callers compared with the "
        "uses in the code.\n",
        "Checked: citations, quotes, names, callers. Not checked: 2 names; files that usually "
        "change together, for lack of history; whether each statement follows from the code. "
        "Nothing was run.",
        "introduces: `attempt_limit`, `give_up_after`, `attempts_left`\n",
        "could not check: `RetryPolicyFactory`, `os.getenv`\n",
    ):
        assert expected in comment


async def test_a_missing_name_goes_back_with_the_nearest_real_one(plan):
    model = ScriptedModel(detailing("Bound `Client.sends`."), detailing("Bound `Client.send`."))
    revision = await plan(model)

    repair = last_text_of(model.requests[1])
    assert "`Client.sends` is not found at this commit" in repair
    assert "Nearest: `Client.send`" in repair
    assert (revision.readiness, len(model.requests)) == (Readiness.NEEDS_REVIEW, 3)


async def test_a_name_that_stays_missing_is_marked_wherever_it_stands(plan):
    cited = finding(CLIENT, 8, 8, statement="It ignores `retry_budget`.") | {"quote": "break"}
    answer = detailing("Read `retry_budget`, in `Client.send`.", findings=[cited])
    body = "Reuse `Client.delay`.\n\n```python\nspend(retry_budget)\n```"
    design = design_answer(sections=[section(body=body)])
    revision = await plan(ScriptedModel(*[answer] * 3, *[design] * 3))

    assert revision.readiness is Readiness.DRAFT
    assert MARK not in revision.model_dump_json()
    comment = render_revision(revision)
    for expected in (
        f"Read `retry_budget` {MARK}, in `Client.send`.",
        f"Reuse `Client.delay` {MARK}.",
        f"spend(retry_budget)\n```\n\n`retry_budget` {MARK}",
        f"It ignores `retry_budget` {MARK}. ⚠️ · its quote is not in the cited lines",
    ):
        assert expected in comment


@pytest.mark.parametrize(
    "written",
    [
        "`./src/clients.py`",
        "`src/clients.py:3-4`",
        "src/clients.py",
        "`tests/test_client.py::test_limit`",
        "`Client.sends(request)`",
        "`self.retry_budget`",
        "`retry_budget=3`",
        "`RetryBudget::new()`",
        "`@retry_budget`",
        "`$RETRY_BUDGET`",
        "`--retry-budget=3`",
        "`make -j2\ncheck-retries`",
        "this:\n\n```sh\npytest ./tests/test_clients.py\n```\n\nThat is all",
    ],
)
async def test_no_missing_name_goes_unmarked_however_it_is_written(plan, written):
    revision = await plan(ScriptedModel(*[detailing(f"It relies on {written}.")] * 3))
    assert revision.problems
    assert MARK in render_revision(revision)


async def test_a_designs_edit_may_bring_a_new_name_into_the_plan(plan):
    edits = {"steps": [{"id": "S1", "detail": "Stop at `attempt_limit`."}]}
    declared = design_answer(plan_edits=edits, new_names=["attempt_limit"])
    model = ScriptedModel(plan_answer(CLIENT), design_answer(plan_edits=edits), declared)
    revision = await plan(model)

    assert "`attempt_limit` is not found" in last_text_of(model.requests[2])
    assert (revision.problems, statuses(revision)) == ((), {"attempt_limit": "new"})


@pytest.mark.parametrize(
    ("quote", "end", "is_there"),
    [
        ("while True: ... return response", 10, True),
        ("```python\nwhile True:  # retries until the request succeeds\nif response\n```", 9, True),
        ("return response ... while True", 10, False),
        ("return response", 9, False),
        ("while False", 10, False),
    ],
)
async def test_a_quote_must_be_in_the_cited_lines(plan, quote, end, is_there):
    model = ScriptedModel(*[quoting(quote, 8, end)] * (1 if is_there else 3))
    revision = await plan(model)

    assert (revision.readiness is Readiness.NEEDS_REVIEW) == is_there
    assert ("is not in the lines that are cited" in last_text_of(model.requests[1])) != is_there
    assert f"{int(is_there)} of 1 quote found" in render_revision(revision)


async def test_evidence_without_a_quote_is_given_one_at_no_cost(plan):
    model = ScriptedModel(quoting("..."))

    assert (await plan(model)).plan.findings[0].quote.startswith("while True:")
    assert len(model.requests) == 2


async def test_a_quote_stays_text_in_a_comment():
    quote = "`` @octocat #1 <!-- x --> </details> [a](https://example.test) |"
    quoted = plans.action_plan(CLIENT, findings=[finding(CLIENT) | {"quote": quote}])
    harmless = plans.action_plan(CLIENT, findings=[finding(CLIENT) | {"quote": "x"}])
    page, expected = (Page(render_revision(plans.revision(plan=p))) for p in (quoted, harmless))

    assert page.effects == expected.effects
    assert quote in page.text.replace("\u200b", "")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("`a` and `B.c()` are the only callers of `f`, so it is safe.", ("a", "B.c")),
        ("The only caller of `f` is `a` in `src/a.py`.", ("a",)),
        ("`f` is only used in `src/a.py`.", ("src/a.py",)),
        ("Only `a` calls the `f()` helper.", ("a",)),
        ("`a` calls `f`, and nothing else does.", ("a",)),
        ("- `f` has no callers.", ()),
        ("- [ ] **`f`** is *only* called from **`a`** — safe to change", ("a",)),
        ("Note that `f()` (src/f.py:9) is currently only called by `a` (src/a.py:3).", ("a",)),
        ("`f` in `src/f.py` is only called once, by `a`.", ("a",)),
        ("`f` is called from exactly one place: `a`.", ("a",)),
        ("`f` has a single call site in `a`.", ("a",)),
        ("`f` has no callers other than `a` and `b`.", ("a", "b")),
        ("There are no other callers of `f` besides `a`.", ("a",)),
        ("`a` calls `f`. There are no other callers of `f`.", ("a",)),
        ("Fix `f`, which is only called from `a`.", ("a",)),
        ("Fix `f` in `src/f.py`. Its only caller is `a`.", ("a",)),
        ("`f` is only called from `a`, and `g` is new.", ("a",)),
        ("f() is only called from send_all.", ("send_all",)),
        ("Pass `g` to `f`. It is only called from `a`.", None),
        ("Drop the import of `f`, which is unused.", None),
        ("Then move `f`. It is only called from `a`.", None),
        ("Once that is done, `f` is only called once, by `a`.", None),
        ("`f` is only used by `a` — except in scripts.", None),
        ("`f` is only used by `a` (on Windows).", None),
        ("`f` is only used in macOS.", None),
        ("Check that `f` is only called from `a`.", None),
        ("`a` is the only caller of `f` that waits.", None),
        ("`a` is not the only caller of `f`.", None),
        ("After this step, `f` is unused.", None),
        ("`f` is only used by `a`, except in scripts.", None),
    ],
)
async def test_only_a_whole_claim_about_today_is_read(text, read):
    expected = [] if read is None else [("f", read)]
    assert [(each.name, each.callers) for each in read_claims(text)] == expected


@pytest.mark.parametrize(
    "false",
    [
        claim("`Client.attempt` is the only caller of `delay`."),
        claim("Nur eine Methode wartet.", callers=["Client.attempt"]),
        claim("`delay` is never called."),
    ],
)
async def test_a_false_claim_about_callers_is_refuted_although_its_files_are_right(plan, false):
    model = ScriptedModel(*[plan_answer(CLIENT, findings=[false])] * 3)
    revision = await plan(model)

    uses = "used in `Client.send` (`src/client.py:11`)."
    assert uses in last_text_of(model.requests[1])
    assert revision.plan.findings == ()
    [assumption] = revision.plan.caveats.assumptions
    assert assumption.startswith(false["statement"]) and uses in assumption


async def test_a_false_claim_in_a_step_fails_unless_the_step_names_that_caller(plan):
    refuted = await plan(ScriptedModel(*[detailing("Nothing calls `delay`.")] * 3))
    edited = await plan(ScriptedModel(detailing("Rewrite `Client.send`. Nothing calls `delay`.")))

    assert [(each.subject, "`Client.send`" in each.message) for each in refuted.problems] == [
        ("S1", True)
    ]
    assert edited.problems == ()


async def test_claims_that_code_cannot_judge_are_counted_as_unchecked(plan):
    count = plan_callers.MAX_CLAIMS + 2
    steps = [step(n + 1, detail="Nothing calls `Client.send`.") for n in range(count - 1)]
    answer = plan_answer(CLIENT, steps=steps, scope=["Nothing else calls `delay`."])
    comment = render_revision(await plan(ScriptedModel(answer)))

    assert f"{count - 3} claims about callers compared" in comment
    assert "Not checked: 3 claims about callers;" in comment


async def test_a_plan_from_before_these_checks_is_not_shown_as_having_passed_them(plan):
    outline = await plan(None)
    stored = plans.revision(commit=outline.commit, blobs={})
    redesigned = await plan(ScriptedModel(), revise=stored, mode=Mode.REVISE_DESIGN)

    for revision in (outline, stored):
        unchecked = "Not checked: names, quotes and claims about callers; omitted files;"
        assert unchecked in render_revision(revision)
    assert "Not checked: the action plan's names, quotes" in render_revision(redesigned)


async def test_a_saved_plan_without_quotes_gets_every_check(workspace):
    findings = [
        finding("src/ledger.py", 1, 60, statement="`ENTRY_47` is 0."),
        finding(CLIENT, 90, 91),
        claim("`Client.attempt` is the only caller of `delay`."),
    ]
    saved = ActionPlan.model_validate(plans.action_plan(CLIENT, findings=findings))
    design = Design.model_validate(plans.design(summary="`Client.sends` obeys `give_up_after`."))
    result = await verify_saved_plan(saved, design, workspace, issue="Add `give_up_after`.")

    subjects = ["src/client.py:90-91", findings[2]["statement"], "Client.sends"]
    assert [problem.subject for problem in result.problems] == subjects
    assert statuses(result)["give_up_after"] == "new"
    quoted, unverified = (each.quote for each in result.plan.findings)
    assert "ENTRY_47 = 47" in quoted and len(quoted) <= 200 and unverified == ""
