"""The demo's scenario, and running it while the issue's thread is printed."""

import asyncio
import os
import re
import sys
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from app.cli.checkout import read_local_policy
from app.cli.demo import pull_request
from app.cli.serve import stop_signal
from app.cli.terminal import print_markdown
from app.codesearch.hidden import HiddenPaths
from app.codesearch.snapshots.folder import list_files
from app.codesearch.workspace import MAX_FILES
from app.config.github_settings import AppSettings, LoginSettings
from app.config.model_settings import NO_MODEL, ModelSettings
from app.config.notify_settings import NotifySettings
from app.config.server_settings import ServerSettings
from app.domain.github import Issue
from app.errors import Failure
from app.github.login import CALLBACK_PATH
from app.investigation.issue_file import read_issue_file
from app.jobs.services import Settings
from app.reports.plan import history_of, plan_report
from app.sandbox.content import Issue as SandboxIssue
from app.sandbox.git import Files
from app.sandbox.github import Sandbox
from app.store import commands
from app.store.records import Status, Verdict
from app.web.server import Server, free_port, serving

MAINTAINER = "maintainer"
EMOJI = {"eyes": "👀", "rocket": "🚀", "confused": "😕"}


_PACKAGE = Path(__file__).parents[2]
_REQUEST = Path(__file__).with_name("request.txt")
_OWN_FEEDBACK = "Rename step 1 to Add the three reaction settings."
_OWN_QUESTION = "Where is it decided whether a command gets a reaction at all?"
_ANY_QUESTION = "Which code would have to change first?"
_ANY_FEEDBACK = "Add a regression test that fails before the change."


@dataclass(frozen=True)
class Scenario:
    repository: str
    files: Files | Path
    issue: Issue
    feedback: str
    question: str

    @property
    def commands(self) -> tuple[str, ...]:
        return (
            "/plan --comment",
            f"/plan-ask --comment {self.question}",
            f"/revise --comment {self.feedback}",
            "/approve --label",
        )


def build_scenario(path: Path | None, issue_file: Path | None) -> Scenario:
    if path and not issue_file:
        raise Failure(
            "no-issue", "--path needs --issue-file too: the issue to plan in that folder."
        )
    issue = read_issue_file(issue_file or _REQUEST)
    feedback = _ANY_FEEDBACK if issue_file else _OWN_FEEDBACK
    question = _ANY_QUESTION if issue_file else _OWN_QUESTION
    if path is None:
        return Scenario("demo/groundplan", _own_source(), issue, feedback, question)
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", path.resolve().name).strip("-") or "project"
    return Scenario(f"demo/{name}", _project(path), issue, feedback, question)


def _project(path: Path) -> Files | Path:
    """A subfolder's copy lacks the root's policy, so the files that it hides are not copied."""
    folder, policy = asyncio.run(read_local_policy(path))
    if not (folder.root and folder.root != folder.path and policy.hidden_paths):
        return folder.path
    hidden, (names, _) = HiddenPaths(policy.hidden_paths), list_files(folder.path, MAX_FILES)
    return {
        file.relative_to(folder.path).as_posix(): file.read_bytes()
        for file in (folder.path / os.fsdecode(name) for name in names)
        if file.is_file()
        and file.resolve() == file
        and file.relative_to(folder.root).as_posix() not in hidden
    }


def _own_source() -> Files:
    """Groundplan's own files. A checkout also has tests and docs; an installed package does not."""
    root = _PACKAGE.parent
    in_checkout = (root / "app.yml").exists() and (root / "pyproject.toml").exists()
    patterns = ("app/**/*", *(("tests/**/*.py", "docs/*.md", "*.md", "*.toml") * in_checkout))
    paths = (path for pattern in patterns for path in root.glob(pattern))
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in paths
        # The demo's own folder is left out: the issue's text would be the best search result.
        if path.is_file() and path.suffix != ".pyc" and path.parent != _REQUEST.parent
    }


async def run_demo(scenario: Scenario) -> None:
    model = _load_model_settings()
    with TemporaryDirectory(prefix="groundplan-demo-") as folder:
        # With an Enterprise Server's URLs, `setup --github-url` finds the API from the web address.
        github = Sandbox(api_prefix="/api/v3")
        async with github, _serving(github, model, Path(folder)) as server:
            repository = github.add_repository(
                scenario.repository, scenario.files, roles={MAINTAINER: "admin"}
            )
            issue = github.add_issue(repository, scenario.issue.title, scenario.issue.body)
            page = f"{server.url}/plans/{repository.full_name}/{issue.number}"
            print_markdown(f"# {issue.title}\n\n{issue.body}")
            for command in scenario.commands:
                await _run_command(github, server, issue, command)
            print_markdown(f"\n---\n\nLabels: {', '.join(f'`{n}`' for n in issue.label_names)}")
            _print_progress(_describe_model(model))
            if sys.stdin.isatty() and sys.stdout.isatty():
                pull = await _open_pull_request(github, server, issue)
                await _wait_for_user(github, issue, pull, page)


def _load_model_settings() -> ModelSettings:
    settings = ModelSettings.load()
    if settings.provider == "anthropic" and not (settings.api_key or settings.auth_token):
        settings = settings.model_copy(update={"model": NO_MODEL})
    _print_progress(_describe_model(settings))
    return settings


def _describe_model(model: ModelSettings) -> str:
    if model.uses_model:
        return f"This demo plans with Claude ({model.model}), and its calls are paid for."
    return (
        "This demo uses no model, so each plan is an outline made by code alone. "
        "Set ANTHROPIC_API_KEY to plan with Claude."
    )


def _serving(
    github: Sandbox, model: ModelSettings, folder: Path
) -> AbstractAsyncContextManager[Server]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    github.app.url, github.webhook_url = url, f"{url}/webhook"
    github.app.callback_urls.append(url + CALLBACK_PATH)
    return serving(_settings(github, model, folder, url), "127.0.0.1", port)


def _settings(github: Sandbox, model: ModelSettings, folder: Path, url: str) -> Settings:
    app = AppSettings(
        api_url=github.api_url,
        server_url=github.server_url,
        app_id=github.app_id,
        private_key=SecretStr(github.private_key),
        webhook_secret=SecretStr(github.webhook_secret),
    )
    server = ServerSettings(url=url, data_dir=folder, write_interval=0, drain_seconds=2)
    secret = SecretStr(github.app.client_secret)
    login = LoginSettings(client_id=github.app.client_id, client_secret=secret)
    return Settings(app, model, server, login, notify=NotifySettings.load())


async def _run_command(github: Sandbox, server: Server, issue: SandboxIssue, command: str) -> None:
    replies_before = len(issue.bot_comments)
    _print_progress(f"Running {command.split()[0]} …")
    comment = await github.comment(issue, MAINTAINER, command)
    if comment.status != 202:
        raise Failure("demo-failed", f"The server answered {comment.status} to {command}.")
    verdict = await _wait_for_verdict(server, comment.id)
    await asyncio.sleep(0.2)  # The last reaction is added after the command has ended.
    reactions = " ".join(EMOJI[name] for name in comment.reaction_names)
    print_markdown(f"\n---\n\n**{MAINTAINER}** commented:\n\n{command}\n\n{reactions}")
    for reply in issue.bot_comments[replies_before:]:
        print_markdown(f"\n---\n\n**{github.app_slug}[bot]** commented:\n\n{reply.body}")
    if verdict.status is not Status.DONE:
        raise Failure(verdict.code, f"{command.split()[0]} {verdict.status}: {verdict.reason}")
    _print_progress(verdict.reason)


async def _wait_for_verdict(server: Server, command_id: int) -> Verdict:
    while True:
        record = await server.services.database.read(commands.get, command_id)
        if record and record.verdict:
            return record.verdict
        await asyncio.sleep(0.05)


async def _open_pull_request(github: Sandbox, server: Server, issue: SandboxIssue) -> int:
    name = issue.repository.full_name
    report = await plan_report(await history_of(server.services.database, name, issue.number), name)
    files = pull_request.sample_changes(report.content)
    return github.add_pull_request(issue.repository, pull_request.TITLE, files=files).number


async def _wait_for_user(github: Sandbox, issue: SandboxIssue, pull: int, page: str) -> None:
    name = issue.repository.full_name
    _print_progress(
        f"\nThe issue is open at {github.server_url}/{name}/issues/{issue.number}\n"
        f"Its plan is at {page} (log in as {MAINTAINER})\n"
        f"In the issue's comment box, try /plan-check #{pull} --comment on a sample pull request.\n"
        "Then try /plan-status, or a bare /plan, and follow the link below the box.\n"
        "Ctrl-C ends the demo."
    )
    await stop_signal().wait()


def _print_progress(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
