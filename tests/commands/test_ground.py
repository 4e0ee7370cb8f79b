"""The ground, by command and by button."""

import pytest


@pytest.fixture
async def field(table):
    """It is the turn of Alice's Bran, who has a hand axe, against a Raider with a Slinger behind it."""
    await table(
        "/rules set ruleset adnd",
        ":as alice",
        "/character create name:Bran class:fighter hp:30 weapon:hand axe",
        ":as gm",
        "/encounter start distance:80",
        "/encounter join character:Bran",
        "/encounter add name:Raider hp:30 weapon:mace",
        "/encounter add name:Slinger hp:30 weapon:sling",
        ":dice d10=1,9,9",
        "/encounter next",
    )
    return table


async def test_the_attack_menu_says_how_each_foe_would_be_reached(field):
    said = await field(":as alice", ":press Attack")
    assert list(said.buttons) == ["Raider (unhurt) · charge", "Slinger (unhurt) · throw, long"]
    assert "Raider bars Bran's way" in await field.refuses("/attack Slinger")


async def test_with_nothing_in_reach_it_offers_to_close_in_and_undo_puts_him_back(field):
    said = await field(
        "/encounter ground targets:foes at:400", "/encounter status", ":as alice", ":press Attack"
    )
    assert list(said.buttons) == ["Close in", "End turn"]
    assert "closes in 120 feet" in (await field(":press Close in")).public
    assert (await field.who("Bran")).at == 120
    await field(":as gm", "/undo")
    assert (await field.who("Bran")).at == 0


async def test_narrowing_the_ground_makes_the_last_comers_give_way(field):
    await field("/encounter ground targets:Slinger at:80", "/encounter ground abreast:1")
    assert [(await field.who(name)).at for name in ("Raider", "Slinger")] == [80, 90]
    assert "both targets and at" in await field.refuses("/encounter ground at:10")


async def test_where_the_hidden_are_put_is_not_told(field):
    await field("/encounter add name:Lurker hd:1 hidden:true")
    assert not (await field("/encounter ground targets:Lurker at:10")).public
    await field("/attack Lurker attacker:Bran roll:2", "/encounter ground targets:Lurker at:500")
    await field("/attack Lurker attacker:Bran roll:2")
    assert (await field.who("Bran")).at == 0


async def test_a_rank_is_remembered_and_taken_at_once_while_the_party_gathers(gathered):
    await gathered("/character edit Tess rank:back")
    assert (await gathered.who("Tess")).at == -10
    await gathered("/encounter end", "/encounter start", "/encounter join character:all")
    assert [(await gathered.who(name)).at for name in ("Bran", "Tess")] == [0, -10]


async def test_with_the_ground_off_everyone_is_in_reach(field):
    await field("/rules set ground off", ":as alice")
    assert "ground is off" in await field.refuses("/move close-in")
    assert "Slinger" in (await field("/attack Slinger")).public
    assert (await field.who("Bran")).at == 0


async def test_the_odds_say_where_the_two_stand_and_give_each_weapon_its_own_way(field):
    await field("/encounter ground targets:Slinger at:400")
    far = (await field("/odds attack attacker:Slinger target:Bran")).text
    assert "Slinger attacking Bran (long range)" in far
    assert "sling: hit 30%" in far and "fist: hit 55%" in far
    near = (await field("/odds attack attacker:Bran target:Raider")).text
    assert "Bran attacking Raider (charge)" in near and "Hit 65%" in near
