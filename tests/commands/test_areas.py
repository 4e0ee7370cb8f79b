"""A power's range, and its area as the menu and automatic play place it."""

import pytest


@pytest.fixture
async def field(table):
    """Mirel, at -10, has the turn. Bran is at 0, three orcs at 10 and two gnolls at 100."""
    await table(
        "/rules set rule:ruleset value:adnd",
        ":as alice",
        "/character create name:Mirel class:mage level:7 hp:200",
        ":as bob",
        "/character create name:Bran class:fighter hp:200 weapon:long sword",
        ":as gm",
        "/rules set rule:turn-order value:open",
        "/encounter start",
        "/encounter join character:Mirel, Bran",
        "/encounter add Orc count:3 hp:200",
        "/encounter add Gnoll count:2 hp:200 distance:100",
        "/encounter initiative who:Mirel total:-9",
        "/encounter next",
    )
    return table


async def hurt(table):
    return [one.name for one in (await table.fight()).roster if one.hp < one.max_hp]


async def offered(table, spell):
    said = await table(":as alice", ":press Cast", f":press {spell}")
    return said.text.splitlines()[1:]


async def test_the_menu_says_who_would_be_caught_and_a_press_casts_it(field):
    assert await offered(field, "Fireball (3)") == ["1. Orc 1–3", "2. Gnoll 1, Gnoll 2"]
    await field(":press 2. 2 foes")
    assert await hurt(field) == ["Gnoll 1", "Gnoll 2"]


async def test_a_placement_whose_catch_has_changed_is_asked_for_again(field):
    await offered(field, "Fireball (3)")
    said = await field(":as gm", "/encounter remove Orc 3", ":as alice", ":press 1. 3 foes")
    assert "Someone has moved" in said.text
    assert await hurt(field) == []


async def test_a_cone_through_a_friend_is_offered_only_with_pvp_and_with_a_warning(field):
    assert "Fear" not in (await field(":as alice", ":press Cast", ":press Level 4…")).buttons
    await field(":as gm", "/rules set rule:pvp value:on", "/encounter status")
    said = await field(":as alice", ":press Cast", ":press Level 4…", ":press Fear")
    assert said.text.splitlines()[1:] == ["1. Orc 1–3 · ⚠️ also Bran"]


async def test_a_place_gives_up_one_for_each_three_feet_of_width(field):
    await field("/encounter add Orc count:12 hp:200", "/encounter status")
    assert (await offered(field, "Lightning bolt (3)"))[0] == "1. Orc 1–3"
    assert (await offered(field, "Fireball (3)"))[0] == "1. Orc 1–13"


async def test_typed_targets_are_taken_as_named_if_they_are_in_range(field):
    await field(":as alice")
    refusal = await field.refuses("/cast sleep targets:Gnoll 1")
    assert "Gnoll 1 is 110 feet away, and sleep reaches 100." in refusal
    await field("/cast fireball targets:Orc 2, Gnoll 1")
    assert await hurt(field) == ["Orc 2", "Gnoll 1"]


@pytest.mark.parametrize("leave", [[], ["/rules set rule:ground value:off", ":as alice"]])
async def test_range_stops_neither_the_gm_nor_a_table_with_the_ground_off(field, leave):
    said = await field("/encounter add Kobold distance:900", *leave, "/cast sleep who:Mirel targets:Kobold")
    assert "asleep" in said.text


async def test_the_hidden_are_not_listed_or_harmed_and_the_gm_is_told(field):
    await field("/encounter add name:Lurker hp:9 damage:1 hidden:True distance:110", "/encounter status")
    assert await offered(field, "Fireball (3)") == ["1. Orc 1–3", "2. Gnoll 1, Gnoll 2"]
    assert "Lurker" not in (await field(":press 2. 2 foes")).text
    assert await hurt(field) == ["Gnoll 1", "Gnoll 2"]
    assert "Lurker is hidden where the fireball falls" in (await field(":as gm", "/log")).text
    said = await field("/cast fireball who:Mirel targets:Gnolls")
    assert "Lurker is hidden" in said.text
    assert "Lurker" not in said.public


@pytest.mark.parametrize(
    ("tags", "distance", "caught"),
    [
        ("cone 30 feet", 10, ["Mirel", "Bran"]),
        ("area 10 feet", 10, ["Mirel"]),
        ("range 10 feet, area 10 feet", 10, ["Bran"]),
        ("line 80 feet", 30, []),  # the orcs are in the way
        ("range 30 feet, line 80 feet", 30, ["Mirel", "Bran"]),
        ("range 20 feet", 30, []),
    ],
)
async def test_on_auto_it_catches_most_foes_in_range_and_no_friends(field, tags, distance, caught):
    power = f'abilities:"spit ({tags}, 1 use): 5 acid; move 0"'
    await field(f"/encounter add name:Drake hp:9 damage:0 distance:{distance} {power}")
    if distance == 10:
        await field("/encounter remove Orc 1", "/encounter remove Orc 2")
    await field("/rules set rule:turn-order value:strict", "/encounter initiative who:Drake total:-20")
    await field("/auto who:Drake")
    assert await hurt(field) == caught


async def test_the_board_has_the_line(field):
    await field("/encounter add name:Lurker hp:9 damage:1 hidden:True distance:50", ":as alice")
    line = "Mirel · Bran ⚔️ Orc 1–3 · 90 ft · Gnoll 1, Gnoll 2"
    assert line in (await field("/encounter status")).text.splitlines()
    await field(":as gm", "/rules set rule:ground value:off", ":as alice")
    assert "90 ft" not in (await field("/encounter status")).text


async def test_a_touch_moves_its_user_and_is_barred_as_a_blow_is(field):
    await field(":as alice")
    assert "Gnoll 1 is 110 feet away" in await field.refuses("/cast shocking grasp targets:Gnoll 1")
    await field(":as gm", "/encounter ground targets:Gnoll 1 at:30", ":as alice")
    assert "Orc 1 bars Mirel's way" in await field.refuses("/cast shocking grasp targets:Gnoll 1")
    await field("/cast burning hands targets:Orcs")
    assert ((await field.who("Mirel")).at, await hurt(field)) == (0, ["Orc 1", "Orc 2", "Orc 3"])


async def test_the_gm_puts_a_toucher_where_it_must_be_and_a_ranged_spell_moves_nobody(field):
    await field("/cast magic missile who:Mirel targets:Gnoll 1")
    assert (await field.who("Mirel")).at == -10
    await field("/cast burning hands who:Mirel targets:Gnoll 2")
    assert ((await field.who("Mirel")).at, await hurt(field)) == (90, ["Gnoll 1", "Gnoll 2"])


async def test_on_auto_the_back_rank_does_not_step_up_to_touch(field):
    power = 'abilities:"chill (range touch, 1 use): 5 cold"'
    await field(f"/encounter add name:Shaman hp:9 damage:0 rank:back {power}", "/encounter remove Orc 1")
    await field("/rules set rule:turn-order value:strict", "/encounter initiative who:Shaman total:-20")
    await field("/auto who:Shaman")
    assert ((await field.who("Shaman")).at, await hurt(field)) == (20, [])


async def test_a_turn_says_who_is_on_you(field):
    await field("/encounter add Orc hp:9", "/encounter add name:Wolf")
    for name in ("Orc 1", "Orc 2", "Orc 3", "Orc 4", "Wolf"):
        await field(f"/attack attacker:{name} target:Bran")
    said = await field("/encounter initiative who:Bran total:-20", "/encounter next")
    assert "On you: Orc 1–3 · Orc 4 (shield side) · Wolf (weapon side)" in said.text
