"""Who may do what, where that depends on more than who they are. The rest is in test_access.py."""

import pytest
from msgspec.structs import replace


async def test_a_player_attacks_once_and_on_their_turn(fight):
    await fight(":as bob")
    assert "It is Bran's turn" in await fight.refuses("/attack Raider")
    await fight.refuses("/encounter next")
    await fight.refuses("/heal Tess 1")
    await fight(":as alice", "/attack Raider")
    assert "already acted" in await fight.refuses("/attack Raider")
    assert "already acted" in await fight.refuses("/heal Tess 1")
    await fight("/encounter next", ":as bob", "/attack Raider")


async def test_a_player_waits_for_round_one(gathered):
    await gathered(":as alice")
    assert "not begun" in await gathered.refuses("/attack Raider")
    await gathered.refuses("/encounter next")


async def test_in_a_fight_a_player_may_switch_to_a_weapon_in_the_pack_or_drop_one(fight):
    await fight("/character equip Bran weapon:spear", ":as alice", "/character equip weapon:long sword")
    await fight("/character drop spear")
    assert [(arm.name, arm.hand) for arm in (await fight.who("Bran")).weapons] == [("long sword", "main")]


@pytest.mark.parametrize(
    "line", ["/rest character:Bran", "/repair torso character:Bran", "/character delete Bran"]
)
async def test_some_things_wait_for_the_end_of_the_fight(fight, line):
    await fight("/encounter set Bran item:torso points:5")
    assert "during a fight" in await fight.refuses(line)
    await fight("/encounter end", line)


async def test_a_server_gm_is_a_player_in_anothers_fight_until_taking_it_over(party):
    await party(
        ":as carol", "/encounter start", "/encounter add name:Husk hp:777", ":as alice", "/encounter join"
    )
    await party(":as gm")
    assert "777" not in (await party("/encounter status", "/log")).text
    assert "/encounter gm" in await party.refuses("/encounter damage Husk 1")
    await party.refuses("/character edit Bran hp:1")
    assert "takes over" in (await party("/encounter gm")).public
    assert "777" in (await party("/encounter status")).text
    await party(":as carol")
    await party.refuses("/encounter damage Husk 1")


async def test_a_co_gm_runs_the_fight_too(fight):
    await fight(
        "/encounter gm member:carol", ":as carol", "/encounter damage Raider 1", "/undo", "/encounter end"
    )


async def test_someone_removed_rejoins_only_with_the_gm(party):
    await party(":as carol", "/encounter start", ":as alice", "/encounter join")
    await party(":as carol", "/encounter remove Bran", ":as alice")
    await party.refuses("/encounter join")
    await party("/character create Twin Bull 9")
    await party.refuses("/encounter join Twin")
    assert "may join again" in (await party(":as carol", "/encounter join Bran")).public
    await party(":as alice", "/encounter join Bran")


async def test_a_player_whose_dead_character_is_removed_may_bring_another(fight):
    await fight("/encounter damage Tess 99", "/encounter remove Tess")
    await fight(":as bob", "/character create Pip Terry 9", "/encounter join")


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("typed-rolls", "/attack Raider roll:20"),
        ("pvp", "/attack Tess"),
        ("open-monsters", "/character sheet Raider"),
    ],
)
async def test_a_house_rule_lets_players_do_more(fight, rule, line):
    await fight(":as alice")
    await fight.refuses(line)
    await fight(":as gm", f"/rules set {rule} on", ":as alice", line)


async def test_the_gm_role_makes_server_gms_and_keeps_others_from_starting_fights(table):
    await table("/rules set gm-role Keepers", ":as alice")
    await table.refuses("/encounter start")
    table.caller = replace(table.caller, has_role=lambda role: role == "Keepers")
    assert "Manage Server" in await table.refuses("/undo")
    assert "Manage Server" in await table.refuses("/rules set gm-role none")
    assert "Manage Server" in await table.refuses("/rules reset gm-role")
    await table("/rules reset", "/encounter start")


async def test_with_nobody_to_act_for_a_player_is_told_to_join_and_the_gm_to_name_someone(gathered):
    assert "Name who acts" in await gathered.refuses("/stance full-attack")
    await gathered(":as carol")
    assert "/encounter join" in await gathered.refuses("/stance full-attack")
