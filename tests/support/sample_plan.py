"""Model answers with something in every field: ordinary ones, and ones made of markup."""

from tests.support import plans
from tests.support.deployment import SOURCE

TEST = "tests/test_client.py"
ISSUE = (
    "`fetch` retries for ever when the host is down.\n\n## Acceptance criteria\n\n"
    "- `fetch` gives up after five attempts by default.\n"
    "- The error names the URL and the number of attempts.\n"
    "- Uploads resume where they stopped.\n"
)
STEPS = (
    ("Count the attempts in `fetch`", SOURCE, [], "A test with a dead host sees five attempts."),
    ("Raise `GaveUp` at the limit", SOURCE, ["S1"], "The message holds the URL and the count."),
    ("Let a caller set the limit", SOURCE, ["S1"], "`fetch(url, attempts=2)` tries twice."),
    ("Test below and at the limit", TEST, ["S2", "S3"], "`pytest` passes."),
    ("Document the limit", "README.md", ["S3"], "The README's example runs."),
)
DETAILS = (
    "Replace `while True` with a loop over `range(attempts)`, so that it ends by construction.",
    "After the loop, raise a new `GaveUp` that carries the URL and the number of attempts.",
    "Add a keyword argument `attempts`, with five as its default.",
    "One host recovers on the last attempt, and one never does.",
    "Say what the default is, and what a caller should catch.",
)


def ordinary_plan(last_title=STEPS[-1][0]):
    steps = [
        plans.step(n, title, files=[path], depends_on=after, validation=check, detail=detail)
        for n, ((title, path, after, check), detail) in enumerate(
            zip(STEPS, DETAILS, strict=True), 1
        )
    ]
    steps[-1]["title"] = last_title
    reasons = {SOURCE: "Holds the loop.", TEST: "Covers the limit.", "README.md": "Describes it."}
    return plans.plan_answer(
        objective="Make `fetch` give up after a bounded number of attempts, and say why it did.",
        findings=[
            plans.finding(SOURCE, 1, 4, "fetch", "`fetch` leaves its loop only on success."),
            plans.finding(TEST, 4, 5, "test_fetch", "The one test never makes an attempt fail."),
        ],
        files=[{"path": p, "action": "modify", "reason": why} for p, why in reasons.items()],
        steps=steps,
        criteria=[
            {"id": "C1", "text": "", "steps": ["S1", "S3"]},
            {"id": "C2", "text": "", "steps": ["S2"]},
            {"id": "C3", "text": "", "left_out_because": "The client has no uploads."},
        ],
        alternatives=[
            {"option": "A deadline in seconds.", "why_not": "The issue asks for a count."}
        ],
        caveats={
            "risks": ["A caller that relies on endless retries will now see an exception."],
            "questions": [{"text": "Should a 404 count as an attempt?", "assumed_answer": "Yes."}],
        },
    )


def ordinary_design():
    interface = "```python\ndef fetch(url, *, attempts=5): ...\n```\n\n`GaveUp` is an `OSError`."
    cited = [{"path": SOURCE, "start_line": 2, "end_line": 3}]
    return plans.design_answer(
        sections=[
            plans.section(steps=["S1", "S2"], citations=cited, files=[SOURCE]),
            plans.section("interfaces", interface, steps=["S3", "S5"]),
            plans.section(
                "tests", "One test reaches the limit, and one stays below it.", steps=["S4"]
            ),
        ]
    )


MARKUP = (
    "\"'></title></svg></code><script>window.ran=1</script><img src=/lure onerror=window.ran=1>"
    "<a href=/lure>a</a> ![b](/lure) [c](javascript:window.ran=1) <form action=/lure> {{ 7*7 }}"
)
MARKUP_PATH = "src/<img src=lure onerror=window.ran=1>\"'.py"
MARKUP_FILE = f"# {MARKUP}\ndef retry():\n    pass\n"


def _marked_up():
    caveats = {
        "assumptions": [MARKUP],
        "risks": [MARKUP],
        "questions": [{"text": MARKUP, "assumed_answer": MARKUP}],
    }
    search = {"statement": MARKUP, "basis": "repository-wide", "search_term": f"{MARKUP}?"}
    findings = [
        plans.finding(MARKUP_PATH, 1, 3, statement=MARKUP),
        plans.finding(MARKUP, 1, 1, MARKUP, MARKUP),
        search,
    ]
    return {"caveats": caveats, "findings": findings}


def markup_answer(request):
    """For any request of a run. Some of it fails its checks, so their messages hold markup too."""
    change = {"path": MARKUP_PATH, "action": "modify", "reason": MARKUP}
    if plans.stage_of(request) == "design":
        section = plans.section(MARKUP, MARKUP, steps=["S1", MARKUP], files=[MARKUP])
        return plans.design_answer(
            summary=MARKUP, sections=[section], diagram=MARKUP, **_marked_up()
        )
    told = {"title": MARKUP, "detail": MARKUP, "validation": MARKUP, "files": [MARKUP_PATH]}
    return plans.plan_answer(
        **dict.fromkeys(("scope", "non_goals", "departures"), (MARKUP,)),
        **_marked_up(),
        objective=MARKUP,
        files=[change],
        steps=[plans.step(1, **told), plans.step(id=MARKUP, depends_on=["S1", MARKUP], **told)],
        criteria=[{"id": "C1", "text": MARKUP, "left_out_because": MARKUP}],
        alternatives=[{"option": MARKUP, "why_not": MARKUP}],
        sections=[{"name": MARKUP, "body": MARKUP}],
    )
