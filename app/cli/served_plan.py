"""Reading a plan from a Groundplan server's API."""

from urllib.parse import urlsplit

import aiohttp
from pydantic import ValidationError

from app.errors import Failure
from app.github.session import open_session
from app.reports.plan import NoPlan, PlanReport
from app.values import Value

# The server may spend a quarter of this on staleness alone.
TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10)


class _Error(Value):
    code: str
    message: str


async def served_plan(
    url: str, token: str, repository: str, issue: int, revision: int | None
) -> PlanReport:
    query = {} if revision is None else {"revision": revision}
    status, body = await _get(f"{url}/api/v1/plans/{repository}/{issue}", query, token)
    try:
        if status == 200:
            return PlanReport.model_validate_json(body)
        raise _failure(status, _Error.model_validate_json(body))
    except ValidationError:
        cause = "a redirect, which is not followed" if 300 <= status < 400 else "no plan"
        message = f"{_host(url)} answered {status} with {cause}. Check GROUNDPLAN_URL."
        raise Failure("bad-answer", message) from None


async def _get(address: str, query: dict[str, int], token: str) -> tuple[int, bytes]:
    headers = {"authorization": f"Bearer {token}"}
    try:
        async with (
            open_session(TIMEOUT) as session,
            session.get(address, params=query, headers=headers, allow_redirects=False) as response,
        ):
            return response.status, await response.read()
    except (TimeoutError, aiohttp.ClientError, ValueError) as error:
        cause = f"{_host(address)} could not be reached ({type(error).__name__})"
        raise Failure("server-unavailable", f"{cause}. Check GROUNDPLAN_URL.") from None


def _failure(status: int, error: _Error) -> Failure:
    if status == 401:
        return Failure(error.code, f"The server refused GITHUB_TOKEN. {error.message}")
    if status == 404:
        return NoPlan(error.message)
    return Failure(error.code, error.message)


def _host(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2]
