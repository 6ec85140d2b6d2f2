"""An operator's commands in this process, which saves each the seconds of its imports."""

import asyncio
import json
import os
from dataclasses import dataclass

from typer.testing import CliRunner

from app.cli.main import build
from app.errors import Failure
from tests.support.command_line import Result
from tests.support.deployment import clean_environment


@dataclass
class Operator:
    """Run from an empty folder, or a `.env` there counts too."""

    environment: dict

    async def run(self, *arguments, typed=None, **settings):
        arguments = [str(argument) for argument in arguments]
        environment = dict.fromkeys(os.environ.keys() - clean_environment().keys())
        environment |= self.environment | settings
        ran = await asyncio.to_thread(
            CliRunner().invoke, build(arguments), arguments, input=typed, env=environment
        )
        if isinstance(ran.exception, Failure):
            return Result(1, ran.stdout, f"{ran.stderr}groundplan: {ran.exception}\n")
        if not isinstance(ran.exception, SystemExit | None):
            raise ran.exception
        return Result(ran.exit_code, ran.stdout, ran.stderr)

    async def json(self, *arguments, **settings):
        result = await self.run(*arguments, "--json", **settings)
        assert result.out, result.err
        return json.loads(result.out)

    async def refusal(self, *arguments, **settings):
        """The one line with which the command fails."""
        result = await self.run(*arguments, **settings)
        assert (result.code, result.out, result.err.count("\n")) == (1, "", 1), result
        return result.err


def redelivered(github):
    """The GUID of each redelivery that was asked for, in order."""
    guids = {str(attempt.id): attempt.delivery.guid for attempt in github.webhooks.attempts}
    paths = [request.path for request in github.requests if request.path.endswith("/attempts")]
    return [guids[path.split("/")[-2]] for path in paths]
