"""Fixtures for all tests: a real database, and a session to type commands in."""

import asyncio
import gc
import os
import shutil
import uuid

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from hauberk.storage.engine import connect, sqlite_file, sqlite_url
from hauberk.storage.migrate import open_database, reach
from hauberk.storage.store import Store
from tests.session import WORKERS, ScriptedSession

settings.register_profile("quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("quick")

POSTGRES = os.environ.get("HAUBERK_TEST_POSTGRES")


@pytest.fixture
async def database_url(tmp_path):
    """An empty database: a SQLite file, or one on the server that HAUBERK_TEST_POSTGRES names."""
    if not POSTGRES:
        yield f"sqlite:///{tmp_path / 'hauberk.db'}"
        return
    name, server = (
        f"test_{uuid.uuid4().hex}",
        connect(POSTGRES).execution_options(isolation_level="AUTOCOMMIT"),
    )
    async with server.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await server.dispose()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Migrating takes longer than most tests do, so it is done once, and each test has a copy."""
    file = tmp_path_factory.mktemp("migrated") / "hauberk.db"

    async def create():
        async with open_database(sqlite_url(file)):
            pass

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # leaves the tests' own loop alone
        runner.run(create())
    return file


@pytest.fixture
async def store(database_url, migrated_file):
    if file := sqlite_file(make_url(database_url)):
        shutil.copy(migrated_file, file)
    async with (reach if file else open_database)(database_url) as engine:
        yield Store(engine)


@pytest.fixture
def table(store):
    return ScriptedSession(store)


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the modules and tests again
    gc.set_threshold(20_000, 20, 20)


def pytest_sessionfinish():
    WORKERS.close()
