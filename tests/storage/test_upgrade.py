"""What the first format held in another shape is brought into today's, with its undo history."""

import json

import pytest

from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.storage.rows import fill

COPPER = {"name": "copper", "points": 60, "steps": [20, 40, 60]}


def character(id_, name, **more):
    figures = {"id": id_, "name": name, "ruleset": "hiveworld", "owner": "@alice", "calling": "Touched"}
    return figures | {"hp": 9, "max_hp": 9} | more


QUILL = character(
    "1.0",
    "Quill",
    armor=[{"kind": COPPER, "place": "head", "points": 41, "max": 59}],
    bout={"channel": "table"},
)
LURKER = {
    "id": "2.0", "name": "Lurker 1", "ruleset": "hiveworld", "thac0": 20, "hp": 5, "max_hp": 5,
    "bout": {"channel": "table", "seat": 1, "side": "foes", "hidden": True},
}  # fmt: skip
FIGHT = {
    "id": "1", "channel": "table", "name": "Ford", "ruleset": "hiveworld", "gms": ["@gm"], "round": 1,
    "roster": ["1.0", "2.0"], "seats": 2, "barred": ["@bob"], "faces": {"1.0": 8, "2.0": 9},
    "slots": [[[-9, -9, 1, 0], "2.0", 0, 9, None], [[-3, -3, 0, 0], "1.0", 0, 3, "sustained"]],
}  # fmt: skip
RECORDS = [
    ("combatant", "1.0", QUILL),
    ("combatant", "2.0", LURKER),
    ("combatant", "3.0", character("3.0", "\u3164")),
    ("combatant", "4.0", character("4.0", "Qu\xadill")),
    ("encounter", "table", FIGHT),
    ("monster", "wyrm", {"name": "Wyrm"}),
    ("monster", "wy\xadrm", {"name": "Wy\xadrm", "hp": "70"}),
    ("monster", "im\xadp", {"name": "Im\xadp", "hp": "3"}),
]


@pytest.fixture
async def store(database_url):
    entry = {"number": 9, "channel": "table", "member": "@gm", "member_name": "gm", "at": 0}
    changes = [
        ["encounter", "table", FIGHT | {"name": "Bridge"}, FIGHT],
        [*RECORDS[6][:2], None, RECORDS[6][2]],
    ]
    tables = {
        "servers": [{"id": "local", "version": 9}],
        "records": [
            {"server": "local", "kind": kind, "key": key, "body": json.dumps(body)}
            for kind, key, body in RECORDS
        ],
        "log": [{
            "server": "local", "number": 9, "channel": "table", "member": "@gm", "undone": False,
            "body": json.dumps(entry | {"command": "/x", "public": "x", "fight": "1"}),
            "changes": json.dumps(changes),
        }],
    }  # fmt: skip
    await fill(database_url, "0001", tables)
    async with open_database(database_url) as engine:
        yield Store(engine)


async def test_a_hidden_monsters_turn_gives_nothing_away_and_passes_to_a_named_touch(table):
    await table(":as alice")
    assert "Lurker" not in await table.refuses("/heal Quill 1") + (await table("/encounter status")).text
    assert "Quill's turn, for a Touch (sustained)" in (await table(":as gm", "/encounter next")).public


async def test_armor_keeps_its_wear_and_copper_is_metal(table):
    (helm,) = (await table.who("Quill")).armor
    assert (helm.points, helm.max, helm.protection, helm.kind.material) == (41, 59, 3, "metal")


async def test_a_ban_and_a_monsters_kind_are_kept(table):
    await table(":as bob", "/character create Pip Bull 5")
    assert "removed" in await table.refuses("/encounter join")
    assert (await table.who("Lurker 1")).kind == "Lurker"


async def test_names_that_looked_alike_can_each_be_typed(table):
    assert await table.who("Nameless 2") and await table.who("Quill 2")
    assert "hp 70" in (await table("/bestiary show Wyrm 2")).text
    assert "hp 3" in (await table("/bestiary show Imp")).text


async def test_the_history_is_upgraded_too(table):
    await table("/undo")
    assert (await table.fight()).encounter.name == "Bridge"
    assert (await table.stored()).by_kind["monster"].keys() == {"wyrm", "imp"}
