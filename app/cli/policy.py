"""`groundplan policy`: check a repository's policy offline, or start one."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.terminal import print_json
from app.errors import Failure

if TYPE_CHECKING:
    from app.config.policy.model import Policy

command = typer.Typer(no_args_is_help=True, help="Check a repository's policy, or start one.")

Root = Annotated[
    Path | None,
    typer.Option(
        "--path",
        exists=True,
        file_okay=False,
        help="The repository's root. By default it is found from FILE or the current folder.",
    ),
]


@command.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="By default, the repository's .github/groundplan.yml.")
    ] = None,
    root: Root = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the policy in effect.")] = False,
) -> None:
    """Validate a policy and its instructions files. Exits 1 if it is invalid."""
    from app.config.policy.document import InvalidPolicy

    try:
        policy = _load(file, root)
    except InvalidPolicy as error:
        if as_json:
            fields = {name: getattr(error, name) for name in ("file", "line", "cause", "mend")}
            print_json({"error": fields})
        raise
    if as_json:
        print_json(policy.model_dump(mode="json"))
    else:
        print(_summary(policy))


@command.command()
def init(root: Root = None) -> None:
    """Write a commented .github/groundplan.yml, which changes nothing until you edit it."""
    from app.config.policy.load import POLICY_PATHS
    from app.config.policy.schema import read_shipped_file

    files = [(root or _find_root(Path.cwd())) / path for path in POLICY_PATHS]
    try:
        if present := [file for file in files if file.exists() or file.is_symlink()]:
            raise Failure("policy-exists", f"{present[0]} exists already. Edit it, or remove it.")
        files[0].parent.mkdir(exist_ok=True)
        files[0].write_bytes(read_shipped_file("starter.yml"))
    except OSError as error:
        raise Failure("unwritable", f"{files[0]} cannot be written: {error.strerror}.") from None
    print(f"Wrote {files[0]}. Edit it, then run `groundplan policy check`.")


def _load(file: Path | None, root: Path | None) -> "Policy":
    from app.config.policy.load import (
        POLICY_PATHS,
        folder_reader,
        load_policy,
        policy_from,
        read_file,
    )
    from app.config.policy.model import PolicyOrigin

    if file is None or file.is_dir():
        return asyncio.run(load_policy(folder_reader(root or _find_root(file or Path.cwd()))))
    content, root = read_file(file), root or _find_root(file.parent)
    if file.resolve() in [root.resolve() / path for path in POLICY_PATHS]:
        return _load(None, root)  # Like the server, refuse a second policy file beside it.
    source = PolicyOrigin(origin="repository", name=str(file))
    return asyncio.run(policy_from(content, source, folder_reader(root)))


def _find_root(folder: Path) -> Path:
    folder = folder.resolve()
    for candidate in (folder, *folder.parents):
        if (candidate / ".git").exists() or (candidate / ".github").is_dir():
            return candidate
    return folder


def _summary(policy: "Policy") -> str:
    from app.config.policy.consistency import reachable_states

    if policy.source.origin == "built-in":
        return (
            "There is no .github/groundplan.yml, so the organization's policy applies, or else the "
            "built-in one. `groundplan policy init` starts one."
        )
    reached = reachable_states(policy)
    return (
        f"{policy.name} is valid.\n"
        f"Commands:  {' '.join(row.word for row in policy.command_table.rows)}\n"
        f"States:    {', '.join(state.name for state in policy.states if state.name in reached)}\n"
        f"Approvals: {policy.approvals.count}"
    )
