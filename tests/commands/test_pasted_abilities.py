"""Four classic monsters, pasted as each of three games lays them out, fight with no sum done by hand."""

import pytest

FIRST = (
    "{name} FREQUENCY: Rare ARMOR CLASS: 5 MOVE: 12 HIT DICE: {hd} NO. OF ATTACKS: {blows} "
    "DAMAGE/ATTACK: {damage} SPECIAL ATTACKS: {attacks} SPECIAL DEFENSES: {defenses} "
    "MAGIC RESISTANCE: Standard SIZE: M"
)
SECOND = (
    "{name}: AC 5; HD {hd}; THAC0 15; #AT {blows}; Dmg {damage}; SA {attacks}; SD {defenses}; ML Elite (14)"
)
BASIC = "{name}: AC 5 [14], HD {hd}* (27hp), Att {attacks}, THAC0 15 [+4], ML 9, XP 300. {lines}"


def editions(name, hd, damage, first, second, basic):
    common = {"name": name, "hd": hd, "damage": damage, "blows": damage.count("/") + 1}
    return pytest.mark.parametrize(
        "block",
        [
            FIRST.format(**common, attacks=first[0], defenses=first[1]),
            SECOND.format(**common, attacks=second[0], defenses=second[1]),
            BASIC.format(**common, attacks=basic[0], lines=basic[1]),
        ],
        ids=["1st", "2nd", "B/X"],
    )


async def fight(table, block):
    await table("/character create name:Bran class:Bull hp:90 level:4", "/encounter start", "/encounter join")
    return await table(f'/encounter paste text:"{block}"')


@editions(
    "Troll", "6", "5-8/5-8/2-12",
    ("Nil", "Regeneration"),
    ("Nil", "regenerates 3 hp/round"),
    ("2 × talon (1d6)", "Regeneration: Mends 3hp per round. It cannot regenerate burns from fire or acid."),
)  # fmt: skip
async def test_a_troll_gets_up_until_it_is_burnt(table, block):
    assert "Applied: regenerates 3 unless fire, acid" in (await fight(table, block)).text
    await table("/encounter damage targets:Troll amount:60")
    troll = await table.who("Troll")
    assert troll.hp < 0
    assert not troll.dead
    await table("/encounter damage targets:Troll amount:1 type:fire")
    assert (await table.who("Troll")).dead


@editions(
    "Ghoul", "2", "1-3/1-3/1-6",
    ("Paralyzation", "See below"),
    ("paralysis (1d6+2 rounds)", "immune to sleep and charm"),
    ("2 × claw (1d3 + paralysis)", "Paralysis: Lasts 2d4 turns (save versus paralysis)."),
)  # fmt: skip
async def test_a_ghoul_paralyses(table, block):
    await fight(table, block)
    await table(":dice d20=2", "/attack target:Bran attacker:Ghoul roll:19 damage:2")
    assert [effect.name for effect in (await table.who("Bran")).state.effects] in (["held"], ["paralyzed"])


@editions(
    "Wight", "4", "1-4",
    ("Energy drain", "Silver or magic weapons to hit"),
    ("drains 1 level", "hit only by silver or +1 or better weapons"),
    ("1 × touch (energy drain)", "Only harmed by silver weapons or magic."),
)  # fmt: skip
async def test_a_wight_drains_and_shrugs_off_steel(table, block):
    await fight(table, block)
    assert "no effect" in (await table("/attack target:Wight attacker:Bran roll:19 damage:2")).public
    await table("/attack target:Bran attacker:Wight roll:19 damage:2")
    assert (await table.who("Bran")).level == 3


@editions(
    "Red Dragon", "6", "1-8/1-8/3-30",
    ("Breath weapon", "Nil"),
    ("breath weapon (equal to its hit points)", "immune to fire"),
    ("[2 × claw (1d8), 1 × bite (4d8)] or breath", "Breath weapon: A cone of fire, 90 feet long."),
)  # fmt: skip
async def test_a_dragon_breathes(table, block):
    await fight(table, block)
    await table(":dice d20=1", "/cast spell:breath targets:Bran who:Red Dragon")
    assert (await table.who("Bran")).hp == 90 - (await table.who("Red Dragon")).hp


async def test_the_reply_sets_apart_what_is_applied_suggested_and_left(table):
    said = await fight(table, "Adder: AC 6; HD 2; Dmg 1d4 + poison; SA hypnotic sway; SD immune to fire")
    assert "Applied: immune to fire\n" in said.text
    assert "Left to you: SA hypnotic sway" in said.text
    assert "Press to apply: on wound: save poison or dead, for “+ poison”" in said.text
    assert "poison" not in said.public


async def test_many_suggestions_are_taken_with_one_press(table):
    said = await fight(table, "Fen Wights (2): AC 6; HD 2; Dmg 1d4")
    assert "needs silver; immune to cold, paralysis; on hit: drain 1, for “the usual Wight”" in said.text
    await table(":press 💡 all 4")
    wight = await table.who("Fen Wight 2")
    assert {"undead", "needs silver", "on hit: drain 1"} <= set(wight.abilities)
    assert not wight.suggestions


async def test_a_reminder_offers_no_lines_that_it_does_not_show(table):
    await fight(table, "Fen Wight: AC 6; HD 2; hp 30; Dmg 1d4; SA steals shadows")
    said = await table("/attack attacker:Fen Wight target:Bran roll:2")
    assert "💡 needs silver" in said.buttons and "💡 all 4" not in said.buttons


async def test_the_reply_says_what_a_converted_morale_became(table):
    said = await fight(table, "Gnoll: AC 5; HD 2; Dmg 2d4; Save F2; ML 8")
    assert "; morale 13 (2d10)\n" in said.text
    assert "ML “8” became morale 13 (2d10)" in said.text
    assert "became" not in (await table("/encounter paste text:Orc: AC 6; HD 1; ML Steady (11)")).text


PRINTED = {
    "Troll": "AC 4; HD 6+6; #AT 3; Dmg 5-8/5-8/5-12; SD regeneration; SZ L; ML Elite (14); XP 1,400",
    "Ghoul": "AC 6; HD 2; hp 30; #AT 3; D 1-3/1-3/1-6; SA paralyzation; XP 65 + 2/hp",
    "Wight": "AC 5, HD 3*, hp 40, D energy drain, Save F3, ML 12, XP 50. Only hit by silver or magic weapons",
    "Red Dragon": "AC -1; HD 10; hp 40; #AT 3; D 1-8/1-8/3-30; SA breath weapon, spells; XP 4,250",
}
# Each presses the first of these that is offered. Spells are kept for what steel cannot kill.
LIKED = ("Breath", "1. ", "Burning hands", "Level 1", "Bran (", "Attack", "End turn")


@pytest.mark.parametrize(
    ("name", "shown", "xp"),
    [
        ("Troll", "is down", "1,400"),
        ("Ghoul", "against paralysis", "125"),
        ("Wight", "drained to level", "50"),
        ("Red Dragon", "against breath", "4,250"),
    ],
)
async def test_each_is_fought_to_its_death_by_buttons_alone(table, name, shown, xp):
    said = await table(
        "/encounter start ruleset:adnd",
        "/character create name:Bran class:fighter level:13 hp:400 weapon:long sword +1 ruleset:adnd",
        "/encounter join",
        "/character create name:Mirel class:mage level:9 hp:200 ruleset:adnd",
        "/encounter join character:Mirel",
        f'/encounter paste text:"{name}: {PRINTED[name]}"',
        "/encounter next",
    )
    story = label = ""
    for _ in range(100):
        if (await table.who(name)).dead:
            break
        liked = (*["Cast"] * ("is down" in story), "Bran" if label.startswith("Breath") else name, *LIKED)
        label = next(label for start in liked for label in said.buttons if label.startswith(start))
        said = await table(f":press {label}")
        story += said.public
    assert shown in story
    assert (await table.who(name)).dead
    assert xp in (await table("/encounter end")).text
