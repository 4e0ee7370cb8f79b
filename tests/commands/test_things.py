"""Potions, wands, rings, ammunition and coin, through the commands."""

import json

import pytest

from hauberk_rules.model.items import tally, written


@pytest.fixture
async def party(table):
    await table(
        "/rules set ruleset adnd",
        ":as bob",
        "/character create name:Vex class:mage hp:20",
        ":as alice",
        "/character create name:Bran class:fighter hp:30 weapon:long bow",
    )
    return table


async def fight(table, first="Bran"):
    """Against two husks, on the turn of `first`. The GM is left typing."""
    return await table(
        ":as gm",
        "/encounter start",
        "/encounter join character:all",
        "/encounter add name:Husk count:2 hp:90 damage:1",
        f"/encounter initiative who:{first} total:-20",
        "/encounter next",
    )


async def has(table, name):
    return tally((await table.who(name)).items)


async def reimported(table, tmp_path, format_, edit=lambda text: text):
    """The line that brings Bran back from an export, once he is deleted."""
    file = (await table(f"/character export character:Bran format:{format_}")).file
    (path := tmp_path / file.name).write_bytes(edit(file.data.decode()).encode())
    await table("/character delete character:Bran")
    return f'/character import file:"{path}"'


async def test_a_potion_is_drunk_in_two_presses_and_undo_fills_it_again(party):
    await party("/character equip item:2 potions of healing", ":as gm", "/encounter damage Bran 12")
    await fight(party)
    await party(":as alice", ":dice d4=1,2", ":press Use", ":press Potion of healing (2)")
    assert (await party.who("Bran")).hp == 23
    assert (await has(party, "Bran"))["potion of healing"] == 1
    await party(":as gm", "/undo")
    assert (await has(party, "Bran"))["potion of healing"] == 2


async def test_a_potion_is_given_to_a_friend_and_takes_the_slot(party):
    await party("/character equip item:2 potions of healing", ":as gm", "/encounter damage Vex 12")
    await fight(party)
    await party(":as alice")
    assert "Only the GM helps foes" in await party.refuses("/use potion targets:Husk 1")
    await party(":dice d4=1,2", "/use potion targets:Vex")
    assert (await party.who("Vex")).hp == 13
    assert "already acted" in await party.refuses("/use potion")


async def test_a_wand_is_fired_in_three_presses_until_it_is_spent(party):
    await party(":as bob", "/character equip item:wand of magic missiles (1 charge)")
    assert "is for a fight" in await party.refuses("/use wand")
    await fight(party, "Vex")
    await party(":as bob", ":dice d4=3", ":press Use", ":press Wand", ":press Husk 2")
    assert (await party.who("Husk 2")).hp == 86
    assert "too few charges" in await party.refuses("/use wand targets:Husk 1")
    await party(":as gm", "/encounter end", "/rest character:Vex days:3")
    assert "(0 charges)" in (await party("/character sheet Vex")).text


async def test_a_scroll_needs_a_reader_and_no_spell_slot(party):
    await party(
        ":as gm", *(f"/character equip {who} item:scroll of magic missile" for who in ("Bran", "Vex"))
    )
    await fight(party, "Vex")
    assert "for a wizard" in await party.refuses("/use scroll targets:Husk 1 who:Bran")
    await party(":dice d4=1,1,1", "/use scroll targets:Husk 1 who:Vex")  # three missiles, at level 6
    vex = await party.who("Vex")
    assert ((await party.who("Husk 1")).hp, vex.things, vex.used) == (84, (), ())


async def test_holy_water_burns_only_the_undead(party):
    await party("/character equip item:2 vials of holy water")
    await fight(party)
    await party("/encounter set who:Husk 2 abilities:undead")
    for target in ("Husk 1", "Husk 2"):
        await party(":dice d20=19 d6=3", f"/use holy water targets:{target} who:Bran")
    assert [(await party.who(name)).hp for name in ("Husk 1", "Husk 2")] == [90, 86]


async def test_the_better_ring_counts_and_leaves_with_its_bearer(party):
    await party("/character equip item:ring of protection +1, +3 ring of protection")
    assert "AC 7" in (await party("/character sheet")).text
    await party("/character give item:ring of protection +3 to:Vex")
    assert "AC 9" in (await party("/character sheet")).text
    assert "AC 7" in (await party("/character sheet Vex")).text


async def test_gear_whose_name_begins_with_a_number_can_be_dropped(party):
    await party(":as gm", "/rules weapon name:3 section staff damage:1d6", ":as alice")
    await party("/character equip weapon:3 section staff", "/character drop item:3 section staff")
    assert await has(party, "Bran") == {"long bow": 1}


async def test_a_misspelt_thing_is_plain_and_says_so(party):
    said = await party("/character equip item:potion of heeling, silver key")
    assert said.text.count("⚠️") == 1
    assert "Did you mean potion of healing?" in said.text
    assert "does nothing" in await party.refuses("/use silver key")
    assert "potion of heeling" in (await party(":as gm", "/encounter start", "/encounter join Bran")).text


async def test_arrows_are_counted_only_once_given_and_half_come_back(party):
    await fight(party)
    await party(*["/attack Husk 1 attacker:Bran roll:2"] * 2, "/character equip Bran item:3 arrows")
    await party(*["/attack Husk 1 attacker:Bran roll:2"] * 3)
    turns = [(await party("/encounter next")).public for _ in range(4)]
    assert "0 arrows" in turns[-1]  # his second shot comes when everyone has had a turn
    assert "no arrows left" in await party.refuses("/attack Husk 1 attacker:Bran")
    await party(":as alice")
    assert "only the GM" in await party.refuses("/character drop arrows")
    await party(":as gm", "/encounter end")
    assert (await has(party, "Bran"))["arrow"] == 1
    await party("/character drop arrows character:Bran")
    assert (await has(party, "Bran"))["arrow"] == 0
    await party("/character drop arrows character:Bran")
    assert "arrow" not in await has(party, "Bran")


async def test_an_archer_on_auto_draws_when_the_arrows_run_out_and_drinks_nothing(party):
    await party(
        "/character equip item:1 arrow, mace, potion of healing", ":as gm", "/encounter damage Bran 16"
    )
    await fight(party)
    await party("/auto who:Bran")
    for _ in range(8):
        await party("/encounter next")
    bran = await party.who("Bran")
    assert (bran.holding().name, tally(bran.things)) == ("mace", {"arrow": 0, "potion of healing": 1})


async def test_a_thrown_weapon_leaves_the_hand_until_the_fight_ends(party):
    await party("/character drop long bow", "/character equip item:2 hand axes, mace weapon:hand axe")
    before = (await party.who("Bran")).items
    await fight(party)
    held = []
    for _ in range(2):
        await party("/attack Husk 1 attacker:Bran thrown:true roll:2")
        held.append(written((await party.who("Bran")).holding()))
    assert held == ["hand axe", "mace"]
    await party("/encounter end")
    assert set((await party.who("Bran")).items) == set(before)


async def test_players_gain_nothing_in_a_fight_and_pvp_judges_an_item(party):
    await party("/character equip item:flask of acid", ":as bob", "/character create Pip thief 5")
    await party("/character equip item:potion of healing")
    await party(":as gm", "/encounter start", "/encounter join Bran", "/encounter join Vex")
    await party("/encounter add Husk hp:9", "/encounter initiative Bran -20", "/encounter next", ":as alice")
    assert "only the GM" in await party.refuses("/character equip item:potion of healing")
    assert "pvp is off" in await party.refuses("/use acid targets:Vex")
    await party(":as bob")
    assert "only the GM" in await party.refuses("/character give potion from:Pip to:Vex")


@pytest.mark.parametrize("does", ["-5 defense", "double from fire", "on hit: heal 9", "(self): dead"])
async def test_no_player_hands_another_a_curse(party, does):
    await party(":as gm", f"/rules item name:charm does:{does}", ":as alice", "/character equip item:charm")
    assert "pvp is off" in await party.refuses("/character give charm to:Vex")
    await party(":as gm", "/character give charm from:Bran to:Vex")


@pytest.mark.parametrize("item", ["1 arrow", "1 dart"])
async def test_no_player_makes_another_count(party, item):
    await party("/character equip weapon:dart", ":as bob", f"/character equip item:{item}")
    assert "begin counting" in await party.refuses(f"/character give item:{item} to:Bran")


async def test_a_monsters_things_are_secret_until_it_uses_them(party):
    await fight(party)
    for line in (
        "/character equip character:Husk 1 item:wand of magic missiles, silver key, 9 gp",
        "/character give item:9 gp from:Husk 1 to:Husk 2",
        "/character drop item:silver key character:Husk 1",
    ):
        said = await party(line)
        assert "Husk" in said.text
        assert not said.public
    log = (await party(":as alice", "/log")).text
    assert not [word for word in ("wand", "key", "9 gp") if word in log]
    told = [await party(":as gm", "/auto who:foes"), *[await party("/encounter next") for _ in range(3)]]
    assert any("wand of magic missiles" in said.public for said in told)
    assert (await party.who("Husk 1")).things[0].charges < 81


async def test_the_forecast_counts_healing_potions_and_says_so(party):
    await party("/character equip item:potion of healing")
    await fight(party)
    assert "healing potions" in (await party("/encounter forecast fights:2")).text
    assert (await has(party, "Bran"))["potion of healing"] == 1


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("name:2 rods does:1d6", "read as something else"),
        ("name:rod does:1d6 fire; 1d6 cold", "one use at most"),
        ("name:rod does:+1 hit charges:3", "Charges are for"),
        ("name:rod does:(3 uses): 1d6", "uses a day"),
        ("name:rod does:+1 hat", "+1 hit"),
    ],
)
async def test_a_faulty_item_is_refused(table, options, why):
    assert why in await table.refuses(f"/rules item {options}")


@pytest.mark.parametrize("format_", ["json", "csv"])
@pytest.mark.parametrize("more", ["silver key", "rod of sparks, 6 darts"])
async def test_things_come_back_from_an_export(party, tmp_path, format_, more):
    await party(
        ":as gm", "/rules item name:rod of sparks does:2d6 lightning; +1 saves charges:2", ":as alice"
    )
    await party(f"/character equip item:{more}, 1,200 gp, 3 garnets (50 gp each), 2 hand axes, scroll of web")
    before = (await party.who("Bran")).items
    line = await reimported(party, tmp_path, format_)
    await party(":as gm", "/rules item name:rod of sparks remove:true", line)
    assert set((await party.who("Bran")).items) == set(before)


@pytest.mark.parametrize(
    ("item", "why"),
    [
        ({"item": "coin", "name": "gp", "quantity": -5}, "count must be"),
        ({"item": "coin", "name": "groat", "quantity": 5}, "A coin is"),
        ({"item": "thing", "kind": {"name": "rod", "does": "wibble"}}, "cannot be read"),
        ({"item": "thing", "kind": {"name": "rod", "lines": ["wibble"]}}, "cannot be read"),
        ({"item": "thing", "kind": {"name": "rod", "spends": 0}}, "spends must be"),
        ({"item": "thing", "kind": {"name": "rod", "level": 999}}, "level must be"),
        ({"item": "thing", "kind": {"name": "rod"}, "charges": 3}, "listed singly"),
    ],
)
async def test_an_edited_export_is_checked(party, tmp_path, item, why):
    def edit(text):
        document = json.loads(text)
        document["characters"][0]["items"] = [item]
        return json.dumps(document)

    assert why in await party.refuses(await reimported(party, tmp_path, "json", edit))


async def test_a_sheet_has_one_column_of_items(table, tmp_path):
    (path := tmp_path / "party.csv").write_text('Name,Class,HP,Items\nPip,Bull,8,"20 arrows, 1,200 gp, rope"')
    await table(f'/character import file:"{path}"')
    assert await has(table, "Pip") == {"arrow": 20, "gp": 1_200, "rope": 1}


async def test_a_thing_with_no_button_says_why(party):
    await party(":as bob", "/character equip item:potion of healing, wand of frost, wand of fire (0 charges)")
    await party(":as gm", "/character equip Bran weapon:mace")  # and so stands in front
    await fight(party, "Vex")
    said = await party(":as bob", ":press Use")
    assert "Wand of frost: nobody is in reach, or a friend is in the way." in said.text
    assert "too few charges" in said.text


async def test_from_one_fight_to_the_next_with_nothing_typed(party):
    await party(":as gm", "/prepared add name:Vault text:Treasure: 9 gp, mace +1, plate mail, ruby")
    await party("/encounter start", "/encounter end", ":press Next fight", ":press Vault")
    await party(":as alice", ":press Join", ":as gm", "/encounter end", ":press Loot", ":press Add treasure")
    menu, told = (await party(":as alice", ":press Loot", ":press Share coin")).reply.messages
    assert menu.private and menu.menu and "gp" not in menu.text and not told.private
    await party(":press mace +1, plate", ":press Wield", ":press Wear")
    assert {item.model for item in (await party.who("Bran")).items if item.in_use} == {"plate", "mace +1"}
    assert "no longer in" in await party.refuses(":press Wear")
    (told,) = (await party(":press Loot", ":press ruby")).reply.messages  # which clears the spent menu
    await party.refuses(":press Next fight")
