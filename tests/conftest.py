import os
import uuid

import pytest
import sqlalchemy as sa

from app.sandbox.accounts import DEFAULT_PERMISSIONS
from app.sandbox.github import Sandbox
from tests.support.deployment import Deployment
from tests.support.messages_server import MessagesServer


@pytest.fixture
def database_url():
    """None, for SQLite. With TEST_DATABASE_URL, a new database on that PostgreSQL server."""
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield None
        return
    url, name = sa.make_url(server), f"test_{uuid.uuid4().hex}"
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        isolation_level="AUTOCOMMIT",
        poolclass=sa.NullPool,
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield url.set(database=name).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def deployment(tmp_path, database_url, request):
    """Not started yet, so that a test can choose its settings."""
    options = {"permissions": DEFAULT_PERMISSIONS | {"members": "read"}}
    async with (
        Sandbox(**options | getattr(request, "param", {})) as github,
        MessagesServer(structured_output=False) as model,
    ):
        deployment = Deployment(github, model, tmp_path, database_url)
        yield deployment
        github.faults.clear()
        await deployment.stop()
        assert [asked.rejected for asked in model.requests if asked.rejected] == []


@pytest.fixture
async def bot(deployment):
    return await deployment.start()
