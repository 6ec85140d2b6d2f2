"""Paths in arguments. `~` is expanded, since an agent starts `mcp` with no shell to do it."""

import os
from pathlib import Path

import typer


def path(argument: str) -> Path:
    return Path(os.path.expanduser(argument))  # noqa: PTH111 - pathlib raises for an unknown user


def folder(argument: str) -> Path:
    if not os.path.isdir(found := path(argument)):  # noqa: PTH112 - pathlib raises if it is private
        fault = "is not a folder" if os.path.lexists(found) else "does not exist"
        raise typer.BadParameter(f"'{found}' {fault}.")
    return found
