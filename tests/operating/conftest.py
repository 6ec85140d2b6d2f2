import pytest

from tests.support.operator import Operator


@pytest.fixture
def operator(deployment, tmp_path, monkeypatch):
    """With the deployment's settings, whether or not its server runs."""
    monkeypatch.chdir(tmp_path)
    return Operator(deployment.environment)
