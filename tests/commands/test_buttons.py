from hauberk.dispatch import registry
from tests.session import Said


async def press(table, button):
    return Said(await registry.press(table.runner, table.caller, button.handler, button.arguments))


async def test_a_new_turn_pings_its_player_and_offers_the_buttons(fight):
    said = await fight("/encounter next")
    assert said.pings == ["@bob"]
    assert list(said.buttons) == ["Attack", "Move", "Stance", "Auto", "End turn", "Undo"]


async def test_a_monsters_turn_pings_the_gm_unless_the_gm_brought_it_on(fight):
    assert (await fight("/encounter next", ":as bob", ":press End turn")).pings == ["@gm"]
    assert (await fight(":as gm", "/undo", "/encounter next")).pings == []


async def test_with_one_enemy_attack_is_one_press_and_ends_the_turn(fight):
    said = await fight(":as alice", ":dice d20=2", ":press Attack")
    assert said.public.startswith("Bran misses Raider")
    assert await fight.turn() == (1, "Tess")


async def test_attack_offers_the_enemies_in_view(fight):
    await fight(
        "/encounter add Husk hp:5", "/encounter add Stalker hidden:true hd:1", "/encounter add Corpse hp:1"
    )
    said = await fight("/encounter damage Corpse 1", ":as alice", ":press Attack")
    assert list(said.buttons) == ["Raider (unhurt)", "Husk (unhurt)"]
    assert not said.public


async def test_a_crowd_of_targets_comes_in_pages(fight):
    await fight("/encounter add Drone count:20 hd:1", ":as alice", ":press Attack")
    assert "Drone 20 (unhurt)" in (await fight(":press More")).buttons


async def test_a_button_checks_who_pressed_it(fight):
    await fight(":as bob")
    for label in ("Attack", "Stance", "End turn"):
        assert "Bran is not yours" in await fight.refuses(f":press {label}")


async def test_only_the_gm_rolls_initiative_and_only_once(gathered):
    await gathered(":as alice")
    await gathered.refuses(":press Roll initiative")
    await gathered(":as gm", ":press Roll initiative")
    assert "already" in await gathered.refuses(":press Roll initiative")


async def test_a_doubled_press_skips_no_turn_even_when_the_next_is_also_ones_own(gathered):
    await gathered("/encounter initiative Bran 27", ":dice d10=1,1")
    said = await gathered("/encounter next")
    for label in ("End turn", "Attack"):
        first, second = [await press(gathered, said.buttons[label]) for _ in range(2)]
        assert (first.reply.ok, second.reply.ok) == (True, False)
        assert await gathered.turn() == (1, "Bran")
        await gathered("/undo")


async def test_a_button_from_an_earlier_round_or_fight_is_stale(fight):
    old = fight.buttons["End turn"]
    await fight(":dice d10=9,6,3", *["/encounter next"] * 3)
    assert "has passed" in (await press(fight, old)).text
    assert await fight.turn() == (2, "Bran")
    await fight("/encounter end", "/encounter start", "/encounter join Bran", "/encounter next")
    assert "over" in (await press(fight, old)).text


async def test_stance_and_weapon_need_no_typing(gathered):
    await gathered("/character equip Bran weapon:spear", ":dice d10=9,6,3", "/encounter next", ":as alice")
    await gathered(":press Stance", ":press full-attack", ":press Weapon", ":press long sword", ":dice d20=2")
    assert "long sword: d20 2 +4 full-attack = 6" in (await gathered(":press Attack")).public


async def test_a_round_of_four_players_and_six_monsters_takes_a_dozen_presses_at_most(table):
    await table("/encounter start", "/encounter add Drone count:6 hp:99")
    for name in "ABCD":
        await table(f":as {name}", f"/character create {name} Bull 99", ":press Join")
    await table(":as gm", ":dice d10=9,7,5,3,2,1,10,8,6,4")
    said, presses = await table(":press Roll initiative"), 1
    while (turn := await table.turn())[0] == 1:
        monster = turn[1].startswith("Drone")
        await table(f":as {'gm' if monster else turn[1]}")
        picker = await press(table, said.buttons["Group attack" if monster else "Attack"])
        said = await press(table, next(iter(picker.buttons.values())))
        presses += 2
    assert presses == 11
    log = (await table("/log count:20")).text
    assert log.count(" misses ") + log.count(" hits ") == 10


async def test_the_turn_says_what_happened_since_you_last_acted(fight):
    await fight(
        "/encounter next", "/attack Bran attacker:Raider roll:19 damage:5", "/encounter effect Bran cursed"
    )
    said = await fight("/encounter next", ":dice d10=9,6,3", "/encounter next")
    assert "Since you last acted: attacked by Raider; −3 EP; now cursed" in said.public
    assert "Since" not in (await fight(":dice d10=9,6,3", *["/encounter next"] * 3)).public


async def test_in_open_order_players_act_when_they_like_and_the_board_says_who_has_not(fight):
    await fight(
        "/rules set turn-order open", ":as bob", "/encounter status", ":press My turn", ":press Attack"
    )
    assert "Still to act: Bran, Raider" in (await fight("/encounter status")).text
    await fight.refuses("/attack Raider")
    await fight(":as alice", "/encounter next")
    assert await fight.turn() == (1, "Raider")


async def test_in_open_order_one_can_pass_without_ending_anothers_turn(fight):
    await fight("/rules set turn-order open", ":as bob")
    assert "who:Tess" in await fight.refuses("/encounter next")
    await fight("/encounter next who:Tess")
    assert await fight.turn() == (1, "Bran")
    assert "no turn left" in await fight.refuses("/attack Raider")


async def test_in_open_order_a_player_gets_to_each_of_their_characters(gathered):
    await gathered(
        "/rules set turn-order open", ":as alice", "/character create Ann Bull 9", "/encounter join"
    )
    await gathered(":as gm", ":dice d10=1,2,9,3", "/encounter next", ":as alice")
    assert [(await gathered("/attack Raider")).public.split()[0] for _ in range(2)] == ["Ann", "Bran"]
