"""What a node finds when PostgreSQL has ended its session."""

import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from app.store.database import Database, Unreachable


@pytest.mark.parametrize("next_statement", ["SELECT 1", None], ids=["query", "commit"])
async def test_a_transaction_ended_during_a_pause_may_be_tried_again(database_url, next_statement):
    if not database_url:
        pytest.skip("Needs TEST_DATABASE_URL.")
    url = sa.make_url(database_url).set(drivername="postgresql+psycopg")
    impatient = url.set(query={"options": "-c idle_in_transaction_session_timeout=500ms"})

    def paused(connection):
        connection.exec_driver_sql("SELECT 1")
        time.sleep(1.5)
        if next_statement:
            connection.exec_driver_sql(next_statement)

    with closing(Database(impatient)) as database:
        with pytest.raises(Unreachable):
            await database.write(paused)
        assert await database.read(sa.Connection.scalar, sa.select(1)) == 1
