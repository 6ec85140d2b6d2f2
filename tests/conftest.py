import asyncio
import gc
import os
import sqlite3
import uuid

import pytest
import sqlalchemy as sa

from app.codesearch import workspace
from app.sandbox.accounts import DEFAULT_PERMISSIONS
from app.sandbox.github import Sandbox
from tests.support.chat_server import ChatServer
from tests.support.deployment import Deployment
from tests.support.messages_server import MessagesServer
from tests.support.reuse import CompiledStatements, LastingPool

# At Python's default, the collector spends its time on the modules and the collected tests.
gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use the time in which a test waits for a timer."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()


def pytest_unconfigure():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _compile_sql_once():
    statements = CompiledStatements(2000)

    @sa.event.listens_for(sa.Engine, "engine_connect")
    def share(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=statements)


@pytest.fixture(scope="session", autouse=True)
def _never_wait_for_the_disk():
    """Syncing guards only against a loss of power, and each command commits dozens of times."""

    @sa.event.listens_for(sa.Pool, "connect")
    def skip_syncing(connection, _record):
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture(scope="session", autouse=True)
def _trust_no_certificate(tmp_path_factory):
    """No test needs the machine's certificates, and each new model client would parse them all."""
    with pytest.MonkeyPatch.context() as environment:
        environment.delenv("SSL_CERT_FILE", raising=False)
        environment.setenv("SSL_CERT_DIR", str(tmp_path_factory.mktemp("certificates")))
        yield


@pytest.fixture(scope="session")
def _lasting_pool():
    pool = LastingPool(workspace.CONCURRENT_READS)
    yield pool
    asyncio.run(pool.end())


@pytest.fixture
def warm_workers(_lasting_pool, monkeypatch):
    """Reads repositories with the worker processes of earlier tests; the cache is still the test's.

    Not for a test of a worker's own environment, working folder, output or end.
    """
    monkeypatch.setattr(workspace, "WorkerPool", lambda idle_limit: _lasting_pool)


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
async def deployment(tmp_path, database_url, request, warm_workers):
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
async def chat():
    async with ChatServer() as chat:
        yield chat


@pytest.fixture
async def bot(deployment):
    return await deployment.start()
