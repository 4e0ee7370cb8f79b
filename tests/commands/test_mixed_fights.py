"""Starter monsters and spells as they meet in play."""

import pytest


@pytest.fixture
async def fight(table):
    await table(
        "/rules set rule:ruleset value:adnd",
        "/character create name:Ann class:mage level:9 hp:200",
        "/encounter start",
        "/encounter join character:all",
    )
    return table


async def test_a_lone_targets_save_reads_as_a_sentence(fight):
    said = await fight(
        "/encounter add name:Ogre", ":dice d20=1", "/cast who:Ann spell:confusion targets:Ogre"
    )
    assert "Ogre fails to save against spell: confused" in said.public


async def test_a_second_dose_does_not_put_off_the_end(fight):
    await fight("/encounter add name:Green Slime")
    for rounds in (1, 4):
        await fight(f":dice d4={rounds}", "/attack attacker:Green Slime target:Ann roll:19")
    (slimed,) = (await fight.who("Ann")).state.effects
    assert slimed.until == 1


async def test_a_crowds_drain_is_told_in_its_place(fight):
    await fight("/encounter add name:Wight", "/encounter add name:Orc count:4", ":dice d20=19,19,19,19,19")
    said = await fight("/attack attacker:foes target:Ann")
    last = [line for line in said.news.splitlines() if " hp" in line][-1]
    assert "drained" in said.news
    assert last.endswith(f"→ {(await fight.who('Ann')).hp} hp")


async def test_the_dead_are_not_said_to_be_held(fight):
    await fight(
        '/encounter add name:Crusher count:4 hp:9 damage:60 abilities:"on hit: held 2 rounds"',
        ":dice d20=19,19,19,19",
    )
    said = await fight("/attack attacker:foes target:Ann")
    assert "dead" in said.public
    assert "held" not in said.public
