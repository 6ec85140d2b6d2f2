"""The public surface as lines of text. An addition adds lines, and a break removes one."""

import ast
import inspect
import json
import re
import sys
from enum import EnumType
from functools import reduce
from pathlib import Path

import typer
from mcp import Client, StdioServerParameters

from app.investigation.tools.toolbox import READONLY_TOOLS, get_tools
from app.sandbox.github import Sandbox
from tests.release import internals
from tests.release.pinned import read_json
from tests.release.scene import APPROVED, BLOCKED, FILES, METRICS_TOKEN, PRIVATE, name_of, path_of
from tests.support.deployment import SOURCE

ROOT = Path(__file__).parents[2]
# What docs/sandbox.md names, from the sandbox itself or from one of its records.
SANDBOX_NAMES = """
    github: api_url server_url app_id private_key webhook_secret webhook_url until add_repository
        commit rename set_role add_team personal_token add_label add_issue edit_issue
        add_pull_request add_comment comment edit_comment delete_comment install uninstall suspend
        unsuspend remove_from_installation revoke_login deliver sub_issues dependencies rate_limit
        clock clock.advance clock.freeze faults.fail faults.drop faults.hold registrations.confirm
        logins.authorize app.callback_urls writes.summary writes.kinds requests minted
        webhooks.deliveries
    repository: archived has_issues
    issue: locked deleted bot_comments
    comment: status reaction_names
"""
KEYED_BY_DATA = ("blobs", "headers", "payload", "requirements")
PAGES = [
    *("/", "/usage", "/login", "/login/callback", "/static/base.css"),
    *("/healthz", "/readyz", "/metrics", "/api/v1" + path_of(APPROVED), "/api/unknown"),
    path_of(PRIVATE) + "/triage",
    *(
        path_of(APPROVED) + rest
        for rest in (
            *("", "?revision=1", "?revision=9", "/compare?from=1&to=2", "/history?page=1"),
            *("/pulls", "/progress", "/staleness?revision=1", "/lines?revision=1&citation=1"),
        )
    ),
]


def commands():
    for command in internals.comment_commands():
        word = command["word"]
        yield f"{word} takes {command['takes']}"
        yield f"{word} needs the role {command['role']}"
        yield f"{word} writes by itself: {', '.join(command['writes']) or 'nothing'}"
        yield from (f"{word} --{option}" for option in command["options"])


def command_line(command=None, name="groundplan"):
    command = command or typer.main.get_command(internals.command_line())
    options = [each for each in command.params if each.param_type_name == "option"]
    arguments = [each for each in command.params if each not in options]
    required = [
        each.opts[0] if each in options else "ARGUMENT" for each in command.params if each.required
    ]
    yield f"{name} requires: {', '.join(required) or 'nothing'}"
    for place, argument in enumerate(arguments, 1):
        yield f"{name} argument {place}{', repeatable' if argument.nargs == -1 else ''}"
    for option in options:
        for word in (*option.opts, *option.secondary_opts):
            yield f"{name} {word}{'' if option.is_flag else ' VALUE'}, default {option.default}"
            if isinstance(choices := option.type_descriptor.annotation, EnumType):
                yield from (f"{name} {word} {each.value}" for each in choices)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from command_line(subcommand, f"{name} {word}")


def export_schemas():
    for file in (ROOT / "docs" / "schemas").glob("*.json"):
        yield from _schema_lines(file.stem, read_json(file), is_input=False)


def policy_keys():
    schema = read_json(ROOT / "policies" / "groundplan.schema.json")
    return _schema_lines("policy", schema, is_input=True)


def source_constants():
    """Wider than `failure_codes`, so that a code may move to any class, table or constant."""
    return {node.value for node in _source_nodes() if isinstance(node, ast.Constant)}


def failure_codes():
    named = {code for code in source_constants() if str(code).startswith("model-")}
    named |= {"write-failed", "stopped"}
    for call in (node for node in _source_nodes() if isinstance(node, ast.Call)):
        given = [keyword.value for keyword in call.keywords if keyword.arg == "code"]
        if re.search("(Failure|Refused|_ignored|__init__)$", ast.unparse(call.func)):
            given += call.args[:1]
        named |= {node.value for node in given if isinstance(node, ast.Constant)}
    return [code for code in named - {"groundplan"} if re.fullmatch("[a-z]+(-[a-z]+)*", code)]


async def python():
    lines = [*_signature_lines("get_tools", get_tools), *_signature_lines("Sandbox", Sandbox)]
    lines += (f"READONLY_TOOLS has {name}" for name in READONLY_TOOLS)
    for tool in get_tools():
        lines += _schema_lines(f"get_tools() {tool.name}", tool.input_schema, is_input=True)
    async with Sandbox() as github:
        repository = github.add_repository("example/client")
        issue = github.add_issue(repository, "A title")
        comment = await github.comment(issue, "maintainer", "A remark", deliver=False)
        owners = {"github": github, "repository": repository, "issue": issue, "comment": comment}
        for owner, names in re.findall(r"(\w+): ([^:]+)\n", SANDBOX_NAMES):
            for name in names.split():
                lines.append(f"{owner}.{name}")
                # A comment's status cannot be read before the comment is delivered.
                is_property = isinstance(getattr(type(owners[owner]), name, None), property)
                member = is_property or reduce(getattr, name.split("."), owners[owner])
                if callable(member):
                    lines += _signature_lines(f"{owner}.{name}", member)
    return lines


async def mcp(scene):
    """Of a restored scene whose server runs."""
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "app.cli", "mcp", "--path", str(checkout(scene))],
        env=scene.environment | scene.remote | {"PYTHONPATH": str(ROOT)},
        cwd=scene.folder,
    )
    lines = []
    async with Client(command) as client:
        for tool in (await client.list_tools()).tools:
            lines += _schema_lines(tool.name, tool.input_schema, is_input=True)
        status = await client.call_tool("get_plan_status", {"issue": name_of(APPROVED)})
    return [*lines, *_key_lines("get_plan_status() ", json.loads(status.content[0].text))]


async def routes(scene):
    """Of a restored scene whose server runs."""
    client = await scene.site.log_in("maintainer")
    lines = []
    for method, path in (
        *(("GET", path) for path in PAGES),
        ("POST", "/webhook"),
        ("POST", "/logout"),
    ):
        token = scene.remote["GITHUB_TOKEN"] if path.startswith("/api") else METRICS_TOKEN
        headers = {"Authorization": f"Bearer {token}", "Origin": scene.site.url}
        page = await client.get(path, method, headers=headers)
        kind = page.headers.get("Content-Type", "").partition(";")[0] if page.status == 200 else ""
        lines.append(f"{method} {path} answers {page.status} {kind}".strip())
        if path == "/metrics":
            lines += (
                f"GET {path} has {name}"
                for name in re.findall(r"# TYPE (groundplan.*)", page.html)
                if "_created" not in name
            )
    return lines


async def json_keys(scene, saved_plan):
    """Of a restored scene whose server runs."""
    run, code = scene.operator.json, checkout(scene)
    (issue_file := scene.folder / "issue.md").write_text("Retries never stop\n\nSee `fetch`.\n")
    (invalid := scene.folder / "invalid.yml").write_text("version: 0\n")
    comment = await scene.say(PRIVATE, "/plan-help")
    delivery = comment.delivery.guid
    outputs = [
        ("api", await scene.report(APPROVED)),
        ("api error", json.loads((await scene.site.api("maintainer", "/unknown")).html)),
        ("doctor", await run("doctor", GROUNDPLAN_MODEL="none")),
        ("investigate", await run("investigate", "--issue-file", issue_file, "--path", code)),
        ("plan", await run("plan", "--revise", saved_plan, "--path", code, "Use a setting")),
        ("policy check", await run("policy", "check", invalid)),
        (
            "policy check",
            await run("policy", "check", ROOT / "policies/examples/security-review.yml"),
        ),
        ("deliveries list", await run("deliveries", "list")),
        ("deliveries show", await run("deliveries", "show", delivery)),
        ("deliveries replay", await run("deliveries", "replay", delivery)),
        (
            "deliveries replay --to",
            await run("deliveries", "replay", delivery, "--to", scene.github.webhook_url),
        ),
        ("deliveries redeliver", await run("deliveries", "redeliver", delivery)),
    ]
    scene.github.commit(scene.issue(APPROVED).repository, {SOURCE: "def fetch(url): ...\n"})
    for issue in (APPROVED, BLOCKED):
        outputs.append(("show", await run("show", name_of(issue), **scene.remote)))
    for form in ("json", "blueprint"):
        exported = await run("export", name_of(APPROVED), "--format", form, **scene.remote)
        outputs.append((f"export {form}", exported))
    return [line for name, output in outputs for line in _key_lines(f"{name} ", output)]


async def policy_in_effect(operator, file):
    """Without the sentences that Groundplan supplies, which it may reword."""
    policy, written = await operator.json("policy", "check", file), file.read_text(encoding="utf-8")
    del policy["source"]["name"]
    for part, key in (("states", "hint"), ("signals", "help")):
        for each in policy[part]:
            if each[key] not in written:
                del each[key]
    return policy


def checkout(scene):
    for path, content in FILES.items():
        (file := scene.folder / "checkout" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content)
    return scene.folder / "checkout"


def _source_nodes():
    for file in (ROOT / "app").rglob("*.py"):
        if "sandbox" not in file.relative_to(ROOT).parts:
            yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def _signature_lines(name, function):
    parameters = inspect.signature(function).parameters.values()
    named = [
        each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]
    required = ", ".join(each.name for each in named if each.default is each.empty)
    yield f"{'await ' * inspect.iscoroutinefunction(function)}{name}({required})"
    for place, each in enumerate(named, 1):
        yield f"{name} takes {each.name}"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} at place {place}"


def _key_lines(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in KEYED_BY_DATA:
                yield from _key_lines(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _key_lines(f"{path}[]", inner)
    elif value is not None:
        kind = {str: "string", bool: "boolean"}.get(type(value), "number")
        yield f"{path} is a {kind}"


def _schema_lines(path, schema, *, is_input, root=None):
    """By the path of each key, since the names under `$defs` are those of internal classes."""
    root = root or schema
    if "$ref" in schema:
        schema = reduce(dict.get, schema["$ref"].split("/")[1:], root) | schema
    inner = [(f"{path}.{key}", each) for key, each in schema.get("properties", {}).items()]
    inner += [(path, each) for each in schema.get("anyOf", ())]
    inner += [(f"{path}[]", schema.get("items")), (f"{path}.*", schema.get("additionalProperties"))]
    if "type" in schema:
        yield f"{path} may be {schema['type']}"
    for value in schema.get("enum", [schema["const"]] if "const" in schema else ()):
        yield f"{path} may be {json.dumps(value)}"
    required = sorted(schema.get("required", ()))
    if not is_input:
        yield from (f"{path}.{key} is always there" for key in required)
    elif "properties" in schema:
        yield f"{path} requires: {', '.join(required) or 'nothing'}"
    for name, each in inner:
        if isinstance(each, dict):
            yield from _schema_lines(name, each, is_input=is_input, root=root)
