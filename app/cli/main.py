"""The `groundplan` command. Each subcommand is a module of this package, imported when used."""

import atexit
import gc
import importlib
import sys

import typer

from app.errors import Failure

SUBCOMMANDS = (
    "serve",
    "demo",
    "setup",
    "doctor",
    "deliveries",
    "verify",
    "investigate",
    "plan",
    "backtest",
    "show",
    "export",
    "check",
    "policy",
    "mcp",
)
# These exit 1 for what they find, so a failure to run needs another code.
_FAILURE_CODES = {"verify": 2, "check": 2}


def build(arguments: list[str]) -> typer.Typer:
    """Build the command line, importing only the subcommand that `arguments` names.

    Each subcommand's module defines `command`: a function, or a Typer if it has subcommands. It
    imports slow modules inside that function, so that `groundplan --help` stays quick.
    """
    cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    cli.callback(help="Plan GitHub issues from checked evidence, and wait for a person.")(
        lambda: None
    )
    named = [name for name in arguments[:1] if name in SUBCOMMANDS]
    for name in named or SUBCOMMANDS:
        command = importlib.import_module(f"app.cli.{name}").command
        if isinstance(command, typer.Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def main() -> None:
    # Imports create many objects and little garbage. With Python's default thresholds, garbage
    # collection at start-up and at exit takes a third of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        build(sys.argv[1:])(prog_name="groundplan")
    except Failure as failure:
        print(f"groundplan: {failure}", file=sys.stderr)
        raise SystemExit(_FAILURE_CODES.get(sys.argv[1], 1)) from None
