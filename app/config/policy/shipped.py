"""The files of `policies/`: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]


def shipped(name: str) -> bytes:
    installed = _PACKAGE / "policies"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "policies"
    return (folder / name).read_bytes()
