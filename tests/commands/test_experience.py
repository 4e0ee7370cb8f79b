"""The experience at the end of a fight."""

import pytest

TROLL = '/encounter add Gnarl hp:9 xp:700 abilities:"regenerates 3 unless fire, acid"'


@pytest.mark.parametrize(
    ("figures", "fate", "xp"),
    [
        ("", "status:dead", 15),
        ("", "status:fled", 15),
        ("", "status:surrendered", 15),
        ("side:wolves", "status:dead", 15),
        ("", "hp:1", 0),
        ("side:party", "status:dead", 0),
        ("hidden:True", "status:dead", 0),
    ],
)
@pytest.mark.parametrize("removed", [True, False])
async def test_removing_a_monster_changes_nothing_that_it_was_worth(gathered, figures, fate, xp, removed):
    await gathered(f"/encounter add Newt hp:4 xp:30 {figures}", f"/encounter set Newt {fate}")
    await gathered(*["/encounter remove Newt"] * removed, "/encounter end")
    assert ((await gathered.who("Bran")).xp or 0) == xp


async def test_a_removal_that_is_undone_is_not_counted_twice(gathered):
    await gathered("/encounter add Newt count:2 hp:4 xp:30", "/encounter damage Newts 9")
    await gathered("/encounter remove Newt 1", "/encounter remove Newt 2", "/undo")
    assert "60 XP" in (await gathered("/encounter end")).public


async def test_the_gm_alone_is_warned_of_a_foe_that_would_rise(fight):
    await fight("/encounter remove Raider", TROLL, "/encounter damage Gnarl 99")
    asked = await fight(":press End fight")
    assert "regenerating: Gnarl. It takes fire or acid" in asked.text
    assert not asked.public
    assert await fight.who("Gnarl")

    ended = await fight("/encounter end")
    assert "700 XP" in ended.public
    assert "regenerating: Gnarl" in ended.text
    assert "regenerating" not in ended.public + (await fight(":as alice", "/log")).text


async def test_one_that_was_burned_needs_no_warning(fight):
    await fight("/encounter remove Raider", TROLL, "/encounter damage Gnarl 99 type:fire")
    ended = await fight(":press End fight")
    assert "700 XP" in ended.public
    assert "regenerating" not in ended.text
