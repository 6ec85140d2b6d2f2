import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.config.server_settings import StorageSettings
from app.errors import Failure
from app.store.database import SQLITE_FILE
from app.store.opening import open_database
from app.store.tables import metadata


@pytest.fixture
def settings(tmp_path, database_url):
    return StorageSettings(data_dir=tmp_path / "data", database_url=database_url)


async def test_the_migrations_make_exactly_the_tables_that_the_code_uses(settings):
    def differences(connection):
        options = {"version_table": "groundplan_version"}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    for _ in range(2):
        async with open_database(settings) as database:
            assert await database.read(differences) == []


async def test_a_database_of_a_newer_version_is_refused(settings):
    async with open_database(settings) as database:
        future = "UPDATE groundplan_version SET version_num = '9999'"
        await database.write(lambda connection: connection.exec_driver_sql(future))

    with pytest.raises(Failure, match="newer Groundplan"):
        async with open_database(settings):
            pass


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / SQLITE_FILE
    file.write_text("Not a database. " * 100)

    with pytest.raises(Failure, match="GROUNDPLAN_DATA_DIR"):
        async with open_database(StorageSettings(data_dir=tmp_path)):
            pass

    assert file.read_text() == "Not a database. " * 100
