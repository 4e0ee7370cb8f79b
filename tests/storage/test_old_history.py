"""Undo records of the first format can all be undone, whether or not format 0003 has had them since."""

import json

import pytest

from hauberk.storage.migrate import migrate, open_database, reach
from hauberk.storage.store import Store
from tests.session import ScriptedSession
from tests.storage.rows import fill
from tests.storage.test_upgrade import FIGHT, character

LOOKALIKES = [("Wyrm", "Wy\xadrm"), ("Wy\xadrm", "Wyrm"), ("W\u2060yrm", "Wy\xadrm"), ("\u3164", "\u2800")]


def entry(number, changes, **more):
    columns = {"number": number, "channel": "table", "member": "@gm"}
    body = columns | {"member_name": "gm", "at": 0, "command": "/x", "public": "x"} | more
    row = {"server": "local", "undone": False, "body": json.dumps(body), "changes": json.dumps(changes)}
    return columns | row


@pytest.fixture
async def upgraded(database_url):
    """Give it the log and the records of format 0001, and it returns a table at today's."""

    async def upgrade(entries, present=()):
        tables = {"servers": [{"id": "local", "version": len(entries)}], "log": entries}
        for kind, key, body in present:
            row = {"server": "local", "kind": kind, "key": key, "body": json.dumps(body)}
            tables.setdefault("records", []).append(row)
        await fill(database_url, "0001", tables)
        await migrate(engine, head="0003")
        async with open_database(database_url):
            return ScriptedSession(Store(engine))

    async with reach(database_url) as engine:
        yield upgrade


def record(kind, id_, name):
    return (kind, name.lower(), {"name": name}) if kind == "monster" else (kind, id_, character(id_, name))


@pytest.mark.parametrize("kind", ["monster", "combatant"])
@pytest.mark.parametrize("names", LOOKALIKES, ids=ascii)
@pytest.mark.parametrize("first_remains", [True, False])
async def test_a_removed_lookalike_does_not_block_what_came_before(upgraded, kind, names, first_remains):
    first, second = (record(kind, f"{id_}.0", name) for id_, name in enumerate(names))
    removed = [second] if first_remains else [second, first]
    changes = [[kind, key, None, body] for _, key, body in (first, second)]
    changes += [[kind, key, body, None] for _, key, body in removed]
    entries = [entry(number, [change]) for number, change in enumerate(changes, 1)]
    table = await upgraded(entries, [first] if first_remains else [])

    await table(*["/undo"] * len(removed))
    back = [one.name for one in (await table.stored()).by_kind[kind].values()]
    show = "/bestiary show" if kind == "monster" else "/character sheet"
    assert len({(await table(f"{show} {name}")).text for name in back}) == 2
    await table("/undo", "/undo")
    assert not (await table.stored()).by_kind[kind]


async def test_a_former_name_is_numbered_only_if_it_is_anothers(upgraded):
    def renaming(id_, *names):
        return ["combatant", id_, *(character(id_, name) for name in names)]

    changes = [renaming("1.0", "Qu\xadill", "Bob"), renaming("2.0", "Te\xadss", "Tess")]
    present = [record("combatant", f"{id_}.0", name) for id_, name in enumerate(("Quill", "Bob", "Tess"))]
    table = await upgraded([entry(1, changes)], present)
    await table("/undo")
    names = {one.name for one in (await table.stored()).by_kind["combatant"].values()}
    assert names == {"Quill", "Quill 2", "Te\xadss"}


async def test_an_entry_that_was_replaced_by_its_lookalike_comes_back_in_its_place(database_url):
    old, new = {"name": "Im\xadp", "hp": "3"}, {"name": "Imp", "hp": "9"}
    tables = {
        "servers": [{"id": "local", "version": 2}],
        "records": [{"server": "local", "kind": "monster", "key": "imp", "body": json.dumps(new)}],
        "log": [entry(1, [["monster", "imp", None, old]]), entry(2, [["monster", "imp", old, new]])],
    }
    await fill(database_url, "0003", tables)
    async with open_database(database_url) as engine:
        table = ScriptedSession(Store(engine))
        assert "hp 3" in (await table("/undo", "/bestiary show Imp")).text
        await table("/undo")


@pytest.mark.parametrize(("ender", "undone"), [("@gm", False), ("@mallory", True)])
async def test_a_member_undoes_their_own_ending_of_their_fight_but_not_a_server_gms(upgraded, ender, undone):
    fight = {key: FIGHT[key] for key in ("id", "channel", "name", "ruleset")} | {"gms": ["@mallory"]}
    changes = [["encounter", "table", fight, None]]
    table = await upgraded(
        [entry(1, changes, command="/encounter end", member=ender, gms=["@mallory"], fight="1")]
    )
    await table(":as mallory")
    if undone:
        await table("/undo")
    else:
        assert "only a server GM" in await table.refuses("/undo")


async def test_an_effect_keeps_its_figures_and_marks_in_the_present_and_in_the_past(upgraded):
    def under(**effect):
        return character("1.0", "Bran", bout={"effects": [effect | {"lasting": True}]})

    async def lines():
        (bran,) = (await table.stored()).by_kind["combatant"].values()
        return [effect.lines for effect in bran.state.effects]

    before = under(name="stunned", defense=-4, skip=True, marks=["no dexterity"])
    after = under(name="cursed", hit=-1, damage=2, saves=-3)
    table = await upgraded([entry(1, [["combatant", "1.0", before, after]])], [("combatant", "1.0", after)])
    assert await lines() == [("-1 hit", "+2 damage", "-3 saves")]
    await table("/undo")
    assert await lines() == [("-4 defense", "no turns", "no dexterity")]


async def test_a_power_whose_name_has_become_a_trigger_is_still_a_power(upgraded):
    bran = character(
        "1.0",
        "Bran",
        abilities=[
            "aura: 1d6",
            "aura of dread: afraid",
            "when struck: 1",
            "while hot: 2",
            "when slain: 3",
            "while hot (self): 4",
        ],
    )
    table = await upgraded([entry(1, [["combatant", "1.0", None, bran]])], [("combatant", "1.0", bran)])
    (bran,) = (await table.stored()).by_kind["combatant"].values()
    assert bran.abilities == (
        "aura power: 1d6",
        "aura of dread: afraid",
        "when struck power: 1",
        "while-hot: 2",
        "when-slain: 3",
        "while hot (self): 4",
    )
