"""Playing the story, and printing the thread as it grows."""

import asyncio
import sys
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from app.cli.demo.story import Story
from app.cli.printing import print_markdown
from app.cli.signals import stop_signal
from app.config.github_settings import AppSettings, LoginSettings
from app.config.model_settings import NO_MODEL, ModelSettings
from app.config.server_settings import ServerSettings
from app.errors import Failure
from app.github.login import CALLBACK_PATH
from app.jobs.services import Settings
from app.sandbox.content import Issue
from app.sandbox.github import Sandbox
from app.store import commands
from app.store.records import Status, Verdict
from app.web.ports import free_port
from app.web.server import Server, serving

MAINTAINER = "maintainer"
EMOJI = {"eyes": "👀", "rocket": "🚀", "confused": "😕"}


async def play(story: Story) -> None:
    model = _model()
    with TemporaryDirectory(prefix="groundplan-demo-") as folder:
        async with Sandbox() as github, _serving(github, model, Path(folder)) as server:
            repository = github.add_repository(
                story.repository, story.files, roles={MAINTAINER: "admin"}
            )
            issue = github.add_issue(repository, story.issue.title, story.issue.body)
            page = f"{server.url}/plans/{repository.full_name}/{issue.number}"
            issue.links["Plan page"] = page
            print_markdown(f"# {issue.title}\n\n{issue.body}")
            for command in story.commands:
                await _say(github, server, issue, command)
            print_markdown(f"\n---\n\nLabels: {', '.join(f'`{n}`' for n in issue.label_names)}")
            _tell(_planner(model))
            if sys.stdin.isatty() and sys.stdout.isatty():
                await _stay(github, issue, page)


def _model() -> ModelSettings:
    settings = ModelSettings.load()
    if settings.provider == "anthropic" and not (settings.api_key or settings.auth_token):
        settings = settings.model_copy(update={"model": NO_MODEL})
    _tell(_planner(settings))
    return settings


def _planner(model: ModelSettings) -> str:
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
    github.webhook_url = f"{url}/webhook"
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
    return Settings(app, model, server, login)


async def _say(github: Sandbox, server: Server, issue: Issue, command: str) -> None:
    replies_before = len(issue.bot_comments)
    _tell(f"Running {command.split()[0]} …")
    comment = await github.comment(issue, MAINTAINER, command)
    if comment.status != 202:
        raise Failure("demo-failed", f"The server answered {comment.status} to {command}.")
    verdict = await _verdict(server, comment.id)
    await asyncio.sleep(0.2)  # The last reaction follows the end of the command.
    reactions = " ".join(EMOJI[name] for name in comment.reaction_names)
    print_markdown(f"\n---\n\n**{MAINTAINER}** commented:\n\n{command}\n\n{reactions}")
    for reply in issue.bot_comments[replies_before:]:
        print_markdown(f"\n---\n\n**{github.app_slug}[bot]** commented:\n\n{reply.body}")
    if verdict.status is not Status.DONE:
        raise Failure(verdict.code, f"{command.split()[0]} {verdict.status}: {verdict.reason}")
    _tell(verdict.reason)


async def _verdict(server: Server, command_id: int) -> Verdict:
    while True:
        record = await server.services.database.read(commands.get, command_id)
        if record and record.verdict:
            return record.verdict
        await asyncio.sleep(0.05)


async def _stay(github: Sandbox, issue: Issue, page: str) -> None:
    name = issue.repository.full_name
    _tell(
        f"\nThe issue is open at {github.server_url}/{name}/issues/{issue.number}\n"
        f"Its plan is at {page} (log in as {MAINTAINER})\n"
        "Try /plan-status in the issue's comment box, or a bare /plan, and watch the plan's page.\n"
        "Ctrl-C ends the demo."
    )
    await stop_signal().wait()


def _tell(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
