"""The check against the description can fail: each rule, and the plugin as a whole."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance.rules import reply_faults, request_faults

ROOT = Path(__file__).parents[2]
ISSUE = "/repos/acme/demo/issues/1"
LABEL = {"id": 1, "node_id": "L", "url": "http://127.0.0.1/", "name": "bug", "color": "ffffff"}


def encoded(data):
    return b"" if data is None else json.dumps(data).encode()


@pytest.mark.parametrize(
    ("method", "path", "query", "body", "fault"),
    [
        ("GET", f"{ISSUE}/remarks", {}, None, "no such operation"),
        ("PUT", f"{ISSUE}/comments", {}, {"body": "Hi"}, "no such operation"),
        ("GET", "/repos/acme/demo/issues/one", {}, None, "parameter issue_number"),
        ("GET", f"{ISSUE}/comments", {"size": "5"}, None, "size is not described"),
        ("GET", f"{ISSUE}/comments", {"per_page": "many"}, None, "parameter per_page"),
        ("GET", f"{ISSUE}/comments", {"since": "yesterday"}, None, "parameter since"),
        ("GET", "/search/issues", {}, None, "q is missing"),
        ("GET", ISSUE, {}, {"body": "Hi"}, "described with no body"),
        ("POST", f"{ISSUE}/comments", {}, None, "needs a body"),
        ("POST", f"{ISSUE}/comments", {}, {"body": None}, "$.body"),
        ("POST", f"{ISSUE}/assignees", {}, {"assignee": "owner"}, "'assignee' was unexpected"),
        ("POST", f"{ISSUE}/labels", {}, {"label": ["bug"]}, "the request"),
        ("POST", "/repos/acme/demo/issues/comments/1/reactions", {}, {"content": "no"}, "one of"),
    ],
)
def test_a_wrong_request_is_caught(method, path, query, body, fault):
    [found] = request_faults(method, path, query, encoded(body))
    assert fault in found


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [
        (201, LABEL, "status 201 is not described"),
        (200, None, "needs a body"),
        (200, LABEL, "'default' is a required property"),
        (200, LABEL | {"name": None}, "$.name"),
        (404, {"message": 404}, "$.message"),
    ],
)
def test_a_wrong_reply_is_caught(status, body, fault):
    found = reply_faults("GET", "/repos/acme/demo/labels/bug", status, encoded(body))
    assert fault in "\n".join(found)


def test_a_run_fails_for_a_wrong_request_a_wrong_reply_and_a_route_left_out():
    options = ("-p", "tests.conformance.plugin", "--every-route", "tests/conformance/violations.py")

    def run(test):
        command = [sys.executable, "-m", "pytest", *options, "-k", test]
        ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert ended.returncode == pytest.ExitCode.TESTS_FAILED
        return ended.stdout

    output = run("not test_nothing")
    assert "2 passed, 2 errors" in output.replace("1 deselected, ", "")
    assert "GET /repos/acme/demo: the parameter verbose is not described" in output
    assert "GET /repos/acme/demo: the 200 reply, at $.id" in output

    output = run("test_nothing")
    assert "1 passed, 2 deselected in" in output
    assert "No test had a success from GET /app." in output
    assert "No test sent the request of app/github/writer.py" in output
