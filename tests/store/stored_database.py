"""A database as a server left it in the middle of its work.

`python -m tests.store.stored_database` stores this version's. Once a version is released its file
stays as it is, and the next version adds its own.
"""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from app.sandbox.github import Sandbox
from app.store.database import SQLITE_FILE
from tests.support.deployment import Deployment
from tests.support.messages_server import MessagesServer, held, text
from tests.support.plans import design_answer

DUMPS = Path(__file__).with_name("databases")
NEW_YEAR_2026 = 1_767_225_600.5
COMMANDS = {
    "finished": (0, "/plan"),
    "posting": (1, "/plan --comment"),
    "planning": (2, "/plan --comment"),
    "queued": (2, "/block --label not yet"),
    "unjudged": (3, "/plan-help"),
}


@asynccontextmanager
async def scene(folder):
    """A GitHub with the same ids and the same commit each time, and comments yet to be sent."""
    async with Sandbox() as github, MessagesServer() as model:
        github.clock.freeze()
        github.clock.advance(NEW_YEAR_2026 - github.clock())
        bot = Deployment(github, model, folder)
        issues = [bot.new_issue() for _ in range(4)]
        comments = {
            name: await bot.send(body, issue=issues[place], deliver=False)
            for name, (place, body) in COMMANDS.items()
        }
        try:
            yield bot, SimpleNamespace(**comments)
        finally:
            await bot.stop()


def opened(folder):
    (folder / "data").mkdir(exist_ok=True)
    return closing(sqlite3.connect(folder / "data" / SQLITE_FILE))


async def _stop_in_mid_work(folder):
    async with scene(folder) as (bot, comments):
        github = (await bot.start()).github
        await bot.redeliver(comments.finished)

        posted = github.faults.hold("POST", "*/comments", after=True)
        await github.deliver(comments.posting)
        await posted.reached()

        bot.model_says(None, design := held(text(design_answer())))
        await github.deliver(comments.planning)
        await design.reached.wait()
        await github.deliver(comments.queued)
        await bot.reacted(comments.queued, "eyes")

        judging = github.faults.hold("GET", "*/permission")
        await github.deliver(comments.unjudged)
        await judging.reached()


def main():
    with TemporaryDirectory() as name:
        asyncio.run(_stop_in_mid_work(Path(name)))
        with opened(Path(name)) as database:
            dump = "\n".join(database.iterdump())
    DUMPS.mkdir(exist_ok=True)
    (DUMPS / f"{version('groundplan')}.sql").write_text(f"{dump}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
