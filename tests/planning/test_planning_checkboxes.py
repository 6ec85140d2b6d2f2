"""Which checkboxes are acceptance criteria, and that the others are named."""

import pytest

from app.domain.github import Issue
from app.planning.issue_forms import IssueForms
from app.planning.requirements import MAX_CRITERIA, requirements_of

FORM = """
name: Report
body:
  - type: textarea
    attributes: {label: Umfang}
  - type: checkboxes
    attributes:
      label: Requirements
      options:
        - label: Read the [guide](https://a.test/guide) first
        - label: Yes
  - type: checkboxes
    attributes:
      label: Mithilfe
      options: [{label: Kann einen Patch schicken}, {label: Kann beim Testen helfen}]
"""
TEMPLATE = (
    "<!-- Fill in. -->\n## Vorab\n- [ ] Die Anleitung ist ganz gelesen\n- [ ] Tests are added"
)


def read(body, **templates):
    forms = IssueForms()
    for suffix, text in templates.items():
        forms.add(f"report.{suffix}", text)
    return requirements_of(Issue(number=1, title="Title", body=body), forms)


def texts(requirements):
    return [criterion.text for criterion in requirements.criteria]


@pytest.mark.parametrize(
    "body",
    [
        "### Confirmations\n\n- [x] Looked for older reports\n- [x] Upgraded first",
        "### 确认\n\n- [X] 已经搜索过现有的问题\n\n### 期望\n\n应当扣除。",
        "**Vorab**\n* [x] Die Anleitung ist ganz gelesen",
        "- [x] Прочитал правила проекта до конца\n\nОшибка.",
        "### Platforms\n- [x] Linux\n- [ ] macOS\n- [ ] Windows 11",
        "対象:\n- [ ] ブラウザ\n- [x] サーバー",
        "### Logs\n\n_No response_\n\n### Aide\n\n- [ ] Je peux proposer un correctif moi-même",
        "### Antes\n- [x] Busqué otros informes\n### Sistemas\n- [ ] Linux\n- [ ] Android",
        "### A\n_No response_\n### B\n- [x] Li o guia inteiro antes\n- [ ] Posso enviar a correção",
        "## Checklist\n- [ ] I have read the guide\n- [ ] I searched for duplicates",
        "### Requirements\n- [x] I've read the guide",
    ],
)
def test_without_a_template_a_forms_boxes_are_known_by_shape_and_named(body):
    found = read(body)
    assert (found.criteria, found.requests) == ((), ())
    assert len(found.set_aside) == body.count("] ")
    assert all(text in found.notes[0] for text in found.set_aside)


@pytest.mark.parametrize(
    "body",
    [
        "## User stories\n- [ ] I can enter a coupon\n- [ ] I need no account\n- [ ] I see a total",
        "## Implementation checklist\n- [ ] Subtract the coupon\n- [ ] Refuse expired ones",
        "## Environment variables\n- [ ] `PORT` is read",
        "## Related work\n- [ ] The page links to the Code of Conduct",
        "## Done when\n### Logs\n- [ ] Each retry is logged\n### Versions\n- [x] Both are listed",
        "## Acceptance criteria\n- [x] Totals are rounded\n- [ ] I am told why",
        "### Aufgaben\n- [x] Den Gutschein vom Betrag abziehen\n- [ ] Abgelaufene sofort ablehnen",
        "### 任务\n- [ ] 扣除优惠券\n- [ ] 补充测试",
        "### Logs\n_No response_\n### Umfang\n- [ ] Den Gutschein ganz abziehen\n- [ ] Tests",
        "## Tasks\n- [x] Parser\n- [ ] Docs",
    ],
)
def test_real_criteria_stay_whatever_their_wording_or_heading(body):
    assert len(read(body).criteria) == body.count("] ")


@pytest.mark.parametrize(
    ("body", "criteria", "set_aside"),
    [
        ("### Mithilfe\n- [ ] Kann einen Patch schicken\n- [ ] Kann beim Testen helfen", [], []),
        ("### Requirements\n- [x] Read the [guide](https://a.test/new) first\n- [ ] Yes", [], []),
        ("### Umfang\n- [x] Linux\n- [ ] Yes", ["Linux", "Yes"], []),
        (
            "- [ ] Die Anleitung ist **ganz** gelesen\n- [ ] Abziehen",
            ["Abziehen"],
            ["Die Anleitung ist **ganz** gelesen"],
        ),
        ("## Definition of done\n- [ ] Tests are added", ["Tests are added"], []),
    ],
)
def test_the_repositorys_templates_say_which_boxes_they_supplied(body, criteria, set_aside):
    found = read(body, yml=FORM, md=TEMPLATE)
    assert (texts(found), list(found.set_aside)) == (criteria, set_aside)


@pytest.mark.parametrize(
    "form",
    [
        "",
        "body: [",
        "body: 3",
        "[" * 5000,
        "body: [a, {type: [], attributes: x}]",
        "&a {body: [*a]}",
    ],
    ids=range(6),
)
def test_a_broken_form_supplies_nothing(form):
    assert texts(read("- [ ] Subtract it", yml=form)) == ["Subtract it"]


def test_criteria_past_the_limit_are_named():
    found = read("".join(f"- [ ] Rule {n}\n" for n in range(MAX_CRITERIA + 1)))
    assert len(found.criteria) == MAX_CRITERIA
    assert found.notes == (f"Past the limit of 100 acceptance criteria: `Rule {MAX_CRITERIA}`.",)
