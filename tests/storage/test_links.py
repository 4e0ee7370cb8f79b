"""The link to PostgreSQL: its options, and the truth about what was stored when it fails."""

import asyncio

import pytest
from sqlalchemy import make_url, text

from hauberk.storage.engine import connect
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.errors import Refusal
from tests.conftest import POSTGRES
from tests.session import Said, ScriptedSession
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
        table = ScriptedSession(Store(engine))
        await table("/encounter start", "/encounter add name:Troll hp:50")
        yield table
        link.cut()  # or closing a silent connection would wait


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
    monkeypatch.setattr("hauberk.storage.postgres.DOUBT_SECONDS", 0.3)
    link.after_commit = link.cut_for_good
    assert "not known" in Said(await table.answer(BLOW)).text
    link.refusing = False
    assert await hit_points(table) == (49, 49)


@pytest.fixture
def impatient(monkeypatch, link):
    """A table that gives up on a statement after two seconds."""
    monkeypatch.setattr("hauberk.storage.postgres.SILENT_SECONDS", 1)
    monkeypatch.setattr("hauberk.storage.postgres.PING_SECONDS", 1)
    return ScriptedSession(Store(connect(link.url, patience=1)))


async def test_a_connection_that_fell_silent_while_idle_is_replaced(table, link, impatient):
    await impatient(BLOW)
    link.fall_silent()
    async with asyncio.timeout(60):
        await impatient(BLOW)
    assert await hit_points(impatient) == (48, 48)
    await impatient.runner.store.engine.dispose()


@pytest.mark.parametrize(("moment", "stored"), [("before_commit", False), ("after_commit", True)])
async def test_silence_at_the_commit_ends_in_the_truth(table, link, impatient, moment, stored):
    setattr(link, moment, link.fall_silent)
    async with asyncio.timeout(60):
        reply = await impatient.answer(BLOW)
        assert reply.ok if stored else "nothing was changed" in Said(reply).text
        await impatient(BLOW)
    assert await hit_points(impatient) == (49 - stored, 49 - stored)
    await impatient.runner.store.engine.dispose()


def with_options(url, options):
    return make_url(url).update_query_string(options).render_as_string(hide_password=False)


async def test_a_providers_options_are_understood(database_url):
    options = (
        "sslmode=prefer&channel_binding=prefer&connect_timeout=5&application_name=my+bot"
        "&options=-c%20work_mem%3D5MB&keepalives=1&gssencmode=disable&target_session_attrs=read-write"
    )
    async with open_database(with_options(database_url, options)) as engine, engine.connect() as connection:
        assert await connection.scalar(text("SHOW application_name")) == "my bot"
        assert await connection.scalar(text("SHOW work_mem")) == "5MB"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("sslmode=verify-full&sslrootcert=missing.pem", "missing.pem"),
        ("sslrootcert=system", "SSL"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmod=require", "sslmod"),
    ],
)
async def test_an_option_that_cannot_be_met_is_never_dropped(database_url, options, words):
    with pytest.raises(Refusal, match=words):
        async with open_database(with_options(database_url, options)):
            pass
