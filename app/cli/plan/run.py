"""One planning run on this machine, with the user's own token and no database."""

import re
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from os.path import lexists

from app.cli.checkout import make_workspaces, read_local_policy
from app.cli.images import image_source
from app.cli.plan.options import ResolvedOptions
from app.cli.terminal import print_note
from app.codesearch.snapshots.folder import Folder
from app.codesearch.workspace import Workspace, Workspaces
from app.config.model_settings import ModelSettings
from app.config.policy.model import Policy
from app.domain.github import Comment, Issue, NotFound, Repository
from app.domain.revision import Revision
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.policy_source import PolicySource
from app.github.reader import GitHubReader
from app.handlers.plan import policy_requirements
from app.llm.budget import Budget
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from app.planning.pipeline import make_revision
from app.planning.request import Mode, PlanRequest, Progress
from app.rendering.comment import render_revision

_STAGES: dict[Progress, str] = {
    "investigate": "Investigating",
    "plan": "Writing the action plan",
    "design": "Writing the design",
    "check": "Checking",
}
_NEXT = (
    "**Next:** to revise a plan, save it with `--json`, then run "
    '`groundplan plan --revise plan.json "what to change"`.'
)
_TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class PlanInputs:
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...]
    policy: Policy
    head: str | None = None
    """The tip of the default branch. None if the code is read from a folder."""
    folder: Folder | None = None


@dataclass(frozen=True)
class LocalPlan:
    revision: Revision
    previous: Revision | None
    footer: str

    @property
    def markdown(self) -> str:
        """The plan as Markdown, without control characters that could drive the terminal."""
        text = render_revision(
            self.revision, compared_with=self.previous, footer=self.footer, next_line=_NEXT
        )
        return _TERMINAL_CONTROLS.sub("", text)


async def run_plan(options: ResolvedOptions) -> LocalPlan:
    settings = ModelSettings.load()
    async with (
        open_model(settings) as model,
        connect(options.github.api_url) as connection,
        make_workspaces() as workspaces,
    ):
        api = GitHubAPI(connection, FixedToken(_token(options)))
        reader = GitHubReader(api)
        inputs = await read_inputs(options, reader)
        limits = inputs.policy.limits.lower(Limits.of(settings))
        budget = Budget(limits, prices_for(settings))
        async with AsyncExitStack() as stack:
            async with budget.until_deadline():
                opening = _open_workspace(workspaces, options, inputs)
                workspace = await stack.enter_async_context(opening)
            revision = await make_revision(
                _build_request(options, inputs),
                workspace=workspace,
                source=reader if options.location.repository else None,
                model=model,
                budget=budget,
                image_source=image_source(
                    api, options.github.server_url, inputs.repository, inputs.issue.number
                ),
                on_stage=_print_stage,
            )
    return LocalPlan(revision, options.previous, inputs.policy.footer)


def _token(options: ResolvedOptions) -> str | None:
    return options.github.token.get_secret_value() if options.github.token else None


def _open_workspace(
    workspaces: Workspaces, options: ResolvedOptions, inputs: PlanInputs
) -> AbstractAsyncContextManager[Workspace]:
    repository, hidden = inputs.repository, inputs.policy.hidden_paths
    if inputs.folder:
        _print_progress(f"Reading {options.location.folder}")
        return workspaces.local(_as_planned(inputs.folder, options.previous), hidden=hidden)
    _print_progress(f"Fetching {repository.full_name}")
    kept = options.previous if options.mode is Mode.REVISE_DESIGN else None
    return workspaces.remote(
        repository.id,
        options.github.git_url(repository.full_name),
        _token(options),
        branch=repository.default_branch,
        commit=kept.commit if kept else inputs.head,
        hidden=hidden,
    )


def _as_planned(folder: Folder, previous: Revision | None) -> Folder:
    """A saved plan's paths may start at the subfolder. Its revisions then start there too."""
    root, paths = folder.root or folder.path, previous.blobs if previous else ()
    from_root = sum(lexists(root / p) and (root / p).is_relative_to(folder.path) for p in paths)
    from_folder = sum(lexists(folder.path / p) for p in paths)
    return replace(folder, paths_from_root=from_root >= from_folder)


def _build_request(options: ResolvedOptions, inputs: PlanInputs) -> PlanRequest:
    return PlanRequest(
        repository=inputs.repository,
        issue=inputs.issue,
        comments=inputs.comments,
        guidance=options.guidance,
        requested_by="command line",
        number=options.previous.number + 1 if options.previous else 1,
        previous=options.previous,
        mode=options.mode,
        deep=options.deep,
        expectations=policy_requirements(inputs.policy),
    )


async def _print_stage(stage: Progress) -> None:
    _print_progress(_STAGES[stage])


def _print_progress(progress: str) -> None:
    print_note(f"{progress}...")


async def read_inputs(options: ResolvedOptions, reader: GitHubReader) -> PlanInputs:
    path = options.location.folder
    folder, policy = await read_local_policy(path) if path else (None, None)
    if isinstance(options.issue, Issue) and folder and policy:
        # The issue and the code are both local, so GitHub is not contacted.
        repository = _offline_repository(options, folder.path.name)
        return PlanInputs(repository, options.issue, (), policy, folder=folder)
    if not options.location.repository:
        raise Failure(
            "no-repository",
            "No repository is known. Give --repo owner/repo, run this in a checkout with an origin "
            "remote, or set GITHUB_REPOSITORY.",
        )
    with _suggest_token(options):
        repository = await reader.repository(options.location.repository)
        issue, comments = await _read_issue(options.issue, repository, reader)
    head = None if folder else await reader.head(repository)
    if not policy or policy.source.origin != "repository":
        policy = await PolicySource().load(reader, repository, head)
    return PlanInputs(repository, issue, comments, policy, head, folder)


def _offline_repository(options: ResolvedOptions, folder_name: str) -> Repository:
    """Describe a repository without asking GitHub.

    It counts as public, so that its plan cannot refer to a private repository.
    """
    name = options.location.repository
    url = f"{options.github.server_url}/{name}" if name else ""
    return Repository(
        id=0, full_name=name or folder_name, private=False, default_branch="", url=url
    )


async def _read_issue(
    wanted: Issue | int, repository: Repository, reader: GitHubReader
) -> tuple[Issue, tuple[Comment, ...]]:
    if isinstance(wanted, Issue):
        return wanted, ()
    name = repository.full_name
    issue = await reader.issue(name, wanted)
    if issue.is_pull_request:
        raise Failure("not-an-issue", f"{name}#{wanted} is a pull request. Name an issue.")
    return issue, tuple(await reader.comments(name, wanted))


@contextmanager
def _suggest_token(options: ResolvedOptions) -> Iterator[None]:
    try:
        yield
    except NotFound as missing:
        hint = "" if options.github.token else " A private repository needs GITHUB_TOKEN."
        raise Failure(missing.code, missing.message + hint) from None
