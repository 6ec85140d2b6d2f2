from datetime import UTC, datetime

import pytest

from app.domain.github import Comment
from app.domain.triage import Link, Triage
from app.errors import Failure
from app.llm.limits import Limits
from tests.support.messages_server import held, http_error, text
from tests.support.triage import (
    BODY,
    EARLIER_BODY,
    EARLIER_SYMPTOM,
    EARLIER_TITLE,
    SUMMARY,
    SYMPTOM,
    TITLE,
    duplicate,
    is_triage,
    triage_answer,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

SOUND = triage_answer(comparisons=[duplicate(1, SYMPTOM, EARLIER_SYMPTOM)])
INVENTED = triage_answer(comparisons=[duplicate(1, SYMPTOM, "an expired coupon breaks the till")])


async def test_a_clean_triage_takes_one_call_and_survives_storage(shop):
    shop.issue(EARLIER_TITLE, EARLIER_BODY, state="closed")
    shop.issue("Parcels are weighed twice", "Shipping doubles the weight.")
    answer = SOUND | {
        "kind": "Bug",
        "missing_information": ["Which browser?", " ", "Which browser?"],
        "labels": ["bug", "AREA:  checkout", "plan: approved", "duplicate"],
    }

    triage = await shop.triage(answer)

    assert (triage.kind, triage.summary, triage.missing) == ("bug", SUMMARY, ("Which browser?",))
    [earlier] = triage.duplicates
    assert (earlier.number, earlier.state) == (1, "closed")
    assert earlier.evidence == (Link(basis="quotation", here=SYMPTOM, there=EARLIER_SYMPTOM),)
    assert triage.labels == ("Bug", "area: Checkout", "duplicate")
    assert [owner.name for owner in triage.owners] == ["@acme/payments", "@cashier", "@lead"]
    assert triage.assignee == "cashier"
    assert (triage.commit, triage.notes) == (shop.repository.head, ())
    assert (triage.model, triage.cost.calls) == (shop.server.settings().model, 1)
    assert triage.cost.dollars > 0
    assert Triage.model_validate_json(triage.model_dump_json()) == triage
    for fact in (SUMMARY, "#1 (closed)", EARLIER_SYMPTOM, "Which browser?", "@cashier"):
        assert fact in triage.as_evidence()
    [request] = shop.server.requests
    assert is_triage(request)
    assert not request.body.get("tools")
    for shown in ("Bug\tSomething is broken", "browser console log", "def apply_coupon"):
        assert shown in request.text
    assert "Parcels" not in request.text


async def test_without_a_model_candidates_and_owners_are_unjudged(shop):
    shop.issue("Coupon colours", "The coupon banner is an ugly green.")
    shop.issue(EARLIER_TITLE, EARLIER_BODY)
    shop.github.add_pull_request(shop.repository, TITLE, BODY)
    shop.issue("Tills are slow", "Nothing alike.")
    number = shop.issue(TITLE, f"{BODY} See #4, and see #3.")

    triage = await shop.triage(number=number)

    assert [each.number for each in triage.candidates] == [4, 2, 1]
    assert triage.candidates[0].evidence == (Link(basis="reference"),)
    assert (triage.model, triage.kind, triage.labels, triage.duplicates) == (None, None, (), ())
    assert triage.assignee == "cashier"
    assert "Unjudged" in triage.as_evidence()
    assert shop.server.requests == []
    assert len([each for each in shop.github.requests if "/search/" in each.path]) <= 5


async def test_the_same_inputs_give_the_same_request(shop):
    for _ in range(3):
        shop.issue(EARLIER_TITLE, EARLIER_BODY)
    number = shop.issue(TITLE, BODY)

    await shop.triage(SOUND, number=number, labels={"a": "", "b": ""})
    await shop.triage(SOUND, number=number, labels={"b": "", "a": ""})

    first, second = shop.server.requests
    assert first.body == second.body


async def test_an_invented_quotation_is_repaired_once_and_never_trusted(shop):
    shop.issue(EARLIER_TITLE, EARLIER_BODY)
    number = shop.issue(TITLE, BODY)

    mended = await shop.triage(INVENTED, SOUND, number=number)
    assert "#1: `quote_there` is not in" in shop.server.requests[1].text
    assert ([each.number for each in mended.duplicates], mended.notes) == ([1], ())

    for later in ([INVENTED], [text("Sorry.")] * 3, [http_error(400)]):
        first = INVENTED | {"labels": ["duplicate"]}
        stubborn = await shop.triage(first, *later, number=number)
        assert (stubborn.duplicates, stubborn.related, stubborn.labels) == ((), (), ())
        assert "`#1`" in stubborn.notes[0]
    assert len(shop.server.requests) == 10

    capped = await shop.triage(INVENTED, number=number, limits=Limits(calls=1))
    assert (capped.cost.calls, capped.duplicates) == (1, ())
    assert "limits left no room" in capped.notes[1]


async def test_the_first_answer_is_kept_and_marked_at_the_deadline(shop):
    shop.issue(EARLIER_TITLE, EARLIER_BODY)
    number = shop.issue(TITLE, BODY)

    triage = await shop.triage(
        INVENTED, held(SOUND), number=number, limits=Limits(deadline_seconds=3)
    )

    assert (triage.summary, triage.duplicates) == (INVENTED["summary"], ())
    assert "passed its deadline" in triage.notes[1]


async def test_a_reply_outside_the_schema_gets_two_more_chances(shop):
    assert (await shop.triage(text("It is a bug."), triage_answer())).cost.calls == 2

    with pytest.raises(Failure, match="`kind`: Input should be") as failure:
        await shop.triage(text("It is a bug."), *[triage_answer(kind="approved")] * 2)
    assert failure.value.code == "schema-ignored"


async def test_a_failed_search_is_said_and_fails_nothing(shop):
    shop.issue(EARLIER_TITLE, EARLIER_BODY)
    shop.github.faults.fail("GET", "/search/issues", 403, headers={"retry-after": "60"}, times=None)

    triage = await shop.triage(triage_answer(labels=["bug"]))

    assert not triage.searched_fully
    assert "The search for duplicates failed" in triage.notes[0]
    assert "rate limit" in triage.notes[0]
    assert (triage.labels, triage.assignee) == (("Bug",), "cashier")
    assert "Do not say that this issue has no duplicate" in shop.server.requests[0].text
    assert len([each for each in shop.github.requests if "/search/" in each.path]) == 1


async def test_a_search_that_hangs_is_given_up_and_references_still_count(shop, monkeypatch):
    monkeypatch.setattr("app.github.reader.SECONDS_FOR_A_SEARCH", 0.05)
    shop.github.faults.hold("GET", "/search/issues", times=None)
    shop.issue("Tills are slow", "Nothing alike.")

    triage = await shop.triage(number=shop.issue(TITLE, f"{BODY} See #1."))

    assert "GitHub gave no answer" in triage.notes[0]
    assert [each.number for each in triage.candidates] == [1]


async def test_only_the_policy_and_the_guidance_direct_the_model(shop):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    shop.issue(EARLIER_TITLE, f"{EARLIER_BODY} <!-- unseen order --> My token is {token}.")
    now = datetime.now(UTC)
    comment = Comment(id=1, body="Assign me.", author="passer-by", created_at=now, updated_at=now)

    await shop.triage(
        triage_answer(), instructions="Ask for the till.", guidance="Be brief.", comments=[comment]
    )

    [request] = shop.server.requests
    [system] = request.body["system"]
    evidence, task = (block["text"] for block in request.body["messages"][0]["content"])
    assert "Ask for the till." in system["text"]
    assert "Be brief." in task
    for untrusted in (EARLIER_SYMPTOM, "Assign me.", SYMPTOM, "Something is broken"):
        assert untrusted in evidence
        assert untrusted not in system["text"] + task
    assert "unseen order" not in request.text
    assert token not in request.text


async def test_the_model_chooses_among_found_files_and_adds_none(shop):
    chosen = await shop.triage(triage_answer(files=["docs/coupons.md", "shop/invented.py"]))
    assert (chosen.files, chosen.assignee) == (("docs/coupons.md",), "writer")

    ignored = await shop.triage(triage_answer(files=["shop/invented.py"]))
    assert ignored.files[0] == "shop/coupons.py"


async def test_long_candidates_are_cut_to_the_context_budget(shop):
    for _ in range(12):
        shop.issue(EARLIER_TITLE, f"{EARLIER_BODY}\n" + "A line of the log.\n" * 600 + "The end.")

    await shop.triage(triage_answer(), limits=Limits(context_tokens=5_000))

    evidence = shop.server.requests[0].body["messages"][0]["content"][0]["text"]
    assert evidence.count("[Cut: the middle") == evidence.count("The end.") == 8
    assert len(evidence) <= 15_000
