"""`groundplan policy`: check a repository's policy offline, or start one."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import paths
from app.cli.terminal import one_line, print_json, print_lines, print_note
from app.errors import Failure

if TYPE_CHECKING:
    from app.config.policy.model import Policy

command = typer.Typer(no_args_is_help=True, help="Check a repository's policy, or start one.")

Root = Annotated[
    Path | None,
    typer.Option(
        "--path",
        parser=paths.folder,
        help="The repository's root. By default it is found from FILE or the current folder.",
    ),
]


@command.command()
def check(
    file: Annotated[
        Path | None,
        typer.Argument(
            parser=paths.path, help="By default, the repository's .github/groundplan.yml."
        ),
    ] = None,
    root: Root = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the policy in effect.")] = False,
) -> None:
    """Validate a policy and its instructions files. Exits 1 if it is invalid."""
    from app.config.policy.document import InvalidPolicy

    root = root or _find_root(file or Path.cwd())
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
    if policy.hidden_paths:
        _report_hidden_paths(policy.hidden_paths, root, show_counts=not as_json)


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


def _load(file: Path | None, root: Path) -> "Policy":
    from app.config.policy.load import (
        POLICY_PATHS,
        folder_reader,
        load_policy,
        policy_from,
        read_file,
    )
    from app.config.policy.model import PolicyOrigin

    if file is None or file.is_dir():
        return asyncio.run(load_policy(folder_reader(root)))
    content = read_file(file)
    if file.resolve() in [root.resolve() / path for path in POLICY_PATHS]:
        return _load(None, root)  # Like the server, refuse a second policy file beside it.
    source = PolicyOrigin(origin="repository", name=str(file))
    return asyncio.run(policy_from(content, source, folder_reader(root)))


def _find_root(path: Path) -> Path:
    """The nearest folder with a policy or with git, or else the nearest with `.github`."""
    from app.config.policy.load import POLICY_PATHS

    folder = (path if path.is_dir() else path.parent).resolve()
    above = (folder, *folder.parents)
    marked = (each for each in above if any((each / n).exists() for n in (".git", *POLICY_PATHS)))
    return next(marked, next((each for each in above if (each / ".github").is_dir()), folder))


def _report_hidden_paths(entries: tuple[str, ...], root: Path, *, show_counts: bool) -> None:
    from app.codesearch.hidden import count_effects
    from app.codesearch.snapshots.folder import list_files
    from app.codesearch.snapshots.snapshot import printable_path
    from app.codesearch.workspace import MAX_FILES
    from app.markdown import count_of

    try:
        names, _ = list_files(root.resolve(), MAX_FILES)
    except Failure as failure:
        print_note(f"Warning: the hidden files could not be counted. {failure}")
        return
    counts = count_effects(entries, [printable_path(name) for name in names])
    for entry, count in counts.items():
        name, verb = one_line(entry), "uncovers" if entry.startswith("!") else "hides"
        if show_counts:
            print_lines(f"Hidden:    `{name}` {verb} {count_of(count, 'file')}")
        if not count:
            print_note(f"Warning: `{name}` {verb} no file in {root}. Check its spelling.")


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
        f"Approvals: {policy.approvals.count}{_triggers_line(policy)}"
    )


def _triggers_line(policy: "Policy") -> str:
    labels = ", ".join(f"`{one_line(label)}`" for label in policy.triggers.labels)
    is_off = "" if policy.has_built_in("plan") else ", but they start nothing: `/plan` is disabled"
    return labels and f"\nTriggers:  {labels}{is_off}"
