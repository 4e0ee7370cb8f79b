"""Monsters' abilities, through the commands: what is applied, and who may know."""

import pytest

GNARL = (
    '/encounter add Gnarl hp:777 hd:6 damage:1d4 morale:13 abilities:"regenerates 41 unless acid; +7 saves; '
    '+6 hit; half from cold; immune to fire; magic resistance 37%; gaze (3 uses): 2; lick: heal 53"'
)
SECRETS = ("regenerates", "41", "immune", "halved", "37%", "+7", "+6", "needed", "53", "777", "morale 13")


@pytest.fixture
async def duel(table):
    """Alice's Mirel has the turn, and then gm's Gnarl."""
    await table(
        ":as alice",
        "/character create name:Mirel class:mage level:5 hp:30 weapon:dagger ruleset:adnd",
        ":as gm",
        "/encounter start ruleset:adnd",
        "/encounter join character:Mirel",
        GNARL,
        ":dice d10=1,9",
        "/encounter next",
    )
    return table


async def test_players_see_what_happens_and_never_a_monsters_lines_or_figures(duel):
    lines = [
        "/encounter damage Gnarl 100 type:cold", "/encounter damage Gnarl 9 type:fire",
        ":dice d20=10,10 d4=1", "/save poison who:Gnarl", "/attack Mirel attacker:Gnarl",
        "/cast lick targets:Gnarl who:Gnarl",
        "/encounter damage Gnarl 100", "/encounter morale bonus:7", "/encounter next",
        ":dice d10=1,9", "/encounter next",
    ]  # fmt: skip
    seen = [(await duel(line)).public for line in lines]
    await duel(":as alice", ":dice d100=90 d20=2")
    seen += [(await duel(line)).text for line in ("/cast slow", "/encounter status", "/log")]
    told = "\n".join(seen)
    assert [secret for secret in SECRETS if secret in told] == []
    assert all(news in told for news in ("no effect", "wounds close", "slowed"))
    log = (await duel(":as gm", "/log")).text
    assert all(working in log for working in ("37%", "+7 ability", "needed"))


async def test_the_gm_is_shown_the_lines_and_the_uses_left(duel):
    assert " left" not in (await duel("/encounter status")).text
    status = (await duel("/cast gaze who:Gnarl", "/encounter status")).text
    assert "regenerates 41 unless acid" in status
    assert "gaze: 2 left" in status


async def test_every_monster_has_the_powers_button_and_only_its_gm_may_press_it(duel):
    await duel("/encounter set Gnarl abilities:none")
    assert "Powers" in (await duel("/encounter next")).buttons
    await duel(":as alice")
    await duel.refuses(":press Powers")
    assert "gaze" not in await duel.refuses("/cast gaze who:Gnarl")


async def test_a_power_by_buttons_ends_the_turn_and_undo_gives_back_its_use(duel):
    await duel("/encounter next", ":press Powers", ":dice d10=1,9", ":press Gaze")
    assert ((await duel.who("Mirel")).hp, await duel.turn()) == (28, (2, "Mirel"))
    await duel("/undo")
    assert ((await duel.who("Gnarl")).used, await duel.turn()) == ((), (1, "Gnarl"))


async def test_a_gaze_that_is_saved_against_is_aimed_at_enemies(duel):
    await duel('/encounter set Gnarl abilities:"stare: save spell or confused 3 rounds"', "/encounter next")
    await duel(":press Powers", ":dice d20=1", ":press Stare")
    assert [effect.name for effect in (await duel.who("Mirel")).state.effects] == ["confused"]


@pytest.mark.parametrize(
    "command",
    ["/encounter add Imp hp:3", "/encounter set Gnarl", "/character edit Mirel", "/bestiary edit Orc"],
)
async def test_a_bad_line_changes_nothing_wherever_it_is_typed(duel, command):
    assert "“regenerates 3”" in await duel.refuses(f'{command} abilities:"undead; regenrates 3"')


async def test_the_reply_says_that_armor_kept_the_poison_out(table):
    said = await table(
        "/encounter start ruleset:howley",
        "/encounter add Warden hp:30 armor:chainmail",
        '/encounter add Adder hp:5 damage:1d6 abilities:"on wound: save poison or dead"',
        "/attack Warden attacker:Adder roll:12 damage:4",
    )
    assert "keeps out the poison" in said.public


async def test_a_rider_for_a_blow_that_is_not_there_is_pointed_out(duel):
    rider = 'hp:3 abilities:"on bite hit: dead"'
    assert "No blow is called bite" in (await duel(f"/encounter add Imp damage:1d4 {rider}")).text
    assert "No blow" not in (await duel(f"/encounter add Asp damage:bite 1d4 {rider}")).text


async def test_a_rider_that_fails_does_not_deny_the_wound_before_it(duel):
    await duel(
        '/encounter set Gnarl abilities:"on hit: held"', '/encounter set Mirel abilities:"immune to hold"'
    )
    assert (
        "30 → 29 hp, no other effect" in (await duel("/attack Mirel attacker:Gnarl roll:19 damage:1")).public
    )


async def test_an_edited_entry_is_private_and_serves_the_next_fight(table):
    said = await table('/bestiary edit Orc abilities:"immune to cold" morale:5 xp:99 note:hates bells')
    assert not said.public
    assert "hates bells" in (await table("/encounter start", "/encounter add Orc")).text
    orc = await table.who("Orc")
    assert (orc.abilities, orc.morale, orc.xp) == (("immune to cold",), 5, 99)
    assert "changes nothing" in await table.refuses("/bestiary edit Orc morale:5")
    await table(":as alice")
    await table.refuses("/bestiary edit Orc morale:6")


async def test_a_note_that_names_an_ability_is_only_a_note(table, tmp_path):
    """As every monster's was before there were abilities."""
    (file := tmp_path / "old.json").write_text(
        '{"format": "hauberk-monsters", "version": 1, "monsters": '
        '[{"name": "Troll", "hp": "20", "damage": "1d4", "note": "SD regenerates 3 hp/round"}]}'
    )
    await table(f"/bestiary import {file}", "/encounter start", "/encounter add Troll", "/encounter next")
    await table("/encounter damage Troll 5", "/encounter next", "/encounter next")
    troll = await table.who("Troll")
    assert (troll.hp, troll.abilities, troll.note) == (15, (), "SD regenerates 3 hp/round")


async def test_odds_give_the_chance_of_each_fate_and_say_when_a_weapon_is_useless(duel):
    await duel('/encounter set Gnarl abilities:"needs silver; on hit: save paralysis or held and drain 1"')
    odds = (await duel("/odds attack Mirel attacker:Gnarl")).text
    assert all(part in odds for part in ("Chance to be held: 52%", "drain: 0.52", "Exact"))
    assert "No effect: Gnarl needs silver" in (await duel("/odds attack Gnarl attacker:Mirel")).text


async def test_odds_know_a_backstab(duel):
    await duel("/character edit Mirel class:thief", "/encounter set Gnarl abilities:none")
    odds = (await duel("/odds attack Gnarl attacker:Mirel backstab:true")).text
    assert all(part in odds for part in ("Hit 85%", "loss: 6.3"))


async def test_a_forecast_is_with_and_without_magic_only_where_there_is_some(duel):
    assert "Without magic" in (await duel("/encounter forecast fights:3")).text
    text = (await duel("/character edit Mirel class:thief", "/encounter forecast fights:3")).text
    assert "Without magic" not in text
    assert "what regenerates once its whole side is down" in text


SETTERS = ("/encounter add Wisp", "/encounter set Wisp", "/bestiary edit Wisp", "/character edit Wisp")


@pytest.fixture
async def haunted(gathered):
    await gathered(
        "/bestiary add text:Wisp: AC 5; HD 2; Dmg 1-4",
        '/bestiary edit Wisp abilities:"undead; needs silver; +1 hit"',
        "/encounter add Wisp",
    )
    return gathered


@pytest.mark.parametrize("command", SETTERS)
async def test_the_gm_alone_is_told_of_lines_that_are_dropped(haunted, command):
    said = await haunted(f'{command} abilities:"+1 hit; +2 damage"')
    assert "No longer: undead; needs silver\n" in said.text
    assert "silver" not in said.public


@pytest.mark.parametrize("command", SETTERS)
async def test_adding_a_line_drops_none(haunted, command):
    said = await haunted(f'{command} abilities:"+2 damage; undead; needs silver; +1 hit"')
    assert "No longer" not in said.text


@pytest.mark.parametrize("command", SETTERS)
async def test_a_misspelled_use_of_a_touch_is_refused_wherever_it_is_typed(haunted, command):
    assert "sustained" in await haunted.refuses(f'{command} abilities:"mend (touch sustaned): heal 1d8"')


async def test_what_a_monsters_line_adds_to_its_damage_is_not_told(duel):
    said = await duel(
        '/encounter set Gnarl abilities:"+17 damage"', ":dice d20=19 d4=2", "/attack Mirel attacker:Gnarl"
    )
    assert "for 19: " in said.public and "damage" not in said.public
    assert "damage: d4 2 +17 ability = 19" in (await duel("/log")).text
