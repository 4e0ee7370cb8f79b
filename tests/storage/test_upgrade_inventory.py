"""Format 0003 kept armor and weapons apart, and wrote what had been spent as words."""

import json

import pytest

from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.model.combatant import DailyUse, OnceAFight, SpellSlot
from tests.storage.rows import fill

HIDE = {"works": "stepped", "name": "hide", "points": 10, "steps": [10]}
CLUB = {"name": "club", "size": "M", "speed": 4, "damage": "1d6", "against_large": "1d3"}
BEFORE = {
    "id": "1.0", "name": "Quill", "ruleset": "hiveworld", "owner": "@gm", "calling": "Touched",
    "hp": 9, "max_hp": 9,
    "armor": [{"kind": HIDE, "place": "head", "points": 7, "max": 9}],
    "weapons": [{"kind": CLUB, "hand": "main", "fumbles": 2}, {"kind": CLUB, "number": 2}],
    "used": ["wizard 1", "sear", "priest 7"],
    "bout": {"used": ["turn undead"]},
}  # fmt: skip
AFTER = BEFORE | {"weapons": BEFORE["weapons"][:1]}


@pytest.fixture
async def store(database_url):
    entry = {"number": 9, "channel": "table", "member": "@gm", "member_name": "gm", "at": 0}
    tables = {
        "servers": [{"id": "local", "version": 9}],
        "records": [{"server": "local", "kind": "combatant", "key": "1.0", "body": json.dumps(AFTER)}],
        "log": [{
            "server": "local", "number": 9, "channel": "table", "member": "@gm", "undone": False,
            "body": json.dumps(entry | {"command": "/character drop", "public": "x"}),
            "changes": json.dumps([["combatant", "1.0", BEFORE, AFTER]]),
        }],
    }  # fmt: skip
    await fill(database_url, "0003", tables)
    async with open_database(database_url) as engine:
        yield Store(engine)


async def test_gear_is_still_worn_and_held_with_its_wear(table):
    quill = await table.who("Quill")
    assert (quill.holding().fumbles, quill.wearing("head").points) == (2, 7)


async def test_what_was_spent_is_still_spent(table):
    quill = await table.who("Quill")
    assert quill.used == (SpellSlot("wizard", 1), DailyUse("sear"), SpellSlot("priest", 7))
    assert quill.state.used == (OnceAFight("turn undead"),)


async def test_undo_brings_back_what_was_dropped_before_the_upgrade(table):
    await table("/undo")
    assert [item.name for item in (await table.who("Quill")).items] == ["club", "club 2", "hide head"]
