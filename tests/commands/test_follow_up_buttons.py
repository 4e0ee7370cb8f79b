"""Wherever a player is left, there is a button that leads on."""

import pytest

from hauberk_rules.rulesets import RULESETS


async def test_join_brings_the_character_that_it_stands_under(table):
    await table("/encounter start", ":as alice")
    mote = (await table("/character create Mote Bull 9")).buttons["Join"]
    await table("/character create Newer Bull 9")
    table.buttons["Join"] = mote
    assert "Mote" in (said := await table(":press Join")).public
    assert "Unarmed" in said.public and (await table.who("Newer")).state.channel is None


async def test_join_asks_which_of_several(table):
    await table(":as alice", "/character create Mote Bull 9", "/character create Newer Bull 9")
    await table("/character create Ida fighter 9 ruleset:howley", ":as gm", "/encounter start", ":as alice")
    assert sorted((await table(":press Join")).buttons) == ["Mote", "Newer"]
    assert "Mote" in (await table(":press Mote")).public


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
async def test_every_class_has_a_kit_that_arms_it(table, rules):
    for number, character_class in enumerate(rules.classes):
        said = await table(
            f"/character create name:P{number} class:{character_class} hp:8 kit:true ruleset:{rules.name}"
        )
        assert "Unarmed" not in said.public, character_class


async def test_someone_bleeding_brings_a_bind_button_to_their_friends(fight):
    await fight("/encounter damage Tess 12", ":as alice")
    said = await fight(":press Bind Tess")
    assert "Tess" in said.public
    hp = (await fight.who("Tess")).hp
    await fight(":as gm", *["/encounter next"] * 4)
    assert (await fight.who("Tess")).hp == hp


async def test_the_target_picker_shows_conditions(fight):
    await fight("/encounter add Drone hp:5", "/encounter effect Drone prone", ":as alice")
    assert "Drone (unhurt, prone)" in (await fight(":press Attack")).buttons


async def test_in_open_order_a_new_round_calls_everyone_who_has_to_act(gathered):
    said = await gathered("/rules set turn-order open", "/encounter next")
    assert sorted(said.pings) == ["@alice", "@bob"]


async def test_a_won_fight_offers_its_end_until_it_is_on_again(fight):
    await fight("/encounter damage Raider 9999", "/encounter add Drone hp:1")
    assert "on again" in await fight.refuses(":press End fight")
    assert "is over" in (await fight("/encounter damage Drone 9", ":press End fight")).public
