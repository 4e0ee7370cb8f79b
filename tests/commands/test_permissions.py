import pytest
from msgspec.structs import replace

GM_ONLY = [
    "/encounter add Husk hd:1",
    "/encounter paste text:Husk: AC 9; HD 1; Dmg 1-4",
    "/encounter remove who:Raider",
    "/encounter initiative who:Bran total:20",
    "/encounter damage targets:Raider amount:5",
    "/encounter area targets:Raider damage:5",
    "/encounter effect targets:Bran name:blessed hit:9",
    "/encounter set who:Bran hp:1",
    "/encounter forecast",
    "/encounter gm member:bob",
    "/encounter end",
    "/character edit character:Bran hp:99",
    "/character equip character:Bran armor:copper",
    "/character equip character:Bran weapon:halberd",
    "/character unequip item:torso character:Bran",
    "/character drop item:torso character:Bran",
    "/character give item:long sword to:Tess from:Bran",
    "/character give item:club to:Bran from:Raider",
    "/character sheet character:Raider",
    "/attack target:Bran attacker:Raider",
    "/attack target:Raider attacker:Bran roll:20",
    "/attack target:Raider attacker:Bran damage:8",
    "/attack target:Tess attacker:Bran",
    "/stance mode:full-defense who:Raider",
    "/save against:death who:Tess",
    "/undo",
]


@pytest.mark.parametrize("line", GM_ONLY)
async def test_in_a_fight_some_things_are_for_its_gm(fight, line):
    await fight(":as alice")
    await fight.refuses(line)
    if "forecast" not in line:
        await fight(":as gm", line)


@pytest.mark.parametrize(
    "line",
    [
        "/character edit character:Bran hp:99",
        "/character equip character:Bran weapon:mace",
        "/character unequip item:torso character:Bran",
        "/character give item:long sword to:Tess from:Bran",
        "/character drop item:long sword character:Bran",
        "/character delete character:Bran",
        "/rest character:Bran",
        "/heal targets:Bran amount:1",
    ],
)
@pytest.mark.parametrize("allowed", ["alice", "gm"])
async def test_between_fights_a_character_is_its_owners_or_a_server_gms(party, line, allowed):
    await party(":as bob")
    assert "not yours" in await party.refuses(line)
    await party(f":as {allowed}", line)


@pytest.mark.parametrize(
    "line",
    [
        "/rules set rule:pvp value:on",
        "/rules reset",
        "/rules armor name:bone points:5 protection:1",
        "/rules weapon name:whip damage:1d2",
        "/bestiary add text:Husk: AC 9; HD 1; Dmg 1-4",
        "/bestiary list",
        "/bestiary show name:Orc",
    ],
)
async def test_house_rules_and_the_bestiary_are_for_server_gms(table, line):
    await table(":as alice")
    assert "server GM" in await table.refuses(line)
    await table(":as gm", line)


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


async def test_only_an_owner_or_a_server_gm_brings_a_character_in(party):
    await party(":as carol", "/encounter start")
    await party.refuses("/encounter join Bran")
    await party(":as alice", "/encounter join", ":as gm", "/encounter join Tess")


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


async def test_players_type_no_repair_rolls_either(fight):
    await fight("/encounter set Bran item:torso points:5", "/encounter end", ":as alice")
    assert "typed-rolls" in await fight.refuses("/repair torso roll:1")


async def test_the_gm_role_makes_server_gms_and_keeps_others_from_starting_fights(table):
    await table("/rules set gm-role Keepers", ":as alice")
    await table.refuses("/encounter start")
    table.caller = replace(table.caller, has_role=lambda role: role == "Keepers")
    assert "Manage Server" in await table.refuses("/undo")
    assert "Manage Server" in await table.refuses("/rules set gm-role none")
    assert "Manage Server" in await table.refuses("/rules reset gm-role")
    await table("/rules reset", "/encounter start")
