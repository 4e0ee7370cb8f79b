async def test_a_reply_shows_its_working(fight):
    said = await fight(":dice d20=15 d10=10 d6=5", "/attack target:Bran attacker:Raider facing:rear")
    assert said.news == (
        "Raider hits Bran in the head for 5: armor stops 2, so 6 → 3 EP\n"
        "club: d20 15 +2 rear = 17 · head: d10 10 · damage: d6 5 · leather 19/20"
    )


async def test_the_target_is_enough(fight):
    said = await fight(":as alice", ":dice d20=2", "/attack target:raider")
    assert said.public == "Bran misses Raider\nlong sword: d20 2\n▶️ Bran's turn"
    assert list(said.buttons) == ["Stance", "Auto", "End turn", "Undo"]


async def test_the_gm_attacks_with_whoever_has_the_turn(fight):
    assert (await fight("/encounter next", "/attack target:Raider roll:2")).public.startswith("Tess misses")


async def test_the_character_whose_turn_it_is_comes_before_the_active_one(fight):
    await fight(":as alice", "/character create name:Squire class:Miner hp:5")
    assert (await fight(":dice d20=2", "/attack target:Raider")).public.startswith("Bran misses")


async def test_typed_rolls_and_bonuses_are_labelled(fight):
    said = await fight("/attack target:Raider roll:12 bonus:3 damage:4 damage-bonus:-1")
    assert "d20 12 typed +3 bonus = 15" in said.public
    assert "damage: 4 typed −1 bonus = 3" in said.public


async def test_a_fumble_and_a_breakage_are_told(fight):
    await fight("/encounter set who:Bran item:long sword fumbles:4", ":dice d6=1")
    assert (
        "fumbles: the long sword breaks\nlong sword: d20 1 typed · fumble 5 of 5 · d6 1"
        in (await fight("/attack Raider roll:1")).public
    )
    assert "broken" in await fight.refuses("/attack Raider weapon:long sword")
    assert "fist: d20" in (await fight("/attack Raider")).public


async def test_parries_and_bypasses_say_why(table):
    await table(
        "/character create name:Ida class:fighter hp:30 armor:chain mail shield:buckler ruleset:howley",
        "/encounter start ruleset:howley",
        "/encounter join",
        "/encounter add name:Cutpurse hp:9 weapon:dagger",
        ":dice d20=17",
    )
    parried = await table("/attack Ida attacker:Cutpurse roll:12 damage:3")
    assert "parry: d20 17 −2 = 15" in parried.public
    assert "Ida parries Cutpurse (shield 32/35)" in parried.public
    bypassed = await table("/attack Ida attacker:Cutpurse roll:16 damage:3")
    assert "no parry: none left this round" in bypassed.public
    assert "for 3 (bypassing armor): 30 → 27 hp" in bypassed.public
    assert "a size S weapon bypasses when it hits by 6 or more" in bypassed.public
    assert "no hit locations" in await table.refuses("/attack Ida attacker:Cutpurse aim:head")


async def test_a_group_attacks_in_one_reply_and_spreads_its_blows(fight):
    await fight("/encounter add name:Drone count:3 hp:5", ":dice d20=2,3,4,5")
    said = await fight("/attack target:party attacker:foes")
    assert len(said.reply.messages) == 1
    assert said.news == "Raider, Drone 1–3 miss"
    assert (await fight(":press Working")).text.splitlines()[::2] == [
        "Raider misses Bran",
        "Drone 1 misses Tess",
        "Drone 2 misses Bran",
        "Drone 3 misses Tess",
    ]


async def test_a_group_leaves_off_when_its_target_falls(fight):
    await fight("/encounter add name:Drone count:3 hp:5 damage:12", ":dice d20=19,19,19")
    said = await fight("/attack target:Tess attacker:Drone 1, Drone 2, Drone 3")
    assert "Drone 2" not in said.public
    assert (await fight.who("Tess")).hp == -2


async def test_a_typed_roll_is_not_shared_by_a_group(fight):
    await fight("/encounter add name:Drone hp:5")
    assert "one attacker" in await fight.refuses("/attack target:Bran attacker:foes roll:20")
    assert "one target" in await fight.refuses("/attack target:party attacker:Drone")


async def test_a_fight_says_when_a_side_has_fallen(fight):
    assert "left standing" not in (await fight("/encounter damage Bran 30")).public
    assert "The party is beaten" in (await fight("/encounter damage Tess 10")).public


async def test_saves_are_rolled_in_and_out_of_a_fight(party):
    said = await party(":as alice", ":dice d20=15", "/save against:spell bonus:2")
    assert said.public == "Bran saves against spell\nsave: d20 15 +2 bonus = 17, needed 17"
    await party.refuses("/save against:spell who:Tess")


async def test_an_area_effect_is_one_reply_with_a_line_each(table):
    await table(
        "/rules set ruleset howley",
        "/character create name:Ida class:fighter hp:50 armor:studded leather",
        "/character create name:Osk class:mage hp:50",
        "/encounter start",
        "/encounter join Ida",
        "/encounter join Osk",
        ":dice d20=17,6,3",
    )
    assert (await table("/encounter area targets:party damage:38")).public.splitlines() == [
        "Magical fire: 38 damage",
        "Ida saves against spell: armor stops 2, so 50 → 32 hp",
        "save: d20 17, needed 17 · studded leather saves: d20 6, needed 6 · studded leather 41/60",
        "Osk fails to save against spell: 50 → 12 hp",
        "save: d20 3, needed 12",
    ]


async def test_less_than_nothing_neither_heals_nor_harms(fight):
    await fight("/encounter damage Tess 4")
    for command in ("/encounter damage", "/encounter area", "/heal"):
        assert "To do the opposite" in await fight.refuses(f"{command} Tess -5")
        await fight(":dice d6=1", f"{command} Tess d6-5")
        assert (await fight.who("Tess")).hp == 6
    await fight("/attack Tess attacker:Raider roll:19 damage:0 damage-bonus:-99")
    assert (await fight.who("Tess")).hp == 5


async def test_healing_by_nothing_binds_wounds(fight):
    await fight("/encounter damage Tess 12")
    assert "Tess bleeds (-2 → -3 hp)" in (await fight("/encounter next", "/encounter next")).public
    assert "no longer bleeding" in (await fight("/heal Tess 0")).public
    await fight("/encounter next", "/encounter next", "/encounter next")
    assert (await fight.who("Tess")).hp == -3


async def test_a_touch_is_named_and_allows_no_attack(table):
    await table(
        "/character create Wren Touched 6", "/encounter start", "/encounter join", "/encounter add Husk hd:1"
    )
    await table(":dice d10=7,9", "/encounter next")
    assert (
        "Wren readies a Touch (instant), which comes at 12" in (await table("/touch instant who:Wren")).public
    )
    assert "Attack" not in (await table("/encounter next")).buttons
    assert "no weapon attack" in await table.refuses("/attack Husk")


async def test_a_printed_range_is_not_taken_for_a_subtraction(fight):
    for line in ("/encounter damage Bran 2-12", "/encounter area Bran 2–12", "/heal Bran 2-12"):
        assert "2d6" in await fight.refuses(line)
    assert "2d4" in await fight.refuses("/encounter add name:Orc count:2-8")


async def test_rounds_in_which_nobody_can_act_are_not_recited(fight):
    said = await fight("/encounter effect all asleep rounds:50 skip:true", "/encounter next")
    assert said.public.count("Order") == 2
    assert "Round 49" not in said.public
    assert "Round 51" in said.public
