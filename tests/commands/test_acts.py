"""A slot buys one act, by command or by button alike."""

import re

import pytest

from hauberk.campaign.transaction import LONGEST_ENTRY
from hauberk.dispatch import registry
from hauberk.storage.log import Log


async def test_healing_takes_the_slot_and_is_for_ones_own_side(fight):
    await fight("/encounter damage all 9", ":as alice")
    assert "not on Bran's side" in await fight.refuses("/heal Raider 1")
    assert list((await fight("/heal Tess 1")).buttons) == ["Stance", "Auto", "End turn", "Undo"]
    for again in ("/heal Tess 1", "/attack Raider", ":press Attack"):
        assert "already acted" in await fight.refuses(again)


async def test_attack_is_not_offered_in_full_defense_nor_with_no_enemy_in_view(fight):
    assert "Attack" not in (await fight("/stance full-defense")).buttons
    assert "Attack" in (await fight("/stance standard")).buttons
    assert "Attack" not in (await fight("/encounter damage Raider 999", "/encounter next")).buttons


async def test_a_monster_killed_on_its_turn_leaves_a_button_to_go_on(fight):
    await fight("/encounter next", "/encounter next", ":dice d10=10", "/encounter add Husk hp:5")
    assert list((await fight("/encounter damage Raider 999")).buttons) == ["End turn", "Undo"]
    await fight(":press End turn")
    assert (await fight.turn())[0] == 2


async def test_weapons_and_stances_need_no_turn_by_button_either(gathered):
    await gathered(
        "/character equip Bran weapon:mace", ":dice d10=9,6,3", "/encounter next", "/encounter next"
    )
    await gathered(":as alice", ":press Weapon", ":press long sword")
    assert (await gathered.who("Bran")).holding().name == "long sword"


@pytest.mark.parametrize(
    "way", [[":press Group attack", ":press Bran (unhurt)"], ["/attack Bran attacker:foes end-turn:true"]]
)
async def test_a_group_attack_is_by_those_with_a_slot_left(gathered, way):
    await gathered("/encounter add Drone count:3 hp:5", ":dice d10=2,1,9,8,7,6", "/encounter next")
    said = await gathered("/attack Bran roll:2 end-turn:true", ":dice d20=2,2,2,2", *way)
    assert re.findall(r"(?m)^(.+) misses", said.public) == ["Drone 1", "Drone 2", "Drone 3"]
    assert await gathered.turn() == (1, "Bran")


async def test_those_who_attack_with_their_side_do_not_attack_again(gathered):
    await gathered("/encounter add Drone count:2 hp:5", ":dice d10=2,1,9,8,7", "/encounter next")
    await gathered(":dice d20=2,2,2", "/attack Bran attacker:foes", "/encounter next")
    assert await gathered.turn() == (1, "Bran")


@pytest.mark.parametrize(("acted", "stunned_in_round_2"), [(False, False), (True, True)])
async def test_a_one_round_effect_costs_one_turn_whenever_it_is_laid(fight, acted, stunned_in_round_2):
    await fight(*["/attack Raider roll:2"] * acted, "/encounter effect Bran dazed rounds:1 skip:true")
    await fight("/encounter next", "/encounter next", ":dice d10=9,6,3", "/encounter next")
    assert await fight.turn() == (2, "Tess" if stunned_in_round_2 else "Bran")


async def test_a_typed_total_lasts_while_initiative_is_not_rolled_again(fight):
    await fight(
        "/rules set reroll-initiative off", "/encounter initiative Raider 10", *["/encounter next"] * 3
    )
    assert await fight.turn() == (2, "Raider")


async def test_a_thousand_blows_log_only_so_much(gathered):
    horde = f"/encounter add Hydra hp:9999 damage:{'/'.join(['1d2'] * 20)} count:"
    said = await gathered(f"{horde}50", "/encounter set Raider hidden:true", "/attack foes attacker:foes")
    entry = await anext(Log(gathered.runner.store, "local", "table").latest())
    assert "is hit by" in said.public
    assert max(len(entry.public), len(entry.secret)) <= LONGEST_ENTRY
    assert "cut here" in entry.public


async def test_every_label_that_autocomplete_shows_works_as_its_value_and_holds_no_figure(fight):
    await fight("/encounter add Bear, Black hp:777")
    option = registry.COMMANDS["attack"].options["target"]
    choices = await registry.complete(fight.runner, fight.caller, option, "", {})
    assert len(choices) == 4 and "777" not in str(choices)
    for label, name in choices:
        for line in ("/save death who:{}", "/encounter damage amount:0 targets:{}", "/character sheet {}"):
            assert (await fight(line.format(label))).text.count(name)


async def test_half_a_character_is_refused_in_any_option(table):
    assert "half of" in await table.refuses("/roll d6 label:a\ud83d")


async def test_the_plain_game_shows_no_wear_fumbles_or_needless_stance(table):
    lines = [
        "/character create Aldric fighter 20 armor:plate shield:buckler weapon:mace",
        "/encounter start", "/encounter join", "/encounter add Orc hp:30", "/encounter next",
        "/attack Orc attacker:Aldric roll:1", "/attack Aldric attacker:Orc roll:20", "/encounter area all 9",
        "/character sheet Aldric", "/character sheet Orc", "/encounter status", "/encounter forecast 20",
        "/odds attack Orc attacker:Aldric", "/encounter end",
    ]  # fmt: skip
    await table("/rules set ruleset adnd")
    for line in lines:
        said = await table(line)
        assert not re.search(r"(?i)fumble|repair|(?<!hit )points|armor (sound|\d)|stops", said.text), line
        assert "Stance" not in said.buttons
    assert "does not wear" in await table.refuses("/repair")
