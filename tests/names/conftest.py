import pytest

from app.codesearch.workspace import Workspaces
from app.names import check_names
from tests.support.repositories import write


@pytest.fixture
def check(tmp_path, warm_workers):
    """Checks each text as a plan of its own, in a repository with these files."""

    async def run(files, *texts, hidden=(), **options):
        folder = write(tmp_path / "project", files)
        async with (
            Workspaces(tmp_path / "cache") as workspaces,
            workspaces.local(folder, hidden=hidden) as workspace,
        ):
            return [(await check_names([text], workspace, **options))[0] for text in texts]

    return run


@pytest.fixture
def expect(check):
    """Takes the texts for each status, and asserts that the last name in each has it.

    A text with no backtick and no line break is put in backticks.
    """

    async def run(files, **texts_by_status):
        wanted = {text: status for status, texts in texts_by_status.items() for text in texts}
        plans = [text if {"`", "\n"} & set(text) else f"See `{text}` here." for text in wanted]
        results = await check(files, *plans)
        got = [names[-1].status.value if names else "no_name" for names in results]
        assert dict(zip(wanted, got, strict=True)) == wanted

    return run
