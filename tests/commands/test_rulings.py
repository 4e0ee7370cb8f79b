"""The GM's hand: conditions, saves, morale, sides and experience."""

import pytest
from msgspec import json

from hauberk.spreadsheets.cells import read_effects, written_effects


async def effects(table, name):
    return {effect.name: effect for effect in (await table.who(name)).state.effects}


async def statuses(table, *names):
    return [(await table.who(name)).status for name in names]


@pytest.fixture
async def newts(gathered):
    await gathered("/encounter remove Raider", "/encounter add Newt count:4 hp:4 morale:9 xp:15")
    return gathered


async def test_a_condition_brings_its_figures_and_a_typed_one_replaces_its_own(gathered):
    await gathered("/encounter effect Bran Paralysed", "/encounter effect Tess slowed hit:-1")
    assert "no turns" in (await effects(gathered, "Bran"))["paralyzed"].lines
    slowed = (await effects(gathered, "Tess"))["slowed"]
    assert slowed.lines == ("-1 hit", "-4 defense", "even rounds only")


async def test_the_immune_shrug_off_the_gms_condition_too(gathered):
    said = await gathered("/encounter set Raider abilities:undead", "/encounter effect all asleep")
    assert "immune" not in said.public
    assert (list(await effects(gathered, "Raider")), list(await effects(gathered, "Bran"))) == (
        [],
        ["asleep"],
    )


async def test_a_lasting_effect_keeps_its_rounds_for_the_next_fight_and_others_end(fight):
    await fight(
        "/encounter effect Bran cursed rounds:3 saves:-2 lasting:true", "/encounter effect Bran prone"
    )
    await fight(":dice d10=9,6,3", *["/encounter next"] * 3, "/encounter end")
    assert "−2 cursed" in (await fight("/save poison who:Bran")).public
    status = await fight("/encounter start", "/encounter join character:Bran", "/encounter status")
    assert "cursed (2 rounds)" in status.text
    assert "prone" not in status.text


async def test_between_fights_a_campaigns_gm_springs_traps_and_raises_the_dead(party):
    await party("/encounter damage Tess 30", "/encounter effect Bran blinded", "/encounter set Tess hp:1")
    assert (await statuses(party, "Tess"), list(await effects(party, "Bran"))) == (["up"], ["blinded"])
    await party("/encounter clear Bran blinded", ":as alice")
    assert not await effects(party, "Bran")
    await party.refuses("/encounter damage Tess 1")


async def test_the_gm_saves_for_several_and_a_player_for_their_own(newts):
    said = await newts(":dice d20=14,13,20,1,2", "/save poison who:Bran, Newts")
    assert "Saved: Bran, Newt 2\nFailed to save: Newt 1, 3, 4" in said.public
    assert not newts.dice.waiting
    await newts(":as alice")
    assert "not yours" in await newts.refuses("/save paralysis who:Bran, Tess")


async def test_morale_passes_over_the_helpless_and_the_unrated_and_tells_the_gm(newts):
    await newts("/encounter add Husk hp:5", "/encounter effect Newt 1 name:asleep", ":dice d10=5,5")
    said = await newts("/encounter morale")
    assert await statuses(newts, "Newt 1", "Newt 2", "Husk") == ["up", "fled", "up"]
    assert "Newt 1, Husk" in said.text
    assert "Husk" not in said.public
    assert "morale rating" in await newts.refuses("/encounter morale")


async def test_the_check_is_offered_once_when_a_side_falls_to_half(newts):
    await newts("/encounter damage Newt 1-2 amount:9", ":dice d10=1,1,9,8")
    assert "Morale" in (await newts("/encounter next")).buttons
    await newts(":dice d10=4,5", ":press Morale")
    assert "has been made" in await newts.refuses(":press Morale")


async def test_the_fled_are_out_of_reach_until_the_gm_brings_them_back(newts):
    await newts("/encounter set Newt 1 status:fled")
    for line in ("/attack Newt 1 attacker:Bran", "/encounter damage Newt 1 amount:1"):
        assert "has fled" in await newts.refuses(line)
    await newts("/encounter set Newt 1 status:up", "/encounter damage Newt 1 amount:1")


async def test_the_beaten_are_worth_their_experience_and_a_turncoat_is_not(newts):
    await newts("/encounter set Newt 1 status:surrendered", "/encounter set Newt 2 status:fled")
    await newts("/encounter set Newt 3 side:party", "/encounter damage Newt 3-4 amount:9")
    assert "45 XP" in (await newts("/encounter end")).public
    assert [(await newts.who(name)).xp for name in ("Bran", "Tess")] == [22, 22]
    await newts("/undo")
    assert not (await newts.who("Bran")).xp


async def test_a_condition_may_be_named_by_its_cause(gathered):
    await gathered("/encounter effect Bran Sleep", "/encounter effect Tess blind")
    assert "no turns" in (await effects(gathered, "Bran"))["asleep"].lines
    assert (await effects(gathered, "Tess"))["blinded"].lines == ("-4 hit", "-4 defense")


async def test_the_end_of_a_fight_turns_nobody_back_to_flesh(gathered):
    await gathered(
        '/encounter set Raider abilities:"gaze: petrified"',
        "/cast gaze who:Raider targets:Bran",
        "/encounter effect Tess petrified",
        "/encounter end",
    )
    assert list(await effects(gathered, "Bran")) == list(await effects(gathered, "Tess")) == ["petrified"]


async def test_poison_gas_spares_the_undead(gathered):
    await gathered("/encounter set Raider abilities:undead")
    said = await gathered(":dice d20=1", "/encounter area Raider,Tess 3 element:gas save:poison")
    raider, tess = await gathered.who("Raider"), await gathered.who("Tess")
    assert (raider.ep, tess.hp, said.public.count("d20")) == (55, 7, 1)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Haste", "hasted"), ("stun", "stunned"), ("webbed", "entangled"), ("improved invisibility", "unseen")],
)
async def test_a_condition_is_laid_and_cleared_by_its_everyday_name(gathered, typed, name):
    said = await gathered(f"/encounter effect Bran name:{typed}")
    assert (list(await effects(gathered, "Bran")), "bare label" in said.text) == ([name], False)
    await gathered(f"/encounter clear Bran name:{typed}")
    assert not await effects(gathered, "Bran")


async def test_an_unknown_name_with_no_figures_is_said_to_be_a_bare_label(gathered):
    said = await gathered("/encounter effect Bran stuned")
    assert "bare label" in said.text
    assert "Did you mean stunned?" in said.text
    assert "bare label" not in (await gathered("/encounter effect Bran blessed hit:1")).text


@pytest.fixture
async def priest(table):
    await table(
        "/rules set rule:ruleset value:adnd",
        "/character create name:Osmund class:cleric level:7 hp:40",
        "/encounter start",
        "/encounter join character:all",
        "/encounter add name:Lout hd:1 hp:5",
    )
    return table


async def test_a_spell_that_stays_is_told_shown_and_at_work_in_the_next_fight(priest):
    await priest("/cast who:Osmund spell:protection from evil")
    summary = (await priest("/encounter end")).public
    assert "protected (11 rounds)" in summary
    assert "until any rest" in summary
    await priest("/undo")
    assert (await effects(priest, "Osmund"))["protected"].until == 21
    await priest("/encounter end")
    assert "protected (11 rounds)" in (await priest("/character sheet Osmund")).text
    await priest("/encounter start", "/encounter join character:all")
    assert "protected" in (await priest("/save who:Osmund against:spell")).text
    await priest("/encounter end")
    assert (await effects(priest, "Osmund"))["protected"].until == 1
    await priest("/rest days:0")
    assert not await effects(priest, "Osmund")


async def test_an_exported_spell_is_still_a_spell_when_it_is_read_back(priest):
    await priest("/cast who:Osmund spell:protection from evil", "/encounter end")
    osmund = await priest.who("Osmund")
    assert read_effects(json.encode(written_effects(osmund)).decode()) == osmund.state.effects


@pytest.mark.parametrize(
    "ruling", ["/save who:Osmund against:spell", "/encounter area targets:Osmund damage:0"]
)
async def test_any_failed_save_spoils_a_waiting_spell(priest, ruling):
    await priest(":dice d10=9,1", "/encounter next", "/cast who:Osmund spell:bless")
    assert (await priest.who("Osmund")).activity.casting
    await priest(":dice d20=1", ruling)
    assert not (await priest.who("Osmund")).activity.casting


async def test_downtime_spends_no_cure_on_a_statue_or_on_what_regenerates(priest):
    await priest(
        "/character create name:Garrick class:fighter hp:30",
        '/character create name:Wren class:thief hp:30 abilities:"regenerates 1"',
        "/encounter end",
        "/encounter damage targets:Garrick, Wren amount:20",
        "/encounter effect Garrick petrified",
    )
    assert "Cast" not in (await priest("/downtime days:2")).text
    assert [(await priest.who(name)).hp for name in ("Garrick", "Wren")] == [10, 30]
