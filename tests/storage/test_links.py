"""When the link to PostgreSQL fails, the reply tells the truth about what was stored."""

import pytest

from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.conftest import POSTGRES
from tests.sitting import Said, Sitting
from tests.storage.link import Link

pytestmark = pytest.mark.skipif(not POSTGRES, reason="only a database server has a link")

BLOW = "/encounter damage targets:Troll amount:1"


@pytest.fixture
async def link(database_url):
    async with Link(database_url).open() as link:
        yield link


@pytest.fixture
async def table(link):
    async with open_database(link.url) as engine:
        table = Sitting(Store(engine))
        await table("/encounter start", "/encounter add name:Troll hp:50")
        yield table


async def hit_points(table):
    """The troll's, as the board would show them and as they are stored."""
    return (await table.fight()).roster[0].hp, (await table.who("Troll")).hp


async def test_a_link_cut_just_after_commit_is_a_success(table, link):
    link.after_commit = link.cut
    await table(BLOW)
    assert link.after_commit is None
    assert await hit_points(table) == (49, 49)


async def test_a_link_cut_just_before_commit_changes_nothing(table, link):
    link.before_commit = link.cut
    assert "nothing was changed" in await table.refuses(BLOW)
    await table(BLOW)
    assert await hit_points(table) == (49, 49)


async def test_what_cannot_be_found_out_is_said_to_be_unknown(table, link, monkeypatch):
    monkeypatch.setattr("hauberk.storage.engine.DOUBT_SECONDS", 0.3)
    link.after_commit = link.cut_for_good
    assert "not known" in Said(await table.answer(BLOW)).text
    link.refusing = False
    assert await hit_points(table) == (49, 49)
