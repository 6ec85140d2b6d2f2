"""The npm packages that .ci/conformance installs outside the repository."""

import json
import os
from pathlib import Path

import pytest


def installed(path):
    folder = os.environ.get("CONFORMANCE_MODULES")
    if not (folder and (Path(folder) / path).exists()):
        raise pytest.UsageError(f"{path} is not installed. Run these tests with .ci/conformance.")
    return Path(folder) / path


def installed_json(path):
    return json.loads(installed(path).read_bytes())
