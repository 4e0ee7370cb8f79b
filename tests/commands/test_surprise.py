"""Surprise, and an ambush that was prepared."""

import pytest


@pytest.fixture(params=["hiveworld", "howley", "adnd"])
async def ambush(table, request):
    caste = "Bull" if request.param == "hiveworld" else "fighter"
    await table(
        f"/rules set rule:ruleset value:{request.param}",
        f"/character create name:Bran class:{caste} hp:40",
        "/encounter start",
        "/encounter join",
        "/encounter add name:Lurker hp:9 damage:1 hidden:True",
    )
    return table


async def surprised(table):
    return [one.name for one in (await table.fight()).roster if one.state.effects]


@pytest.mark.parametrize(("dice", "who"), [("3,4", ["Bran"]), ("4,3", ["Lurker"]), ("4,4", []), ("1,3", [])])
async def test_a_side_that_rolls_three_or_less_is_surprised_unless_all_are(ambush, dice, who):
    await ambush(f":dice d10={dice}", ":press Roll surprise")
    fight = await ambush.fight()
    assert (await surprised(ambush), fight.encounter.round, fight.in_hiding) == (who, 1, [])


async def test_the_surprised_lose_the_first_round_and_no_more(ambush):
    await ambush(":dice d10=1,9", "/encounter surprise")
    assert await ambush.turn() == (1, "Lurker")
    while (turn := await ambush.turn())[0] == 1:
        assert turn == (1, "Lurker")
        await ambush("/encounter next")
    assert await surprised(ambush) == []


async def test_a_line_counts_against_the_other_side_and_stays_secret(ambush):
    await ambush("/encounter add name:Stalker hp:9 damage:1 abilities:surprises -2")
    said = await ambush(":dice d10=5,4", "/encounter surprise")
    assert await surprised(ambush) == ["Bran"]
    assert "party 5, foes 4" in said.public
    assert "party 5 − 2, foes 4" in (await ambush("/log")).text


async def test_with_targets_nothing_is_rolled_and_it_serves_only_once(ambush):
    assert "Surprise:" not in (await ambush("/encounter surprise targets:Lurker")).text
    assert await surprised(ambush) == ["Lurker"]
    assert "Round 1 has begun" in await ambush.refuses("/encounter surprise")
    await ambush("/undo")
    assert (await ambush.who("Lurker")).state.hidden


async def test_one_side_alone_cannot_roll(ambush):
    await ambush("/encounter remove Lurker")
    assert "two sides" in await ambush.refuses("/encounter surprise")


@pytest.fixture
async def prepared(table):
    text = "Brigands (3): AC 7; HD 1; Dmg spear; Archers (2): AC 7; HD 1; Dmg short bow or dagger"
    said = await table(
        "/character create name:Bran class:Bull hp:40",
        f'/prepared add name:Ford text:"{text}" distance:120 abreast:2',
    )
    assert "Ford (at 120 ft, 2 abreast)" in said.text
    return table


async def places(table):
    return [one.at for one in (await table.fight()).roster if one.monster]


async def test_a_prepared_ambush_starts_in_three_inputs(prepared):
    await prepared("/encounter start prepared:Ford", "/encounter join character:all")
    await prepared(":dice d10=2,8", ":press Roll surprise")
    assert await places(prepared) == [120, 120, 130, 140, 140]
    assert await surprised(prepared) == ["Bran"]


async def test_what_is_typed_wins_over_what_was_prepared(prepared):
    await prepared("/encounter start prepared:Ford distance:30 abreast:5")
    assert await places(prepared) == [30, 30, 30, 40, 40]


async def test_loading_takes_a_place_and_narrows_an_open_fight(prepared):
    await prepared("/encounter start", "/encounter join", "/encounter add Orc count:3")
    await prepared("/encounter load Ford distance:50 behind:True rank:front")
    assert await places(prepared) == [10, 10, 20, -50, -50, -60, -60, -70]


async def test_a_band_comes_out_of_hiding_in_one_line(ambush):
    said = await ambush("/encounter add name:Orc count:5 hidden:true", "/encounter surprise targets:Bran")
    assert "Out of hiding: Lurker, Orc 1–5" in said.public


@pytest.mark.parametrize(("d10", "caught"), [(2, ["Lurker"]), (3, [])])
async def test_the_wary_are_surprised_on_less(ambush, d10, caught):
    await ambush("/encounter set Lurker abilities:surprised only on 2 or less")
    await ambush(f":dice d10=9,{d10}", "/encounter surprise")
    assert [name for name in await surprised(ambush) if name == "Lurker"] == caught
