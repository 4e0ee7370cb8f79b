"""A database that the tests of commands share, and the scenes that they begin from."""

import asyncio
import shutil
from copy import copy

import pytest

from hauberk.storage.engine import connect, sqlite_url
from hauberk.storage.schema import metadata
from hauberk.storage.store import Store
from tests.conftest import POSTGRES


@pytest.fixture(scope="session")
def shared_store(migrated_file):
    """A new engine compiles each statement afresh, which takes longer than most of these tests do."""
    engine = connect(sqlite_url(shutil.copy(migrated_file, migrated_file.with_name("shared.db"))))
    yield Store(engine)
    asyncio.run(engine.dispose())


@pytest.fixture
async def emptied_store(shared_store):
    await shared_store.execute(*(table.delete() for table in metadata.sorted_tables))
    return copy(shared_store)  # which the test may patch


@pytest.fixture
def store(request):
    """A test that asks for `database_url` too, even by way of a fixture, has that database to itself."""
    own = POSTGRES or "database_url" in request.fixturenames
    return request.getfixturevalue("store" if own else "emptied_store")


@pytest.fixture
async def party(table):
    """Alice has Bran and Bob has Tess. The caller is gm, a server GM."""
    await table(
        ":as alice",
        "/character create name:Bran class:Bull hp:20 ep:6 armor:leather weapon:long sword",
        ":as bob",
        "/character create name:Tess class:Terry hp:10 weapon:dagger",
        ":as gm",
    )
    return table


@pytest.fixture
async def gathered(party):
    """Both are in gm's fight with a Raider, before round 1."""
    await party(
        "/encounter start",
        "/encounter join character:Bran",
        "/encounter join character:Tess",
        "/encounter add name:Raider hp:777 ep:55 thac0:19 armor:copper weapon:club",
    )
    return party


@pytest.fixture
async def fight(gathered):
    """Round 1 has begun, in the order Bran, Tess, Raider."""
    await gathered(":dice d10=9,6,3", "/encounter next")
    return gathered
