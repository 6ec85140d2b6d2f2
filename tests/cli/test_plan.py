"""`groundplan plan`, from its arguments to its output, against the sandbox and a scripted model."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from app.cli.main import build
from app.errors import Failure
from app.sandbox.github import Sandbox
from tests.support.messages_server import MessagesServer, http_error, text, tool_calls
from tests.support.pictures import screenshot, widths
from tests.support.plans import (
    clean_answer,
    design_answer,
    needs_answer,
    plan_answer,
    section,
    step,
)

CLIENT = "src/client.py"
FILES = {
    CLIENT: "def fetch_with_retries(url):\n    while True:\n        send(url)\n",
    "internal/pricing.py": "RETRIES_MARGIN = 'trade secret'\n",
    "README.md": "# Demo\n",
}
LAST_LINE = "Log the final attempt as a warning"
BODY = (
    "`fetch_with_retries` never gives up.\n\n"
    + "".join(f"Attempt {n} at the same request failed in the same way.\n\n" for n in range(400))
    + f"## Acceptance criteria\n\n- [ ] Stop after three attempts\n- [ ] {LAST_LINE}"
)
POLICY = {
    ".github/groundplan.yml": "version: 1\nhidden_paths: [internal/]\nlimits: {tool_turns: 0}\n"
    "instructions: {planning: {path: .github/planning.md}}\n",
    ".github/planning.md": "Always mention the changelog.",
}


class Desk:
    """A person's machine, a GitHub with the private acme/demo#113, and a model."""

    def __init__(self, github, model, folder, monkeypatch):
        self.github, self.model, self.folder = github, model, folder
        self.monkeypatch = monkeypatch
        self.repository = github.add_repository("acme/demo", FILES, private=True)
        github.set_role(self.repository, "maintainer", "read")
        for number in range(1, 113):
            github.add_issue(self.repository, f"Earlier issue {number}", f"Body of {number}.")
        self.issue = github.add_issue(self.repository, "Retries never stop", BODY)
        self.environment = model.environment() | {
            "GITHUB_API_URL": github.api_url,
            "GITHUB_SERVER_URL": github.server_url,
            "GITHUB_TOKEN": github.personal_token("maintainer"),
            "GITHUB_REPOSITORY": "",
            "GROUNDPLAN_MODEL": "",
            "GROUNDPLAN_DATA_DIR": str(folder.parent / "data"),
        }

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.folder, check=True, capture_output=True)

    def check_out(self, origin="git@github.com:acme/demo.git"):
        self.git("clone", str(self.repository.git.path), ".")
        self.git("remote", "set-url", "origin", origin)

    async def plan(self, *arguments, within=".", **environment):
        self.monkeypatch.chdir(self.folder / within)
        result = await asyncio.to_thread(
            CliRunner().invoke,
            build(["plan"]),
            ["plan", *arguments],
            env=self.environment | environment,
            catch_exceptions=False,
        )
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    async def process(self, *arguments, **environment):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "app.cli", "plan", *arguments),
            cwd=self.folder,
            env=os.environ | self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        output, errors = await process.communicate()
        return process.returncode, output.decode(), errors.decode()

    def save(self, content, name="plan.json", encoding="utf-8"):
        file = self.folder.parent / name
        file.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
        return str(file)

    @property
    def fetched(self):
        return any("git-upload-pack" in request.path for request in self.github.requests)


@pytest.fixture
async def desk(tmp_path, monkeypatch, warm_workers):
    (tmp_path / "work").mkdir()
    answers = MessagesServer(script=lambda request: text(clean_answer(request.body, CLIENT)))
    async with Sandbox() as github, answers as model:
        yield Desk(github, model, tmp_path / "work", monkeypatch)
        assert github.writes.kinds(reactions=True) == []
        assert [request.rejected for request in model.requests if request.rejected] == []


async def test_a_subfolder_is_planned_under_the_roots_policy(desk):
    desk.github.commit(
        desk.repository,
        {
            ".github/groundplan.yml": "hidden_paths: src/rates/",
            "src/rates/a.py": FILES["internal/pricing.py"],
        },
    )
    desk.check_out()
    markdown = await desk.plan("#113", "--path", ".", within="src")
    assert "hidden by policy (1)" in markdown
    assert "local changes" not in markdown
    assert "trade secret" not in json.dumps([request.body for request in desk.model.requests])


@pytest.mark.parametrize("path", [CLIENT, CLIENT.removeprefix("src/")])
async def test_a_subfolders_saved_plan_keeps_its_paths_wherever_they_start(desk, path):
    desk.check_out()
    first = await desk.plan("#113", "--path", "src", "--json")
    saved = desk.save(json.dumps(first).replace(CLIENT, path))
    desk.model.queue(text(plan_answer(path, criteria_count=2)), text(design_answer()))
    second = await desk.plan("--revise", saved, "--path", "src", "smaller", "--json")
    assert (list(second["blobs"]), second["readiness"]) == ([path], "needs-review")


@pytest.mark.parametrize("mode", ["local", "remote"])
async def test_the_plan_holds_the_last_line_of_a_long_issue(desk, mode):
    desk.github.add_comment(desk.issue, "reporter", "It also happens behind a proxy.")
    if mode == "local":
        desk.check_out()
    options = ["--repo", "acme/demo"] if mode == "remote" else []
    markdown = await desk.plan("Fix issue #113", *options)
    assert LAST_LINE in markdown
    assert desk.repository.head[:7] in markdown
    assert "`needs-review`" in markdown
    assert desk.fetched == (mode == "remote")
    assert len(desk.model.requests) == 2
    for request in desk.model.requests:
        assert BODY in request.text
        assert "behind a proxy" in request.text


async def test_a_process_prints_the_outline_alone_whatever_the_consoles_encoding(desk):
    desk.check_out("https://github.com/acme/demo")
    code, output, errors = await desk.process(
        b"#113 caf\xe9", GROUNDPLAN_MODEL="none", PYTHONIOENCODING="ascii"
    )
    assert code == 0, errors
    assert output.startswith("**Revision 1** · ")
    assert "`draft`" in output
    assert LAST_LINE in output
    assert "Investigating" in errors
    assert desk.model.requests == []


async def test_an_issue_url_or_the_environment_names_the_repository_to_fetch(desk):
    by_url = await desk.plan(f"{desk.github.server_url}/acme/demo/issues/113", "--json")
    by_name = await desk.plan("113", "--json", GITHUB_REPOSITORY="acme/demo")
    assert by_url["issue"]["body"] == by_name["issue"]["body"] == BODY
    assert by_url["commit"] == by_name["commit"] == desk.repository.head


async def test_a_forks_checkout_is_read_whole_with_its_edits_from_a_subfolder(desk):
    desk.check_out("git@github.com:maintainer/demo.git")
    (desk.folder / CLIENT).write_text(FILES[CLIENT] + "# not yet committed\n")
    markdown = await desk.plan("acme/demo#113 as in issue #7", within="internal")
    assert "with local changes" in markdown
    assert "# not yet committed" in desk.model.requests[0].text
    assert "Body of 7." in desk.model.requests[0].text
    assert not desk.fetched


async def test_an_issue_file_in_a_plain_folder_needs_no_github(desk):
    (desk.folder / "src").mkdir()
    (desk.folder / CLIENT).write_text(FILES[CLIENT])
    issue = desk.save("Retries never stop\r\n\r\nSee #7. Ça boucle.", "issue.md", "utf-16")
    first = await desk.plan("--issue-file", issue, "keep it small", "--json")
    second = await desk.plan("--revise", desk.save(first), "smaller", "--json")
    assert (first["issue"]["title"], first["guidance"]) == ("Retries never stop", "keep it small")
    assert (second["revision"], second["issue"]) == (2, first["issue"])
    assert desk.github.requests == []


async def test_a_revision_takes_in_new_comments_and_commits_and_shows_its_diff(desk):
    saved = desk.save(await desk.plan("acme/demo#113", "--json"), encoding="utf-16")
    head = desk.github.commit(desk.repository, {"NEWS.md": "News."})
    desk.github.add_comment(desk.issue, "reporter", "Five attempts would do too.")
    renamed = [step(title="Bound the loop", files=[CLIENT])]
    desk.model.queue(text(plan_answer(CLIENT, criteria_count=2, steps=renamed)))
    markdown = await desk.plan("--revise", saved, "only rename step 1")
    assert "**Revision 2**" in markdown
    assert "S1 changed" in markdown
    assert head[:7] in markdown
    assert "only rename step 1" in desk.model.requests[2].text
    assert "Five attempts" in desk.model.requests[2].text


async def test_revising_the_design_keeps_the_plan_and_its_commit(desk):
    first = await desk.plan("acme/demo#113", "--json")
    desk.github.commit(desk.repository, {"NEWS.md": "News."})
    sections = [section(body="A decorator counts."), section("tests", "One test.")]
    desk.model.queue(text(design_answer(sections=sections)))
    second = await desk.plan("--revise", desk.save(first), "--design", "a decorator", "--json")
    assert (second["plan"], second["commit"]) == (first["plan"], first["commit"])
    assert second["design"]["sections"][0]["body"] == "A decorator counts."


@pytest.mark.parametrize(("own_role", "shown"), [("write", "maintain"), ("read", "unknown")])
async def test_authors_come_with_their_roles_where_the_token_may_ask(desk, own_role, shown):
    desk.github.set_role(desk.repository, "maintainer", own_role)
    desk.github.set_role(desk.repository, "reviewer", "maintain")
    desk.github.add_comment(desk.issue, "reviewer", "Keep the signature.")
    desk.check_out()
    await desk.plan("#113")
    assert f'author="reviewer" role="{shown}"' in desk.model.requests[0].text


async def test_deep_allows_the_longer_investigation(desk):
    read = tool_calls(("list_folder", {"path": "src"}))
    desk.model.queue(read)
    plan = await desk.plan("acme/demo#113", "--deep", "--json", GROUNDPLAN_TOOL_TURNS="0")
    assert plan["coverage"]["used_tools"]
    assert plan["cost"]["calls"] == len(desk.model.requests) == 3
    assert plan["cost"]["usage"]["cache_read_tokens"] > 0


@pytest.mark.parametrize("home", ["checkout", "remote", "organization"])
async def test_the_policy_is_honoured(desk, home):
    if home == "organization":
        desk.github.add_repository("acme/.github", POLICY)
    else:
        desk.github.commit(desk.repository, POLICY)
    if home != "remote":
        desk.check_out()
    desk.model.queue(text(needs_answer("internal/pricing.py", searches=["trade"])))
    plan = await desk.plan("acme/demo#113 mind internal/pricing.py", "--json")
    assert plan["policy"].endswith(".github/groundplan.yml")
    assert "Always mention the changelog." in desk.model.requests[0].text
    assert not any("trade secret" in r.text or r.may_call_tools for r in desk.model.requests)


async def test_a_models_text_cannot_drive_the_terminal(desk):
    objective = "Stop.\x1b]0;title\x07\x9b2J"
    desk.model.queue(text(plan_answer(CLIENT, criteria_count=2, objective=objective)))
    assert not {"\x1b", "\x07", "\x9b"} & set(await desk.plan("acme/demo#113"))


async def test_a_token_from_the_environment_is_not_sent_to_a_checkouts_address(desk):
    desk.check_out()
    (desk.folder / ".env").write_text(f"GITHUB_API_URL={desk.github.api_url}\n")
    code, output, errors = await desk.process(
        "Fix issue #113", GITHUB_API_URL="", GROUNDPLAN_MODEL="none"
    )
    assert (code, output) == (1, "")
    assert "GITHUB_TOKEN from the environment is not used" in errors
    assert "Traceback" not in errors
    assert desk.github.requests
    assert not any(desk.environment["GITHUB_TOKEN"] in str(r.headers) for r in desk.github.requests)


async def test_a_checkout_cannot_place_the_cache(desk):
    desk.check_out()
    (desk.folder / ".env").write_text("GROUNDPLAN_DATA_DIR=theirs")
    await desk.plan("#113", GROUNDPLAN_DATA_DIR="", XDG_DATA_HOME=str(desk.folder.parent))
    assert (desk.folder.parent / "groundplan" / "cache").is_dir()
    assert not (desk.folder / "theirs").exists()


async def test_a_checkouts_env_file_can_switch_history_off(desk):
    desk.check_out()
    (desk.folder / ".env").write_text("GROUNDPLAN_HISTORY_COMMITS=0  # No commit messages.")
    assert "`GROUNDPLAN_HISTORY_COMMITS` is 0" in await desk.plan("#113")


async def test_a_checkouts_own_settings_do_not_stop_the_run(desk):
    desk.check_out()
    (desk.folder / ".env").write_text("DATABASE_URL=mysql://db\nAWS_SECRET_ACCESS_KEY=fill me in")
    assert LAST_LINE in await desk.plan("Fix issue #113")


@pytest.mark.parametrize(
    ("arguments", "environment", "words"),
    [
        ([], {}, "Name an issue"),
        (["Make it faster"], {}, "Name an issue"),
        (["Fix issue #113"], {}, "No repository is known"),
        (["#113", "--repo", "demo"], {}, "--repo must be owner/repo"),
        (["acme/demo#113", "--repo", "acme/other"], {}, "--repo says acme/other"),
        (["acme/demo#999"], {}, "acme/demo#999 does not exist"),
        (["acme/demo#114"], {}, "is a pull request"),
        (["acme/demo#113"], {"GITHUB_TOKEN": ""}, "needs GITHUB_TOKEN"),
        (["acme/demo#113", "--design"], {}, "needs --revise"),
        (["--issue-file", "absent.md"], {}, "absent.md cannot be read"),
        (["--revise", "absent.json", "x"], {}, "absent.json cannot be read"),
        (
            ["acme/demo#113"],
            {"ANTHROPIC_API_KEY": "", "ANTHROPIC_AUTH_TOKEN": ""},
            "ANTHROPIC_API_KEY is not set",
        ),
        (
            ["https://elsewhere.example/acme/demo/issues/113"],
            {"GITHUB_SERVER_URL": "https://ours.example"},
            "on elsewhere.example",
        ),
    ],
)
async def test_a_mistake_is_named_before_the_model_is_asked(desk, arguments, environment, words):
    desk.github.add_pull_request(desk.repository, "A change")
    with pytest.raises(Failure, match=words):
        await desk.plan(*arguments, **environment)
    assert desk.model.requests == []


@pytest.mark.parametrize(
    ("content", "words"),
    [("", "is empty"), ("## Action Plan", "Invalid JSON"), ("{}", "number: Field required")],
)
async def test_a_file_that_is_no_saved_plan_is_named(desk, content, words):
    with pytest.raises(Failure, match=words):
        await desk.plan("--revise", desk.save(content), "shorter")


async def test_a_saved_plan_past_its_limit_is_refused_by_name(desk):
    with pytest.raises(Failure, match="is over 16 MiB") as failure:
        await desk.plan("--revise", desk.save("{}".ljust(16 * 1024**2 + 1)), "shorter")
    assert failure.value.code == "bad-plan-file"


async def test_a_failure_of_the_model_is_named(desk):
    desk.model.queue(http_error(404))
    with pytest.raises(Failure, match="GROUNDPLAN_MODEL"):
        await desk.plan("acme/demo#113")


async def test_screenshots_are_read_where_the_setting_allows(desk):
    upload = desk.github.attach(desk.repository, screenshot(120))
    desk.github.edit_issue(desk.issue, body=f"It hangs here: {upload.markdown}")

    assert "`GROUNDPLAN_IMAGES=all` would read them" in await desk.plan("acme/demo#113")
    assert upload.id not in await desk.plan("acme/demo#113", GROUNDPLAN_IMAGES="all")
    assert [widths(asked) for asked in desk.model.requests] == [[], [], [120], [120]]
