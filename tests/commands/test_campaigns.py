"""Each GM's own table: what a campaign keeps to itself, and who has a say in it."""

import asyncio
import json

import pytest
from msgspec.structs import replace
from sqlalchemy import Engine, event

from hauberk.reply import private
from hauberk.storage import erasure
from hauberk.storage.backup import backup, restore
from hauberk.storage.log import last_played
from hauberk.storage.store import Store
from hauberk_rules import limits
from tests.conftest import POSTGRES
from tests.session import ScriptedSession
from tests.storage.rows import rows

QUEEN = "/bestiary add Rime Queen: AC 2; HD 12; hp 777; Dmg 3d6"


@pytest.fixture
async def frost(table):
    """Dana runs Frost, in #frost, and is the caller. The default campaign has a Bran."""
    await table(":as alice", "/character create Bran Bull 12")
    await table(":as gm", ":in frost", "/campaign create name:Frost gm:dana", ":as dana")
    return table


def with_the_gm_role(table):
    table.caller = replace(table.caller, has_role=lambda role: role == "Keepers")


async def campaign(table):
    info = (await table.runner.snapshot(table.caller)).records.info
    return info and info.name


async def test_characters_and_house_rules_are_a_campaigns_own(frost):
    await frost(
        "/rules set death-at 0", "/character create Bran Terry 7", "/encounter start", "/encounter join"
    )
    await frost("/encounter damage Bran 9")
    assert (await frost.who("Bran")).dead
    await frost(
        ":as gm", ":in table", "/encounter start", "/encounter join Bran", "/encounter damage Bran 13"
    )
    assert (await frost.who("Bran")).status == "down"


@pytest.mark.parametrize("outsider", ["gm", "keeper"])
async def test_a_server_gm_is_an_ordinary_player_there(frost, outsider):
    await frost(
        ":as gm", "/rules set gm-role Keepers", ":as dana", QUEEN, "/prepared add Throne text:1 Rime Queen"
    )
    await frost("/encounter start prepared:Throne", "/roll d20 label:omen secret:true", f":as {outsider}")
    with_the_gm_role(frost)
    for line in (
        "/bestiary list", "/prepared list", "/rules set pvp on", "/undo", "/encounter gm", "/encounter end",
        "/encounter damage foes 1", "/character sheet Rime Queen", "/character export everyone:true",
    ):  # fmt: skip
        await frost.refuses(line)
    seen = (await frost("/encounter status")).text + (await frost("/log")).text
    assert "Rime Queen" in seen and not any(secret in seen for secret in ("777", "omen", "Throne"))
    await frost(":in frost/attic")
    assert "GM of Frost" in await frost.refuses("/encounter start")


async def test_its_gms_are_nobody_special_elsewhere(frost):
    await frost(":in table")
    await frost.refuses("/bestiary list")
    await frost.refuses("/campaign create Thaw")
    await frost.refuses("/campaign bind Frost")


async def test_a_co_gm_runs_every_fight_until_removed(frost):
    await frost(QUEEN, "/campaign gm erin", ":as erin", "/encounter start", "/encounter add Rime Queen")
    await frost(":as dana", "/encounter damage foes 1", "/campaign gm erin remove:true", ":as erin")
    assert "77" not in (await frost("/encounter status")).text
    await frost.refuses("/undo")
    await frost.refuses("/campaign gm erin")
    assert (await frost.fight()).encounter.gms == ("@dana",)
    await frost(":as dana", "/undo")
    assert "only GM" in await frost.refuses("/campaign gm dana remove:true")
    assert "/campaign gm" in await frost.refuses("/encounter gm erin")


async def test_manage_server_appoints_in_public_and_the_gm_role_does_not(frost):
    await frost(":as gm", "/rules set gm-role Keepers", ":as keeper")
    with_the_gm_role(frost)
    for line in (
        "/campaign gm keeper",
        "/campaign delete",
        "/campaign bind default",
        "/campaign create Mine",
    ):
        assert "Manage Server" in await frost.refuses(line)
    await frost(":in spare", "/campaign create Mine", ":in frost", ":as gm")
    assert "@gm names @gm" in (await frost("/campaign gm gm")).public
    await frost("/bestiary list")


async def test_gm_role_is_the_servers_wherever_it_is_set(frost):
    assert "Manage Server" in await frost.refuses("/rules set gm-role Keepers")
    await frost(":as gm", "/rules set gm-role Keepers", ":as dana", "/rules reset")
    assert "Keepers" in (await frost("/rules show gm-role")).text
    await frost(":in table")
    assert "server GM" in await frost.refuses("/encounter start")


async def test_a_thread_follows_its_parent_unless_bound_itself(frost):
    await frost(":as gm", ":in frost/attic")
    assert await campaign(frost) == "Frost"
    await frost("/campaign bind default")
    assert await campaign(frost) is None
    await frost(":in table/nook", "/campaign bind Frost")
    assert "#table/nook" in (await frost("/campaign show")).text
    await frost(":in table")
    assert await campaign(frost) is None


async def test_a_channel_with_a_fight_in_it_or_under_it_is_not_rebound(frost):
    await frost(":as gm", ":in table/nook", "/encounter start")
    assert "not rebound" in await frost.refuses("/campaign bind Frost")
    await frost(":in table")
    assert "#table/nook" in await frost.refuses("/campaign create Thaw")


async def test_a_fight_from_before_threads_were_known_stays_where_it_began(frost):
    await frost(
        ":as gm", ":in nook", "/encounter start", "/encounter join Bran", ":in table", "/campaign bind Frost"
    )
    frost.caller = replace(frost.caller, channel="nook", parent="table")
    await frost("/encounter damage Bran 1", "/encounter end")
    assert await campaign(frost) == "Frost"


async def test_a_button_means_nothing_once_its_channel_is_in_another_campaign(table):
    await table(":in hall", "/campaign create Frost", ":in table", "/roll d6", "/encounter start")
    old, number = table.buttons["Join"], (await table.stored()).version
    await table("/encounter end", "/campaign bind Frost", "/encounter start")
    assert (await table.stored()).version == number
    table.buttons["Join"] = old
    assert "fight that is over" in await table.refuses(":press Join")


async def test_a_gm_ends_any_of_its_fights_from_any_of_its_channels(frost):
    await frost(
        ":in frost/attic", "/encounter start name:Bats", "/character create Pip Bull 5", "/encounter join"
    )
    await frost(":as gm", ":in table")
    await frost.refuses("/encounter end fight:Bats")
    await frost(":in frost")
    await frost.refuses("/encounter end fight:Bats")
    await frost(":as dana")
    for meant in ("Bats", "pip", "#frost/attic"):
        said = await frost(":in frost", f"/encounter end fight:{meant}")
        ((channel, message),) = said.reply.elsewhere
        assert channel == "frost/attic" and "Bats is over" in message.text
        await frost(":in frost/attic", "/undo")


async def test_export_and_erasure_span_campaigns(frost, database_url):
    await frost("/campaign gm alice", QUEEN, ":as alice", "/character create Wren Bull 5", ":in table")
    mine = json.loads((await frost("/data export")).file.data)
    (there,) = mine["campaigns"]
    assert [one["name"] for it in (mine, there) for one in it["records"]["combatant"].values()] == [
        "Bran",
        "Wren",
    ]
    assert there["gms"] == ["@alice"] and "Rime" not in str(mine)
    assert "2 characters" in (await frost("/data delete")).text
    await frost(":press Erase for good")
    stored = str(await rows(database_url))
    assert not any(word in stored for word in ("alice", "Wren", "Bran"))

    await frost(":as gm", ":in frost")
    assert b"Rime Queen" in (await frost("/data export scope:server")).file.data
    await frost("/data delete scope:server confirm:true")
    left = await rows(database_url)
    assert (len(left["servers"]), len(left["records"]), len(left["log"])) == (1, 0, 1)


async def test_a_backup_holds_every_campaign(frost, database_url, tmp_path):
    await frost(QUEEN)
    await backup(database_url, file := tmp_path / "backup.db")
    await frost("/campaign delete confirm:true")
    await restore(database_url, file, overwrite=True)
    assert "Rime Queen" in (await frost("/bestiary list")).text
    await frost("/undo")


async def test_a_departed_server_goes_with_its_campaigns_and_play_in_any_counts(frost, store, database_url):
    frost.runner.clock = lambda: 4_000_000_000
    await frost(QUEEN)
    assert await store.departures() == {"local": None}
    assert await last_played(store, "local") == 4_000_000_000
    await store.execute(*erasure.erase_server("loca"))
    await frost("/bestiary list")
    await store.execute(*erasure.erase_server("local"))
    assert not any((await rows(database_url)).values())
    assert "server GM" in (await frost.answer("/bestiary list")).messages[0].text


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("CHARACTERS_PER_SERVER", "/character create {} Bull 5"),
        ("CHARACTERS_PER_PLAYER", "/character create {} Bull 5"),
        ("BESTIARY", "/bestiary add {}: AC 5; HD 1; Dmg 1-4"),
        ("FIGHTS", "/encounter start name:{}"),
        ("CAMPAIGNS", "/campaign create {}"),
    ],
)
async def test_limits_are_the_servers_even_when_campaigns_race(table, monkeypatch, limit, line):
    sessions = []
    for name in "ab":
        sessions.append(session := ScriptedSession(table.runner.store))
        session.runner = table.runner
        await session(f":in {name}", f"/campaign create {name}")
    monkeypatch.setattr(limits, limit, 3 if limit == "CAMPAIGNS" else 1)
    replies = await asyncio.gather(
        *(it.answer(line.format(name)) for it, name in zip(sessions, ("Ug", "Og"), strict=True))
    )
    (refused,) = (reply for reply in replies if not reply.ok)
    assert "at most" in refused.messages[0].text


@pytest.mark.parametrize(("busy", "other"), [("table", "frost"), ("frost", "table")])
async def test_a_busy_campaign_does_not_hold_up_another(frost, busy, other):
    entered, release = asyncio.Event(), asyncio.Event()

    async def linger(table):
        entered.set()
        await release.wait()
        return private("At last.")

    slow = asyncio.create_task(frost.runner.play(replace(frost.caller, channel=busy), "/slow", linger))
    await entered.wait()
    async with asyncio.timeout(30):
        await frost(f":in {other}", "/character create Pip Bull 5", "/encounter start", "/encounter join")
    assert not slow.done()
    release.set()
    assert (await slow).ok


async def test_an_attack_costs_no_more_statements_in_a_campaign(frost, monkeypatch):
    monkeypatch.setattr("hauberk.campaign.transaction.PRUNE_EVERY", 10**9)
    counts = []
    for channel in ("table", "frost/attic"):
        await frost(f":in {channel}", "/encounter start", "/encounter add Orc count:2 hp:99")
        heard = []

        def listen(connection, cursor, statement, *_, heard=heard):
            heard.append(statement.split()[0])

        event.listen(Engine, "before_cursor_execute", listen)
        try:
            await frost("/attack target:Orc 1 attacker:Orc 2 roll:19")
        finally:
            event.remove(Engine, "before_cursor_execute", listen)
        counts.append([word for word in heard if word != "BEGIN"])
    # The version, the entry and the records; PostgreSQL is also asked for the transaction's id.
    assert counts == [["SELECT"] * bool(POSTGRES) + ["INSERT"] * 3] * 2


async def test_another_process_learns_of_a_binding_a_dismissal_and_a_deletion(frost, store):
    other = ScriptedSession(Store(store.engine))
    await other(":as dana", ":in frost", QUEEN, ":in hall", "/roll d6")
    await frost(":as gm", ":in hall", "/campaign bind Frost")
    assert "Rime Queen" in (await other("/bestiary list")).text
    await frost("/campaign gm dana remove:true")
    assert not (await other.answer("/encounter start")).ok
    await frost("/campaign delete confirm:true")
    await other("/character create Pip Bull 5")
    assert await frost.who("Pip")


async def test_another_process_stops_playing_in_a_campaign_that_its_channel_has_left(frost, store):
    other = ScriptedSession(Store(store.engine))
    await other(":in frost", "/roll d6")
    await frost(":as gm", "/campaign bind default")
    await other("/character create Pip Bull 5")
    assert await frost.who("Pip") and await frost.who("Bran")


async def test_the_secrets_of_past_fights_go_with_the_office(frost):
    await frost(QUEEN, "/encounter start", "/encounter add Rime Queen", "/encounter end", "/campaign gm erin")
    assert "Hit points: 777" in (await frost(":as erin", "/campaign gm dana remove:true", "/log")).text
    await frost("/encounter start", "/encounter add Rime Queen hp:555", "/campaign gm dana", ":as dana")
    await frost("/encounter gm", "/encounter end", ":as erin", "/undo", "/encounter end")
    await frost("/campaign gm dana remove:true", ":as dana")
    await frost.refuses("/undo")
