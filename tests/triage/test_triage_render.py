from app.domain.github import Repository
from app.domain.triage import Link, Owner, RelatedIssue, Triage
from app.triage.render import render_triage
from tests.support.rendered import Page, soups

COMMIT = "c0ffee1" + "0" * 33
REPOSITORY = Repository(
    id=1, full_name="o/r", private=False, default_branch="main", url="https://github.com/o/r"
)


def filled_with(text):
    links = [Link(basis=each, here=text, there=text) for each in ("quotation", "error", "name")]
    relative = RelatedIssue(number=12, title=text, reason=text, evidence=links)
    return Triage(
        kind="bug",
        summary=text,
        missing=[text],
        duplicates=[relative],
        related=[relative],
        labels=[text],
        files=[text, "unowned.py"],
        owners=[Owner(name="@acme/team", files=[text]), Owner(name="@cashier", files=[text])],
        owners_file="CODEOWNERS",
        assignee="cashier",
        searches=[text],
        notes=[text],
        commit=COMMIT,
        model="a-model",
    )


def test_a_triage_shows_its_findings_with_quiet_links():
    page = Page(render_triage(filled_with("my file.py"), REPOSITORY))
    assert "https://redirect.github.com/o/r/issues/12" in page.links
    assert f"https://github.com/o/r/blob/{COMMIT}/my%20file.py" in page.links
    for words in ("Likely duplicates", "Same error", "Suggested assignee: @cashier", "Nobody"):
        assert words in page.text
    assert "unjudged" not in page.text


def test_an_enterprise_server_has_no_quiet_address_so_issues_are_not_linked():
    repository = REPOSITORY.model_copy(update={"url": "https://ghe.test/o/r"})
    page = Page(render_triage(filled_with("a"), repository))
    assert "#12" in page.code
    assert page.effects == []


def test_no_text_pings_links_back_or_breaks_the_layout():
    for soup in soups(400):
        page = Page(render_triage(filled_with(f"a{soup}"), REPOSITORY))
        assert page.effects == [], soup
        assert (page.tags.count("td"), page.tags.count("h2")) == (6, 0), soup


def test_without_a_model_it_says_that_nothing_was_judged():
    text = render_triage(Triage(candidates=[RelatedIssue(number=3, title="Alike")]), REPOSITORY)
    assert text.startswith("**Triage** · unjudged")
    assert "Similar words only" in text
    assert "Likely duplicates" not in text


def test_only_a_whole_search_may_say_that_there_is_no_duplicate():
    assert "No likely duplicate" in render_triage(Triage(model="m"), REPOSITORY)
    assert "duplicate" not in render_triage(Triage(model="m", searched_fully=False), REPOSITORY)
