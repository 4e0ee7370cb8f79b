"""Summons, wards and lingering areas at the table: their secrets, their undoing and their export."""

import re

import pytest
from msgspec import json

from hauberk.spreadsheets.cells import read_effects, written_effects
from hauberk_rules.errors import Refusal

IMP = "/bestiary add Rime Imp: AC 2; HD 2; hp 777; Dmg 1d4"
GATE = "gate: summon 2 rime imps"


async def test_a_monster_summons_from_the_campaigns_bestiary_and_undo_sends_them_back(fight):
    await fight(IMP, f'/encounter add Demon hp:9 abilities:"{GATE}; fog (area, lingers 3 rounds): 1"')
    before = await fight.stored()
    said = await fight("/cast who:Demon spell:gate")
    assert "summons 2 Rime Imps" in said.public
    assert "777" not in said.public
    assert (await fight.who("Rime Imp 2")).hp == 777
    assert "lingers for 2 more rounds" in (await fight("/cast who:Demon spell:fog targets:Bran")).public
    await fight("/undo", "/undo")
    assert (await fight.stored()).by_kind == before.by_kind


async def test_a_player_cannot_summon_the_gms_entries(party):
    await party(IMP, ":as bob", f'/character edit abilities:"{GATE}"')
    await party("/encounter start", "/encounter join", f'/encounter add Demon hp:9 abilities:"{GATE}"')
    assert "bestiary lacks" in await party.refuses("/cast who:Demon spell:gate")
    await party(":as gm", "/encounter gm", f'/encounter add Devil hp:9 abilities:"{GATE}"')
    assert "bestiary lacks" in await party.refuses("/cast who:Tess spell:gate")


async def test_what_a_monsters_effect_carries_is_secret(fight):
    ward = "ward (self): warded (half from fire, absorbs 555, stops 44 blows) 5 rounds"
    await fight(f'/encounter set Raider abilities:"{ward}"')
    commands = ("/cast who:Raider spell:ward", "/encounter damage Raider 5")
    told = [(await fight(command)).public for command in commands]
    told.append((await fight("/attack attacker:Bran target:Raider roll:19")).public)
    assert "warded" in told[0]
    assert "turned aside" in told[2]
    assert not any(secret in " ".join(told) for secret in ("fire", "absorbs", "555", "550", "44", "43"))


async def test_what_an_effect_carries_is_exported_whole(party):
    ward = "ward (self): warded (+1 hit, absorbs 1d8, on hit: 1d4 per level) lasting"
    await party(":as bob", f'/character edit abilities:"{ward}"', "/cast ward")
    tess = await party.who("Tess")
    assert read_effects(json.encode(written_effects(tess)).decode()) == tess.state.effects != ()
    with pytest.raises(Refusal, match="no dice"):
        read_effects('[{"name": "warded", "lines": ["absorbs 1d8"]}]')


async def test_a_lingering_area_is_on_the_board_unless_its_maker_is_hidden(fight):
    await fight('/encounter set Raider abilities:"fog (area, lingers 3 rounds): 1"')
    await fight("/cast who:Raider spell:fog targets:Bran", ":as bob")
    assert re.search(r"☁️ \W*fog\W* to round \d: .*Bran", (await fight("/encounter status")).text)
    await fight(":as gm", "/encounter set Raider hidden:true", ":as bob")
    assert "fog" not in (await fight("/encounter status")).text


async def test_a_summary_counts_hits_that_roll_no_damage_and_tells_a_trigger_once(fight):
    await fight('/character edit character:Bran abilities:"when struck: 1"')
    await fight('/encounter add Imp count:3 hp:9 damage:0/0 abilities:"on hit: wear 1"')
    await fight(":dice d20=19,19,19,19,19,19")
    said = (await fight("/attack attacker:Imps target:Bran")).public
    assert "twice each" in said
    assert "nothing" not in said
    assert said.count("perilous") == 1


async def test_what_a_wound_or_a_death_sets_off_is_secret_and_is_undone(fight):
    lines = "takes at most 77 from cold; while in mist: when hurt by cold: summon 1 rime imp"
    await fight(IMP, f'/encounter add Spore hp:80 abilities:"{lines}; when slain within 345 feet: 1 poison"')
    laid = await fight("/encounter effect Spore mist")
    assert "bare label" not in laid.text
    before = await fight.stored()
    told = [(await fight("/encounter damage Spore 99 type:cold")).public]
    assert (await fight.who("Spore")).hp == 3
    told.append((await fight("/encounter damage Spore 3")).public)
    assert (await fight.who("Rime Imp")).hp == 776
    assert not any(secret in " ".join(told) for secret in ("77", "345"))
    await fight("/undo", "/undo")
    assert (await fight.stored()).by_kind == before.by_kind
