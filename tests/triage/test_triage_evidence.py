"""What counts as evidence that two issues belong together, and how candidates are sought."""

import pytest

from app.domain.github import Issue
from app.triage.candidates import (
    MAX_SEARCHES,
    DuplicateCandidates,
    SearchOutcome,
    build_searches,
    candidate_reader,
    rank_candidates,
)
from app.triage.issue_text import find_quotation, parse_issue_text
from app.triage.judge import TriageAnswer, check_answer, select_labels
from tests.support.triage import (
    BODY,
    EARLIER_BODY,
    EARLIER_SYMPTOM,
    LABELS,
    SYMPTOM,
    TITLE,
    duplicate,
    related,
    triage_answer,
)

FORM = "Attach the browser console log to every coupon report."
TRACE = """```
Traceback (most recent call last):
  File "{home}/shop/checkout.py", line {line}, in checkout
  File "{home}/shop/coupons.py", line {line}, in {function}
{error}
```"""


def checked(ours, theirs, *comparisons, **fields):
    report = parse_issue_text(Issue(number=2, title=TITLE, body=ours), [FORM])
    other = candidate_reader([FORM])(Issue(number=1, title=TITLE, body=theirs))
    others = rank_candidates(report, [other], ())
    answer = TriageAnswer(**triage_answer(comparisons=comparisons, **fields))
    return check_answer(answer, DuplicateCandidates(report, others, SearchOutcome((), ())))


@pytest.mark.parametrize(
    ("shared", "fault"),
    [
        (TITLE, "only repeats the title"),
        ("It does not work as expected", "too short or too general"),
        (FORM, "template's own words"),
        ("### Payment provider and browser settings", "template's own words"),
        ("- [x] I searched the existing tickets for duplicates", "template's own words"),
        ("Python interpreter runtime: 3.11.4", "list of versions"),
        ("Error: Process completed with exit code 1.", None),
    ],
)
def test_what_any_two_reports_share_shows_no_duplicate(shared, fault):
    quotation = shared if fault else ""
    result = checked(shared, shared, duplicate(1, quotation, quotation))
    assert (result.duplicates, result.related) == ([], [])
    assert (fault or "is not in") in result.problems[0]


def test_hidden_text_cannot_be_quoted():
    result = checked(BODY, f"<!-- {EARLIER_BODY} -->", duplicate(1, SYMPTOM, EARLIER_SYMPTOM))
    assert result.duplicates == []


def test_true_quotations_about_different_things_make_a_related_issue_at_most():
    other = "The invoice shows the wrong currency symbol"
    result = checked(BODY, other, duplicate(1, SYMPTOM, other))
    assert (result.duplicates, [each.number for each in result.related]) == ([], [1])
    assert "listed as related" in result.notes[0]
    assert checked(BODY, other, related(1, SYMPTOM, other)).problems == []


def test_a_shared_name_is_enough_for_related_and_not_for_duplicate():
    assert checked(BODY, "Rename `apply_coupon`.", related(1)).problems == []
    assert checked(BODY, "Rename `apply_coupon`.", duplicate(1)).duplicates == []


def test_a_product_name_is_no_identifier():
    body = "It is on macOS, in the GitHub runner, and at example.com when we call loadCart() too."
    assert parse_issue_text(Issue(number=1, title="", body=body), []).names == ("loadCart",)


def test_an_issue_that_was_not_a_candidate_is_never_listed():
    result = checked(BODY, BODY, duplicate(2, SYMPTOM, SYMPTOM), related(99, SYMPTOM, SYMPTOM))
    assert (result.duplicates, result.related, len(result.problems)) == ([], [], 2)


@pytest.mark.parametrize(
    ("ours", "theirs", "is_same"),
    [
        ("KeyError: 'expires'", "I get `KeyError: 'expires'` on every order", True),
        ("ValueError: bad rate 1.5", "E   ValueError: bad rate 1.5", True),
        ("OSError: cannot lock /home/a/db at 0x7f1", "OSError: cannot lock /srv/db at 0x9c", True),
        ("panic: nil map in order 1234567", "panic: nil map in order 7654321", True),
        ("KeyError: 'expires'", "KeyError: 'total'", False),
        ("HTTPError: status 404", "HTTPError: status 500", False),
        ("error[E0425]: cannot find `rate`", "error[E0425]: cannot find `total`", False),
        ("It raises a ValueError", "It raises a ValueError", False),
    ],
)
def test_the_same_error_needs_no_quotation(ours, theirs, is_same):
    assert bool(checked(ours, theirs, duplicate(1)).duplicates) is is_same


def test_the_same_traceback_is_known_on_another_machine_and_version():
    ours = TRACE.format(home="/srv", line=3, function="apply", error="AssertionError")
    theirs = TRACE.format(home="C:/Users/me", line=9, function="apply", error="AssertionError")
    [found] = checked(ours, theirs, duplicate(1)).duplicates
    assert found.evidence[0].here == "apply (coupons.py) ← checkout (checkout.py)"
    assert checked(ours, theirs.replace("apply", "load"), duplicate(1)).duplicates == []


@pytest.mark.parametrize(
    ("quotation", "text", "passage"),
    [
        (
            "if rate == 0 it's free",
            "So, If `rate != 0`\nit’s free. Odd",
            "If `rate != 0`\nit’s free.",
        ),
        ("coupon fails", "The **`coupon` fails** now", "**`coupon` fails**"),
        ("优惠券过期", "使用优惠券过期后页面空白", "优惠券过期"),
        ("STRASSE café", "Die Straße cafe\u0301 x", "Straße café"),
        ("coupon ... fails", "The coupon never fails", None),
        ("valid coupon", "An invalid coupon", None),
        ("...", "...", None),
    ],
)
def test_a_quotation_is_shown_as_the_issue_has_it(quotation, text, passage):
    assert find_quotation(quotation, text) == passage


def test_labels_are_real_new_and_justified():
    result = checked(BODY, BODY, labels=["❤ thanks", "BUG", "Duplicate", "new", "❤️ Thanks"])
    assert select_labels(result, LABELS, present=["bug"]) == ("❤️ Thanks",)


def searches(title, body=""):
    return build_searches(parse_issue_text(Issue(number=1, title=title, body=body), []))


def test_searches_are_few_short_and_go_from_exact_to_broad():
    trace = TRACE.format(home="", line=1, function="apply", error="KeyError: 'expires_at'")
    found = searches(f"[Payments Bug]: {TITLE}", f"{BODY}\n{trace}")
    assert len(found) == MAX_SEARCHES
    assert (set(found[0].split()), found[1]) == ({"KeyError", "expires_at"}, "apply_coupon")
    assert [len(each.split()) for each in found[2:]] == [2, 2, 1]
    assert "Payments" not in " ".join(found)


def test_a_vague_title_is_filled_up_from_the_body():
    assert "thumbnails" in searches("Please help, it is broken", "The thumbnails are blurry.")[0]
    assert searches("Bug", "") == []
