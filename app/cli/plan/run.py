"""One planning run, with a person's own token and no store."""

import re
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from app.cli.plan.checkout import cache_settings
from app.cli.plan.indexing import IndexingReporter
from app.cli.plan.order import Order
from app.cli.plan.subject import Subject, read_subject
from app.cli.terminal import remark
from app.codesearch.workspace import Workspace, Workspaces
from app.config.model_settings import ModelSettings
from app.domain.revision import Revision
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.reader import GitHubReader
from app.handlers.plan import expectations_from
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
class Result:
    revision: Revision
    previous: Revision | None
    footer: str

    @property
    def markdown(self) -> str:
        """An issue's or a model's text must not drive the terminal that shows it."""
        text = render_revision(
            self.revision, compared_with=self.previous, footer=self.footer, next_line=_NEXT
        )
        return _TERMINAL_CONTROLS.sub("", text)


async def carry_out(order: Order) -> Result:
    settings, cache = ModelSettings.load(), cache_settings()
    async with (
        open_model(settings) as model,
        connect(order.github.api_url) as connection,
        Workspaces(
            cache.cache_dir,
            size_limit_bytes=cache.cache_megabytes << 20,
            on_progress=IndexingReporter(),
        ) as workspaces,
    ):
        reader = GitHubReader(GitHubAPI(connection, FixedToken(_token(order))))
        subject = await read_subject(order, reader)
        limits = subject.policy.limits.lower(Limits.of(settings))
        budget = Budget(limits, prices_for(settings))
        async with _open_workspace(workspaces, order, subject) as workspace:
            revision = await make_revision(
                _request(order, subject),
                workspace=workspace,
                source=reader if order.place.repository else None,
                model=model,
                budget=budget,
                on_stage=_announce,
            )
    return Result(revision, order.previous, subject.policy.footer)


def _token(order: Order) -> str | None:
    return order.github.token.get_secret_value() if order.github.token else None


def _open_workspace(
    workspaces: Workspaces, order: Order, subject: Subject
) -> AbstractAsyncContextManager[Workspace]:
    repository, hidden = subject.repository, subject.policy.hidden_paths
    if order.place.folder:
        _say(f"Reading {order.place.folder}")
        return workspaces.local(order.place.folder, hidden=hidden)
    _say(f"Fetching {repository.full_name}")
    kept = order.previous if order.mode is Mode.REVISE_DESIGN else None
    return workspaces.remote(
        repository.id,
        order.github.git_url(repository.full_name),
        _token(order),
        branch=repository.default_branch,
        commit=kept.commit if kept else subject.head,
        hidden=hidden,
    )


def _request(order: Order, subject: Subject) -> PlanRequest:
    return PlanRequest(
        repository=subject.repository,
        issue=subject.issue,
        comments=subject.comments,
        guidance=order.guidance,
        requested_by="command line",
        number=order.previous.number + 1 if order.previous else 1,
        previous=order.previous,
        mode=order.mode,
        deep=order.deep,
        expectations=expectations_from(subject.policy),
    )


async def _announce(stage: Progress) -> None:
    _say(_STAGES[stage])


def _say(progress: str) -> None:
    remark(f"{progress}...")
