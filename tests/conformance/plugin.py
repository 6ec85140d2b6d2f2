"""A pytest plugin that checks any test's traffic against GitHub's OpenAPI description.

Run `pytest -p tests.conformance.plugin [--every-route] TESTS`. It checks each request of
Groundplan's client and each reply of the sandbox's API. It skips injected faults, and requests that
the sandbox's own tests send.
"""

import aiohttp
import pytest

from app.sandbox.rest import api
from app.sandbox.server import SandboxServer
from tests.conformance import call_sites, rules

CLIENT_AGENT = "groundplan"
ENTERPRISE_PREFIX = "/api/v3"


class Audit:
    def __init__(self, every_route):
        self.every_route = every_route
        self.requests = self.replies = 0
        self.faults = []
        self.served = set()
        self.sites = call_sites.call_sites()
        self.places = set()

    def watch(self, patch):
        around, answer, send = SandboxServer._around, api._answer, aiohttp.ClientSession._request

        async def received(server, request, handler):
            if request.headers.get("user-agent") == CLIENT_AGENT and _is_for_the_api(request):
                self.check_request(request, await request.read())
            return await around(server, request, handler)

        async def answered(hub, quotas, route, request):
            response = await answer(hub, quotas, route, request)
            self.check_reply(route, request, response)
            return response

        def sent(*arguments, **options):
            places = set(call_sites.places_on_the_stack())
            if any(file.startswith(str(call_sites.CLIENT)) for file, _ in places):
                self.places |= places
                # gidgethub names the client already; a request made without it does not.
                options["headers"] = {"user-agent": CLIENT_AGENT, **(options.get("headers") or {})}
            return send(*arguments, **options)

        patch.setattr(SandboxServer, "_around", received)
        patch.setattr(api, "_answer", answered)
        patch.setattr(aiohttp.ClientSession, "_request", sent)

    def check_request(self, request, body):
        self.requests += 1
        self._note(request, rules.request_faults(*_target(request), request.query, body))

    def check_reply(self, route, request, response):
        self.replies += 1
        if response.status < 300:
            self.served.add((route.method, route.handler))
        is_json = response.content_type == "application/json" or not response.body
        body = (response.body or b"") if is_json else None
        self._note(request, rules.reply_faults(*_target(request), response.status, body))

    def _note(self, request, faults):
        self.faults += [f"{request.method} {request.path}: {fault}" for fault in faults]

    def gaps(self):
        routes = (route for family in api._FAMILIES for route in family.routes)
        idle = {r.handler: r for r in routes if (r.method, r.handler) not in self.served}
        yield from (f"No test had a success from {r.method} {r.path}" for r in idle.values())
        unsent = (site for site in self.sites if not site.is_among(self.places))
        yield from (f"No test sent the request of {site}" for site in unsent)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self):
        yield
        faults, self.faults = self.faults, []
        if faults:
            pytest.fail("\n".join(dict.fromkeys(faults)), pytrace=False)

    def pytest_sessionfinish(self, session):
        if self.every_route and any(self.gaps()):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.section("GitHub's OpenAPI description")
        terminalreporter.line(
            f"Checked {self.requests} requests of the client, and {self.replies} replies "
            f"from {len(self.served)} routes of the sandbox."
        )
        for gap in self.gaps() if self.every_route else ():
            terminalreporter.line(f"{gap}. Add a test that does to .ci/conformance.", red=True)


def _target(request):
    return request.method, request.rel_url.raw_path.removeprefix(ENTERPRISE_PREFIX)


def _is_for_the_api(request):
    """The description leaves out the hosts that exchange a login's code and serve attachments."""
    return not request.path.startswith(("/login/", "/_user-images/"))


def pytest_addoption(parser):
    parser.addoption(
        "--every-route",
        action="store_true",
        help="Fail unless each route of the sandbox and each request of the client was run.",
    )


def pytest_configure(config):
    audit, patch = Audit(config.getoption("--every-route")), pytest.MonkeyPatch()
    audit.watch(patch)
    config.add_cleanup(patch.undo)
    config.pluginmanager.register(audit, "audit")
