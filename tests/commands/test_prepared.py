"""A fight is written days ahead, and begins in two commands."""

import pytest

from hauberk.dispatch import registry
from hauberk_rules import limits
from tests.sitting import Said

RATTLERS = "Bone Rattlers (3): AC 7; HD 1; hp 6, 4, 1; #AT 1; Dmg 1-6"
CHIEF = "Chief: AC 4; HD 3; hp 17; Dmg 1-10"


async def prepare(table, text, **options):
    values = {"name": "Den", "text": text, **options}
    return Said(await registry.run(table.host, table.caller, registry.COMMANDS["prepared add"], values))


async def present(table):
    return [one.name for one in (await table.fight()).roster]


async def test_a_room_keeps_its_count_and_hit_points_and_its_name_stays_secret(table):
    assert not (await prepare(table, RATTLERS)).public
    said = await table("/encounter start prepared:Den")
    assert said.reply.messages[0].private
    assert "Den" not in said.public
    assert [button.label for button in said.reply.messages[1].buttons] == ["Join", "Roll initiative"]
    assert [(one.name, one.hp) for one in (await table.fight()).roster] == [
        ("Bone Rattler 1", 6), ("Bone Rattler 2", 4), ("Bone Rattler 3", 1),
    ]  # fmt: skip
    await table("/undo")
    assert not (await table.stored()).shelves["encounter"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2 Orcs; troll", "Orc 1, Orc 2, Troll"),
        ("1. Orcs (2)\r\n2. Wolf x1.\r\n", "Orc 1, Orc 2, Wolf"),
        ("- 1 Ogre and 2 wolves", "Ogre, Wolf 1, Wolf 2"),
        (f"2 Orc\n{CHIEF}\n1 Wolf", "Orc 1, Orc 2, Chief, Wolf"),
        (f"2 Orc; {CHIEF}", "Orc 1, Orc 2, Chief"),
        ("2 Orcs\nAC 6; HD 1; Dmg 1-8", "Orc 1, Orc 2"),
    ],
)
async def test_names_and_stat_blocks_may_be_mixed(table, text, names):
    assert (await prepare(table, text)).reply.ok
    await table("/encounter start prepared:Den")
    assert ", ".join(await present(table)) == names


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3 Orc; 2 Goblim", "Did you mean Goblin"),
        (f"2 Goblim\n{CHIEF}", "Did you mean Goblin"),
        ("0 Orc", "from 1 to 200"),
        ("150 Orc; 51 Wolf", "not 201"),
        (" ; ", "not 0"),
    ],
)
async def test_what_could_not_be_loaded_is_refused_at_once(table, text, why):
    said = await prepare(table, text)
    assert not said.reply.ok
    assert why in said.text


async def test_a_wandering_table_picks_one_line_and_rolls_its_count_each_time(table):
    await prepare(table, "2-8 Goblins; 1 Troll; 3 Wolf", random=True)
    assert "1: 2d4 × Goblin" in (await table("/prepared show Den")).text
    said = await table("/encounter start", ":dice d3=1,2 d4=1,2", "/encounter load Den")
    assert "d3 rolls 1" in said.text
    assert "d3" not in said.public
    assert not (await table("/encounter load Den hidden:true")).public
    assert await present(table) == ["Goblin 1", "Goblin 2", "Goblin 3", "Troll"]


async def test_a_named_monster_follows_the_bestiary(table):
    await table(f"/bestiary add {CHIEF}", "/prepared add Den text:1 Chief", "/encounter start")
    await table("/bestiary add text:Chief: AC 4; HD 3; hp 30; Dmg 1-10 replace:true", "/encounter load Den")
    assert (await table.who("Chief")).hp == 30
    await table("/bestiary remove Chief")
    assert "Den needs it" in await table.refuses("/encounter load Den")


async def test_they_are_listed_replaced_removed_and_limited(table, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED", 2)
    await table("/prepared add name:Room 10 text:1 Orc", "/prepared add name:Room 9 text:1 Orc")
    assert "At most 2" in await table.refuses("/prepared add name:Room 8 text:1 Orc")
    assert "replace:True" in await table.refuses("/prepared add name:room 9 text:2 Wolf")
    await table("/prepared add name:Room 9 text:2 Wolf replace:true")
    assert (await table("/prepared list")).text == "Room 9: 2 × Wolf\nRoom 10: 1 × Orc"
    assert "Room 9" not in (await table("/prepared remove Room 9", "/prepared list")).text


async def test_a_member_who_runs_a_fight_learns_nothing_of_them(table):
    await table(":as mallory", "/encounter start", ":as gm", "/prepared add Den text:1 Troll", ":as mallory")
    for line in ("/prepared list", "/prepared show Den", "/prepared remove Den", "/encounter load De"):
        assert "Den" not in await table.refuses(line)
    assert "Troll" not in (await table("/log")).text
    asked = registry.COMMANDS["encounter load"].options["prepared"]
    assert not await registry.complete(table.host, table.caller, asked, "", {})
    await table(":in cellar")
    await table.refuses("/encounter start prepared:Den")


async def test_all_joins_those_whom_the_caller_may_bring_and_who_can_come(party):
    await party(*(f"/character create {name} Bull 5" for name in ("Dead", "Busy", "Banned")))
    await party("/character create name:Alien class:fighter hp:5 ruleset:howley")
    await party(":in cellar", "/encounter start", "/encounter join Dead, Busy", "/encounter damage Dead 99")
    await party("/encounter remove Dead", ":in table", "/encounter start")
    await party("/encounter join Banned", "/encounter remove Banned", ":as alice", "/encounter join all")
    assert await present(party) == ["Bran"]
    await party(":as gm", "/encounter join all")
    assert await present(party) == ["Bran", "Tess"]
    assert "Nobody is left" in await party.refuses("/encounter join all")


async def test_a_list_joins_whole_or_not_at_all(party):
    await party("/encounter start", ":as alice")
    await party.refuses("/encounter join Bran, Tess")


async def test_a_character_made_afresh_is_said_to_be_new(party):
    await party("/encounter start", ":as alice")
    assert "new character" in (await party("/encounter join")).public
    await party(":as gm", "/encounter end", "/encounter start", ":as alice")
    assert "new character" not in (await party("/encounter join")).public
