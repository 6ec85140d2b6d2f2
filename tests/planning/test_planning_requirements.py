import pytest

from app.domain.github import Issue
from app.planning.requirements import requirements_of


def read(body):
    return requirements_of(Issue(number=1, title="Title", body=body))


@pytest.mark.parametrize(
    ("body", "criteria"),
    [
        ("- [ ] One\n- [x] Two\n  - [ ] Three", ["One", "Two", "Three"]),
        ("## Acceptance Criteria\n1. One\n2. Two\n## Notes\n- Other", ["One", "Two"]),
        ("**Done when**\r\n\r\n* One\r\n  more\r\n\r\nAnd then.\r\n\r\n- Other", ["One more"]),
        ("Requirements:\n- Formats\n  - CSV\n  - JSON", ["Formats (CSV; JSON)"]),
        ("## Acceptance criteria\nThe following must hold:\n- One", ["One"]),
        ("## Done when\n### API\n- One\n### Goals\n- Two\n## Notes\n- Other", ["One", "Two"]),
        ("## Non-goals\nWe do not want to:\n- [ ] Port it", []),
        ("### Akzeptanzkriterien\n- Eins", ["Eins"]),
        ("- [ ] Keeps `Vec<String>` and `a | b`", ["Keeps `Vec<String>` and `a | b`"]),
        ("- [x] I have searched the issues\n- [x] Agreed: the Code of Conduct", []),
        ("### Checklist\n- [x] Tried the latest release", []),
        ("## Acceptance criteria\n- [ ] I can log in", ["I can log in"]),
        ("```\n- [ ] In code\n```\n> - [ ] Quoted", []),
        ("## Steps to reproduce\n1. Run it", []),
        ("## Non-goals\n- [ ] Windows", []),
        ("- [ ] Twice\n- [ ] Twice\n-\n#\n", ["Twice"]),
    ],
)
def test_criteria_are_what_the_issue_states_as_such(body, criteria):
    assert [criterion.text for criterion in read(body).criteria] == criteria


@pytest.mark.parametrize(
    ("body", "requests"),
    [
        ("It hangs. It should stop, e.g. at `a. b`. Thanks!", ["It should stop, e.g. at `a. b`."]),
        ("### Expected behavior\nAn error.\n### Actual behavior\nIt must hang.", ["An error."]),
        ("### Proposed solution\n_No response_", []),
        ("## Proposal\n1. Add a flag\n2. Read it", ["Add a flag", "Read it"]),
        ("I'd like:\n- a flag\n- a page", ["a flag", "a page"]),
        (
            "It should stop after five attempts:\n```\nlog\n```",
            ["It should stop after five attempts"],
        ),
        ("Should it stop?", []),
    ],
)
def test_requests_are_whatever_else_reads_like_a_request(body, requests):
    assert list(read(body).requests) == requests


@pytest.mark.parametrize("unit", ["`", "` ``", "- ", "a. ", "> ", "*"])
def test_the_longest_issue_of_nothing_but_markup_is_read(unit):
    assert read("x " + unit * (65_000 // len(unit))).criteria == ()
