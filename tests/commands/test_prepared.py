"""A fight is written days ahead, and begins in two commands."""

import pytest
from msgspec import json

from hauberk.dispatch import registry
from hauberk_rules import limits
from hauberk_rules.model.encounter import Band, Prepared
from tests.session import Said

RATTLERS = "Bone Rattlers (3): AC 7; HD 1; hp 6, 4, 1; #AT 1; Dmg 1-6"
CHIEF = "Chief: AC 4; HD 3; hp 17; Dmg 1-10"


async def prepare(table, text, **options):
    values = {"name": "Den", "text": text, **options}
    return Said(await registry.run(table.runner, table.caller, registry.COMMANDS["prepared add"], values))


async def present(table):
    return [one.name for one in (await table.fight()).roster]


async def test_a_room_keeps_its_count_and_hit_points_and_its_name_stays_secret(table):
    assert not (await prepare(table, RATTLERS)).public
    said = await table("/encounter start prepared:Den")
    assert said.reply.messages[0].private
    assert "Den" not in said.public
    assert [button.label for button in said.reply.messages[1].buttons] == [
        "Join",
        "Roll initiative",
        "Roll surprise",
    ]
    assert [(one.name, one.hp) for one in (await table.fight()).roster] == [
        ("Bone Rattler 1", 6), ("Bone Rattler 2", 4), ("Bone Rattler 3", 1),
    ]  # fmt: skip
    await table("/undo")
    assert not (await table.stored()).by_kind["encounter"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2 Orcs; troll", "Orc 1, Orc 2, Troll"),
        ("1. Orcs (2)\r\n2. Wolf x1.\r\n", "Orc 1, Orc 2, Wolf"),
        ("- 1 Ogre and 2 wolves", "Ogre, Wolf 1, Wolf 2"),
        (f"2 Orc\n{CHIEF}\n1 Wolf", "Orc 1, Orc 2, Chief, Wolf"),
        (f"2 Orc; {CHIEF}", "Orc 1, Orc 2, Chief"),
        ("2 Orcs\nAC 6; HD 1; Dmg 1-8", "Orc 1, Orc 2"),
        (f"Wolf\n{CHIEF}\nTroll\n- Ogre", "Wolf, Chief, Troll, Ogre"),
        (f"Wolf; {CHIEF}; troll", "Wolf, Chief, Troll"),
        (f"{CHIEF}\nAn ogre, a troll and two wolves", "Chief, Ogre, Troll, Wolf 1, Wolf 2"),
        (f"{CHIEF}\nTroll\nAC 6; HD 1; Dmg 1-8", "Chief, Troll"),
        ("Ghost*\nAC 6; HD 1; Dmg 1-8", "Ghost"),
        ("Eel: AC 6; HD 1; Dmg 1-8; SA bite; constrict; ML 9", "Eel"),
        ("Eel\nAC 6; HD 1; Dmg 1-8\nSA bite; constrict\nML 9", "Eel"),
        (f"{CHIEF}\nHe is fond of\nwolves.", "Chief"),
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
        ("300d6 Orc", "not 300"),
        (" ; ", "not 0"),
        (f"{CHIEF}\nGoblim", "Did you mean Goblin"),
        ("1-2 Goblins; 3 Troll; 4-6 Ogre", "Add random:True"),
    ],
)
async def test_what_could_not_be_loaded_is_refused_at_once(table, text, why):
    said = await prepare(table, text)
    assert not said.reply.ok
    assert why in said.text


async def test_ranges_that_meet_by_chance_make_no_odd_die(table):
    assert "cannot tell" in (await prepare(table, "1-2 Goblins; 3-18 Orcs", random=True)).text


async def test_a_wandering_table_picks_one_line_and_rolls_its_count_each_time(table):
    await prepare(table, "2-8 Goblins; 1 Troll; 3 Wolf", random=True)
    assert "1: 2d4 × Goblin" in (await table("/prepared show Den")).text
    said = await table("/encounter start", ":dice d3=1,2 d4=1,2", "/encounter load Den")
    assert "d3 rolls 1" in said.text
    assert "d3" not in said.public
    assert not (await table("/encounter load Den hidden:true")).public
    assert await present(table) == ["Goblin 1", "Goblin 2", "Goblin 3", "Troll"]


async def test_an_unknown_name_beside_a_block_is_not_lost_in_silence(table):
    said = await prepare(table, f"Imps\nAC 6; HD 1; Dmg 1-8\n{CHIEF}\n2 Zorblaxes")
    assert said.text.count("brings nobody") == 1
    assert "“2 Zorblaxes” is not in the bestiary" in said.text


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Goblins (2d4)\n3 Troll\n4-5 Ogre and 2 wolves\n6 No encounter",
        "1–2 2–8 goblins; 3 a troll; 4—5 1 ogre, 2 wolves; 6 nothing",
        "1-2. Goblins, 2-8\r\n3. Troll.\r\n\r\n4 to 5) Ogre & two wolves\r\n6: —",
        "Marsh\nCheck 1d10 hourly\n1d6 Encounter\n1-2 Goblins 2d4\n3 - Troll\n4-5 Ogre; 2 Wolves\n6 None",
        "Roll\tMonster\tNumber\n1-2\tGoblins\t2-8\n3\tTroll\t1\n4-5\tOgre + 2 Wolves\n6\t-",
        "| d6 | Result |\n|---|---|\n| 1-2 | 2d4 Goblins |\n| 3 | Troll |\n| 4-5 | Ogre, 2 Wolves |\n| 6 | |",
        "d6: 1-2 2d4 Goblins; 3 Troll; 4-5 Ogre and 2 Wolves; 6 no encounter",
    ],
)
async def test_a_table_is_read_as_it_is_printed(table, text):
    assert (await prepare(table, text, random=True)).text.replace("(1d6)", "(d6)").splitlines()[:5] == [
        "Prepared Den (d6)",
        "1-2: 2d4 × Goblin",
        "3: 1 × Troll",
        "4-5: 1 × Ogre, 2 × Wolf",
        "6: no encounter",
    ]


@pytest.mark.parametrize(
    ("text", "dice", "names"),
    [
        ("2-6 Orc; 7 Troll; 8-12 Ogre", "d6=3,4", "Troll"),
        ("01-50 Orc; 51-99 Troll; 00 Ogre", "d100=100", "Ogre"),
        ("d%\n01-50 Orc\n51–00 Troll", "d100=51", "Troll"),
        ("1-8 Orc; 9-0 Troll", "d10=10", "Troll"),
        ("d8 + d12; 2-19 Orc; 20 Troll", "d8=8 d12=12", "Troll"),
        ("1 Orc; 2 Ogre; 3 Troll; 4 Wolf", "d4=3", "Troll"),
        ("1-5 Orc; 6 no encounter", "d6=6", ""),
        ("Orc; no encounter", "d2=2", ""),
        (f"1-3 {CHIEF}; 4 Troll", "d4=3", "Chief"),
        ("1 Orc\n2-4 2 Imps: AC 4; HD 1;\nhp 3, 4; Dmg 1-4", "d4=4", "Imp 1, Imp 2"),
        ("1 x Troll; 2 x Ogre", "d2=2", "Ogre 1, Ogre 2"),
        ("1-4 Orcs; 2-8 Goblins; 3-12 Wolves", "d3=1 d4=2", "Orc 1, Orc 2"),
        ("1 Troll; 3 Wolves", "d2=2", "Wolf 1, Wolf 2, Wolf 3"),
    ],
)
async def test_a_table_is_rolled_with_its_own_dice(table, text, dice, names):
    said = await prepare(table, text, random=True)
    assert said.reply.ok, said.text
    said = await table("/encounter start", f":dice {dice}", "/encounter load Den")
    assert ", ".join(await present(table)) == names
    assert names or ("no encounter" in said.text and not said.public)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1-2 Goblins; 3 Troll; 6 Ogre", "cannot tell"),
        ("1 Troll; 2 Ogres", "cannot tell"),
        ("1-2 Goblins; 2-4 Troll; 5-6 Ogre", "cannot tell"),
        (f"1-2 {CHIEF}\n4 Troll\n6 Ogre", "cannot tell"),
        ("d6; 1-2 Goblins; 3 Troll; 6 Ogre", "no row for 4"),
        ("1-3. Goblins; 3-6. Troll", "are at 3"),
        ("1. Goblins; 6-2. Troll", "backwards"),
        ("d8; 1-3 Goblins; 4-6 Troll", "says d8, but the rows run from 1 to 6"),
        ("2-10 Goblins; 11-20 Troll", "d8+d12"),
        ("3. Goblins; 4. Troll", "No usual dice"),
        ("1-3 Goblins; 4-6 A cold wind", "no monster “A cold wind”"),
    ],
)
async def test_a_table_that_is_in_doubt_is_refused(table, text, why):
    said = await prepare(table, text, random=True)
    assert not said.reply.ok
    assert why in said.text


def test_a_table_that_was_stored_without_a_die_has_a_face_for_each_line():
    stored = '{"name": "Fen", "lines": [[{"monster": "Orc"}], [{"monster": "Wolf"}]], "random": true}'
    fen = json.decode(stored, type=Prepared)
    assert (fen.dice, fen.rows) == ("d2", [(1, 1, (Band("Orc"),)), (2, 2, (Band("Wolf"),))])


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
    assert not await registry.complete(table.runner, table.caller, asked, "", {})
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
