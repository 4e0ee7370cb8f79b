"""Choosing targets, casting ahead, burning and undoing, by buttons."""

import pytest

from hauberk.dispatch import registry
from tests.session import Said


@pytest.fixture
async def crowd(table):
    """Alice's mage Ysolde is last, after eight goblins, four orcs and a spider. Alice is the caller."""
    await table(
        "/rules set ruleset adnd",
        "/rules set ground off",
        ":as alice",
        "/character create Ysolde mage 20 level:5 weapon:quarterstaff",
        ":as gm",
        "/encounter start",
        "/encounter join Ysolde",
        "/encounter add Goblin count:8 hd:1 hp:4",
        "/encounter add Orc count:4 hd:1 hp:5",
        "/encounter add Spider hd:3 hp:9",
        "/encounter initiative Ysolde 30",
        "/encounter next",
        ":as alice",
    )
    return table


async def asleep(table):
    return [one.name for one in (await table.fight()).roster if one.state.effects]


@pytest.mark.parametrize(
    ("choice", "sleepers"),
    [
        ("All orcs", ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]),
        ("Orc 2, Goblin 8", ["Goblin 8", "Orc 2"]),
        ("All orcs, Orc 1, Goblin 1", ["Goblin 1", "Orc 1", "Orc 2", "Orc 3", "Orc 4"]),
    ],
)
async def test_one_select_takes_kinds_and_names_together(crowd, choice, sleepers):
    await crowd(":as gm", "/encounter initiative Ysolde -9", ":as alice")
    await crowd(":press Cast", ":press Sleep", ":dice d4=4,4", f":press {choice}")
    assert await asleep(crowd) == sleepers


async def test_an_area_that_is_placed_can_be_aimed_by_name_as_by_command(crowd):
    await crowd(":as gm", "/rules set ground on", "/encounter initiative Ysolde -9", ":as alice")
    await crowd(":press Cast", ":press Sleep", ":dice d4=4,4", ":press All orcs")
    assert await asleep(crowd) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


async def test_a_friend_may_be_caught_but_is_no_part_of_all(crowd):
    said = await crowd(":press My turn", ":press Cast", ":press Fireball")
    assert list(said.buttons)[:3] == ["All 13", "All goblins (8)", "All orcs (4)"]
    assert list(said.buttons)[-1] == "Ysolde (unhurt) · friend"
    assert not any("friend" in label for label in (await crowd(":press Magic missile")).buttons)


async def test_too_many_targets_are_asked_for_again(crowd):
    await crowd("/encounter status", ":as gm", "/encounter remove Orc 4", ":as alice")
    await crowd(":press My turn", ":press Cast", ":press Magic missile")
    said = await crowd(":press All orcs, Spider")
    assert "That was 4, and it reaches 3 at most" in said.text and not said.public
    assert "3 at most" in await crowd.refuses(":press Orc 1, Orc 2, Orc 3, Spider")


async def test_every_kind_is_on_the_first_page_and_everyone_on_some_page(fight):
    await fight("/encounter add Drone count:30 hd:1", "/encounter add Husk hd:1", ":as alice")
    pages = [(await fight(line)).buttons for line in (":press Attack", ":press More", ":press More")]
    assert "Husk (unhurt)" in pages[0]
    assert len({label for page in pages for label in page} - {"More"}) == 32


async def test_whoever_has_just_attacked_comes_first(fight):
    await fight("/encounter add Drone count:3 hd:1", "/attack Bran attacker:Drone 2 roll:2", ":as alice")
    assert next(iter((await fight(":press Attack")).buttons)) == "Drone 2 (unhurt)"


async def test_a_spell_named_ahead_by_button_is_as_one_that_was_typed(crowd):
    assert "Attack" not in (await crowd(":press My turn")).buttons
    await crowd(":press Cast", ":press Sleep", ":dice d4=4,4", ":press All orcs")
    pressed = (await crowd.fight()).encounter.slots, await crowd.who("Ysolde")
    await crowd.refuses(":press All orcs")
    await crowd(":as gm", "/undo", ":as alice", ":dice d4=4,4", "/cast sleep targets:orcs")
    assert pressed == ((await crowd.fight()).encounter.slots, await crowd.who("Ysolde"))


@pytest.mark.parametrize(
    ("line", "missing", "why"),
    [
        ("/encounter damage Ysolde 1", "Cast", "wounded this round"),
        ("/encounter effect Ysolde silenced", "Cast", "cannot cast while silenced."),
        ("/encounter effect Ysolde afraid", "Attack", "cannot attack while afraid."),
    ],
)
async def test_a_missing_button_is_explained(crowd, line, missing, why):
    called = await crowd(":as gm", line, *["/encounter next"] * 13)
    mine = await crowd(":as alice", "/encounter status", ":press My turn")
    for said in (called, mine):
        assert why in said.text and missing not in said.buttons


@pytest.fixture(params=["adnd fighter", "howley fighter", "hiveworld Bull"])
async def felled(table, request):
    """It is the turn of Alice's Edda, and the one foe is down."""
    ruleset, character_class = request.param.split()
    await table(f"/rules set ruleset {ruleset}", ":as alice", f"/character create Edda {character_class} 30")
    await table(":as gm", "/encounter start", "/encounter join Edda", "/encounter add Troll hp:12 ep:0")
    await table("/encounter damage Troll 40", "/encounter next")
    return table


@pytest.mark.parametrize("line", [":press Burn", "/burn Troll", "/auto"])
async def test_a_torch_finishes_a_troll_and_then_nothing_offers_to_play_on(felled, line):
    said = await felled(":as alice", line)
    assert (await felled.who("Troll")).dead
    assert set(said.buttons) - {"Working"} == {"End fight", "Undo"}
    assert "turn" not in said.public and not said.pings
    assert "burned by Edda" in said.public


async def test_a_torch_takes_the_slot_and_kills_only_what_fire_does(felled):
    await felled("/encounter set Troll abilities:regenerates 1 unless acid", ":as alice")
    hp = (await felled.who("Troll")).hp
    assert "Burn" not in (await felled("/burn Troll")).buttons
    troll = await felled.who("Troll")
    assert (troll.status, troll.hp) == ("down", hp - 1)
    assert "already acted" in await felled.refuses("/burn Troll")


async def test_the_standing_cannot_be_burned(fight):
    assert "Only a monster that is down" in await fight.refuses("/burn Raider")


async def test_undo_takes_back_only_what_its_message_told(fight):
    first, second = [(await fight(f"/encounter damage Tess {it}")).buttons["Undo"] for it in (1, 2)]

    async def press(button):
        said = Said(await registry.press(fight.runner, fight.caller, button.handler, button.arguments))
        return said.reply.ok, (await fight.who("Tess")).hp

    presses = [await press(button) for button in (first, second, second, first)]
    assert presses == [(False, 7), (True, 9), (False, 9), (True, 10)]


async def test_join_asks_before_it_brings_a_second_character(gathered):
    await gathered(":as alice", "/character create Mote Bull 9", "/encounter status")
    said = await gathered(":press Join")
    assert "with Bran" in said.text and not (await gathered.who("Mote")).state.channel
    assert "joins" in (await gathered(":press Mote")).public


@pytest.mark.parametrize(
    ("character_class", "level", "hp"),
    [
        ("fighter", 1, 6),
        ("mage", 5, 13),
        ("fighter", 11, 56),
        ("fighter/mage", "4/3", 15),
        ("hireling", 0, 4),
    ],
)
async def test_hit_points_left_out_follow_the_class_and_level(table, character_class, level, hp):
    await table(f"/character create name:Edda class:{character_class} level:{level} ruleset:adnd")
    edda = await table.who("Edda")
    assert (edda.hp, edda.max_hp) == (hp, hp)
