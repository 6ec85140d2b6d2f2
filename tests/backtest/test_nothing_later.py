"""A replay sees nothing from after work on the fix began, and nothing that the policy hides."""

import json

from tests.support.messages_server import text, tool_calls
from tests.support.past_fixes import CLIENT
from tests.support.plans import clean_answer, needs_answer


def sent(project):
    return json.dumps([request.body for request in project.model.requests])


async def test_neither_the_evidence_nor_a_tool_shows_anything_later(project):
    github = project.github
    related = project.issue("Retries are slow", "EARLIER-ISSUE")
    project.comment(related, "EARLIER-REMARK")
    merged = project.pull_request("EARLIER-PULL", merged=True)
    unmerged = project.pull_request("LATER-COMMITS", files={CLIENT: "@@ -1 +1 @@\n+LATER-WORK"})
    issue = project.issue(body="`fetch_with_retries` loops. See #1, see #2 and see #3.")
    project.comment(issue, "EARLIER-COMMENT")
    reworded = project.comment(issue, "A guess")
    pull = project.pull_request("Fixes #4 by LATER-IDEA", files={CLIENT: "@@ -1 +1 @@\n+LATER-FIX"})
    project.comment(issue, "LATER-COMMENT")
    project.comment(related, "LATER-REMARK")
    reworded.body, reworded.updated_at = "LATER-EDIT", github.clock.second()
    fix = project.commit("LATER-MESSAGE", project.edited(line="# LATER-CODE"), [issue, related])
    github.merge_pull_request(pull, [fix])
    later = project.issue("Retries LATER-ISSUE", "LATER-BODY")
    later.parent, issue.sub_issues = issue, [later]
    project.commit("Retries LATER-COMMIT", {"src/retries.py": "fetch_with_retries = 'LATER'\n"})
    issue.labels = [github.add_label(project.repository, "LATER-LABEL")]
    github.edit_issue(issue, body=f"{issue.body} See #5 and see #6.")

    numbers = [each.number for each in (related, merged, unmerged, issue, pull, later)]
    reads = [("read_issue", {"number": number}) for number in numbers]
    reads += [("read_pull_request", {"number": number}) for number in (2, 3, 5)]
    reads += [("search_issues", {"words": "retries"}), ("search_code", {"pattern": "LAT.R"})]
    replies = [text(needs_answer(searches=["retries"])), tool_calls(*reads)]
    project.model.script = lambda request: (
        replies.pop(0) if replies else text(clean_answer(request.body, CLIENT))
    )
    (case,) = (await project.report("--plan", "--yes"))["cases"]

    for earlier in ("ISSUE", "REMARK", "PULL", "COMMENT"):
        assert f"EARLIER-{earlier}" in sent(project)
    assert "#1 (open) Retries are slow" in sent(project)
    assert "LATER" not in sent(project)
    assert fix[:7] not in sent(project)
    assert case["edited_after_fix"] is True
    assert "edited later, and so left out: 1" in case["notes"][1]


async def test_the_report_says_which_issues_were_edited_after_their_fix(project):
    untouched, edited, discussed = project.issue(), project.issue(), project.issue()
    for issue in (discussed, edited, untouched):
        project.fix(issue)
    project.comment(discussed, "Thanks.")
    project.github.edit_issue(edited, body="The cause was in `fetch_with_retries`.")

    cases = (await project.report())["cases"]
    assert [case["edited_after_fix"] for case in cases] == [False, True, None]
    printed = (await project.run()).stdout
    assert printed.count("The issue was edited or relabelled after the fix") == 1
    assert "hide whether they were edited after the fix: 1" in printed


async def test_todays_policy_hides_paths_in_earlier_commits(project, tmp_path):
    secret = "internal/retries.py"
    project.commit("Add", {secret: "def fetch_with_retries():\n    return 'TRADE-SECRET'\n"})
    project.fix(files=project.edited(secret))
    project.fix(files=project.edited(secret) | project.edited())
    project.commit("Hide", {".github/groundplan.yml": "version: 1\nhidden_paths: [internal/]\n"})
    project.git("clone", "-q", "--bare", ".", str(tmp_path / "bare.git"))

    for path, source in (
        (project.folder, "--repo=acme/demo"),
        (tmp_path / "bare.git", "--offline"),
    ):
        report = await project.report("--plan", "--yes", source, path=path)
        assert [file["path"] for case in report["cases"] for file in case["files"]] == [CLIENT]
        assert report["passed_over"] == {"the policy hides their source files": 1}
        assert secret not in json.dumps(report)
    assert len(project.model.requests) == 4
    assert "TRADE-SECRET" not in sent(project)
    assert secret not in sent(project)


async def test_a_link_is_followed_from_an_earlier_commit_but_not_from_a_later_one(project):
    rules = "".join(f"RULE_{n} = {n}\n" for n in range(1, 1001))
    earlier = project.commit("Add rules", {"rules.py": rules})
    project.commit("Move them", {"rules.py": "# added\n" * 100 + rules})
    issue = project.issue()
    project.fix(issue)
    later = project.commit("Move them again", {"rules.py": "# added\n" * 300 + rules})
    blob = f"{project.github.server_url}/acme/demo/blob"
    issue.body += f" {blob}/{earlier}/rules.py#L500 {blob}/{later}/rules.py#L900"

    await project.report("--plan", "--yes")

    assert "RULE_500 = 500" in sent(project)
    assert "could not be read: `rules.py:900`." in sent(project)
    assert not [each for each in project.github.requests if "/contents/rules" in each.path]
