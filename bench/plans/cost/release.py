"""Unpacks a git revision, so that it can run beside the working tree."""

import io
import subprocess
import sys
import tarfile
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.errors import Failure

ROOT = Path(__file__).resolve().parents[3]


def unpack(revision: str, folder: Path) -> Path:
    """The folder also gets the libraries that the revision needs and this environment lacks."""
    archive = _run(f"git cannot export {revision}", "git", "archive", "--end-of-options", revision)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    lock = folder / "requirements.lock"
    if lock.exists() and (missing := not_installed(lock.read_text(encoding="utf-8"))):
        install = (sys.executable, "-m", "pip", "install", "--no-deps", "--target", str(folder))
        _run(f"pip cannot install what {revision} needs", *install, "--", *missing)
    return folder


def not_installed(lock: str) -> list[str]:
    installed = {canonicalize_name(each.name) for each in distributions()}
    return [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, lock.splitlines())
        if canonicalize_name(each.name) not in installed
        and (each.marker is None or each.marker.evaluate())
    ]


def _run(failure: str, *command: str) -> bytes:
    result = subprocess.run(command, cwd=ROOT, capture_output=True)
    if result.returncode:
        raise Failure("bad-revision", f"{failure}: {result.stderr.decode(errors='replace')}")
    return result.stdout
