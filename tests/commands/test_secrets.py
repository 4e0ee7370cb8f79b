"""A monster's numbers, and a hidden monster, reach players by no route."""

import re

import pytest

from hauberk.cogs.encounter import pinned_board
from hauberk.commands.cog import Report
from hauberk.dispatch import registry
from hauberk.dispatch.registry import play
from hauberk.markup import plain
from tests.session import Said

# Hit points, evasion points and armor points all start in the 7,000s, where nothing else is.
NUMBERS = re.compile(r"\b[67],?\d{3}\b|needed|THAC0 1")

FIGHT = [
    "/encounter add name:Brute hp:7777 ep:{ep} thac0:13 armor:star metal weapon:club",
    "/encounter add name:Skulker hp:7555 weapon:dagger hidden:true",
    "/encounter next",
    "/attack target:Brute attacker:Ida roll:19 damage:9",
    "/attack target:Brute attacker:Ida roll:20 damage:9",
    "/attack target:Brute attacker:Ida roll:2",
    "/attack target:Ida attacker:Brute roll:19",
    "/attack target:Skulker attacker:Brute roll:19",
    "/attack target:Skulker attacker:Brute roll:1",
    "/encounter area targets:foes damage:20",
    "/encounter area targets:Skulker damage:20 save:none",
    "/encounter damage targets:all amount:1",
    "/heal targets:Brute, Skulker amount:500",
    "/heal targets:Skulker amount:1",
    "/save against:death who:Brute",
    "/save against:death who:Skulker",
    "/stance mode:standard who:Skulker",
    "/encounter effect targets:foes name:slowed rounds:1",
    "/encounter effect targets:Skulker name:lurking",
    "/encounter initiative who:Skulker total:3",
    "/encounter set who:Brute hp:7001",
    "/encounter set who:Brute item:{place} points:7002",
    "/character edit character:Brute hp:7888",
    "/character equip character:Skulker weapon:spear",
    "/character give item:spear to:Brute from:Skulker",
    "/undo",
    "/encounter status",
    *["/encounter next"] * 4,
    "/encounter clear targets:Skulker name:lurking",
    "/encounter remove who:Skulker",
    "/undo",
]


@pytest.fixture(params=[("hiveworld", "Bull", 7333, "torso"), ("howley", "fighter", 0, "body")])
async def ambush(table, request):
    """A fight has been played. `table.heard` is all that was public."""
    ruleset, character_class, ep, place = request.param
    await table(f"/rules set ruleset {ruleset}", "/rules armor name:star metal points:7222 protection:2")
    await table(":as alice", f"/character create Ida {character_class} 500 weapon:mace", ":as gm")
    await table("/encounter start", "/encounter join Ida")
    table.heard = [(await table(line.format(ep=ep, place=place))).public for line in FIGHT]
    return table


def assert_no_secrets(text):
    assert "Skulker" not in text
    assert "lurking" not in text
    assert not NUMBERS.search(text)


async def test_not_in_replies_or_on_the_board(ambush):
    public = "\n".join(ambush.heard)
    assert "is hurt" in public
    assert_no_secrets(public)
    assert_no_secrets(plain(pinned_board(await ambush.fight()).text))
    assert_no_secrets((await ambush("/encounter end")).public)


async def test_not_in_a_players_status_log_or_record(ambush):
    for member, knows in (("alice", False), ("gm", True)):
        await ambush(f":as {member}")
        status, log = (await ambush("/encounter status")).text, (await ambush("/log count:100")).text
        record = (await ambush("/log whole:true")).file.data.decode()
        for text in (status, log.partition("/encounter start")[2], record):
            assert "Brute" in text
            if knows:
                assert "Skulker" in text
                assert NUMBERS.search(text)
            else:
                assert_no_secrets(text)


async def test_not_in_any_autocomplete(ambush):
    await ambush(":as alice")
    offered = []
    for command in registry.COMMANDS.values():
        for option in command.options.values():
            for typed, others in (
                ("", {}),
                ("st", {}),
                ("", {"who": "Skulker"}),
                ("", {"character": "Brute"}),
            ):
                offered += await registry.complete(ambush.runner, ambush.caller, option, typed, others)
    assert ("Brute (hurt)", "Brute") in offered
    assert_no_secrets(str(offered))


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:{}",
        "/attack target:Brute attacker:{}",
        "/stance mode:standard who:{}",
        "/character sheet {}",
        "/character give item:mace to:{}",
        "/odds attack target:{}",
        "/save death who:{}",
    ],
)
async def test_not_in_an_error(ambush, line):
    await ambush(":as alice")
    assert_no_secrets(await ambush.refuses(line.format("Stalke")))
    named, unknown = [await ambush.refuses(line.format(name)) for name in ("Skulker", "Nullity")]
    assert named.replace("Skulker", "Nullity") == unknown


async def test_not_in_the_odds(ambush):
    await ambush(":as alice")
    assert "for the GM" in await ambush.refuses("/odds attack target:Brute")
    assert "for the GM" in await ambush.refuses("/odds attack target:Ida attacker:Brute")


@pytest.mark.parametrize(
    "line",
    [
        "/encounter add name:Husk hp:9",
        "/encounter set Raider hp:5",
        "/encounter paste Husk: AC 9; HD 1; Dmg 1-4",
    ],
)
async def test_options_with_secrets_are_answered_privately_then_announced(fight, line):
    assert [message.private for message in (await fight(line)).reply.messages] == [True, False]


async def test_a_command_that_names_the_hidden_is_answered_privately(fight):
    await fight("/encounter add Skulker hidden:true hd:1")
    said = await fight("/encounter damage targets:Skulker, Raider amount:1")
    assert said.reply.messages[0].private
    assert "Raider" in said.public


async def test_an_ambusher_is_seen_once_it_attacks_or_is_shown(fight):
    await fight("/encounter add Skulker count:2 hidden:true hd:1")
    said = await fight("/attack Bran attacker:Skulker B roll:2")
    assert said.public.startswith("Skulker 1 comes out of hiding\nSkulker 1 misses Bran")
    assert said.reply.messages[0].private
    assert (
        "Skulker 2 comes out of hiding" in (await fight("/encounter set who:Skulker A hidden:false")).public
    )
    assert (await fight(":as alice", "/encounter status")).text.count("Skulker 2 unhurt") == 1


async def test_a_hidden_monsters_slot_is_passed_over_and_the_gm_reminded_once_a_round(gathered):
    await gathered("/encounter add Skulker hidden:true hd:1", ":dice d10=3,2,1,9")
    said = await gathered("/encounter next")
    assert await gathered.turn() == (1, "Bran")
    assert "Skulker" not in said.public
    assert not said.reply.messages[0].private
    assert "Still in hiding: Skulker" in said.text
    assert "Skulker" not in (await gathered("/encounter next")).text
    assert "Skulker comes out of hiding" in (await gathered(":press Show Skulker")).public
    assert "no longer in hiding" in await gathered.refuses(":press Show Skulker")


async def test_the_hidden_do_not_keep_a_side_from_falling_but_the_gm_is_told_of_them(fight):
    await fight("/encounter add Skulker hidden:true hd:1", "/encounter next")
    said = await fight("/encounter damage Raider 999")
    assert "🏁" in said.public
    assert "Still in hiding: Skulker" in said.text
    said = await fight("/encounter end")
    assert "Still in hiding: Skulker" in said.text
    assert "Skulker" not in said.public


async def test_hiding_a_monster_on_its_turn_passes_the_turn_on(fight):
    await fight("/encounter next", "/encounter next", "/encounter set Raider hidden:true")
    assert (await fight.turn())[0] == 2


async def test_those_in_view_are_named_as_if_the_hidden_were_not_there(fight):
    await fight("/encounter add Newt hp:4 hidden:true")
    assert (await fight("/encounter add Newt hp:4")).public.startswith("Newt joins the fight")
    assert "Newt 1, Newt 2 join" in (await fight("/encounter add Newt count:2 hp:4")).public
    await fight("/encounter remove Newt 2")
    assert "Newt 3 comes out" in (await fight("/encounter set who:Newt A hidden:false")).public


async def test_a_side_that_holds_the_hidden_is_answered_in_public_with_an_aside(fight):
    await fight("/encounter add name:Skulker hp:9 hidden:true")
    public, aside = (await fight("/encounter damage foes 1")).reply.messages
    assert (public.private, aside.private) == (False, True)
    assert "Skulker" in aside.text


async def test_a_monsters_pack_is_offered_to_its_gm_alone(fight):
    async def offered(command, option, **others):
        asked = registry.COMMANDS[command].options[option]
        return str(await registry.complete(fight.runner, fight.caller, asked, "", others))

    await fight("/character equip Raider weapon:spear +3", "/character equip Raider weapon:club")
    for member, knows in (("gm", True), ("alice", False)):
        await fight(f":as {member}")
        assert ("+3" in await offered("attack", "weapon", attacker="Raider")) == knows
        assert ("+3" in await offered("character drop", "item", character="Raider")) == knows
        assert ("+3" in await offered("character equip", "weapon", character="Raider")) == knows


async def test_open_monsters_shows_the_numbers(fight):
    await fight("/rules set open-monsters on")
    assert "55 → 50 EP" in (await fight("/encounter damage Raider 5")).public


async def test_a_secret_roll_is_for_the_roller_and_the_gm(fight):
    said = await fight(":as alice", ":dice d100=73", "/roll d% secret:true")
    assert "73" in said.text
    assert not said.public
    for member, knows in (("alice", True), ("gm", True), ("bob", False)):
        assert ("73" in (await fight(f":as {member}", "/log")).text) == knows
    await fight.refuses(":press Roll again")


async def test_the_bestiary_stays_out_of_anothers_log(table):
    await table(":as carol", "/encounter start", ":as gm", "/bestiary add Wyrm: AC 0; HD 9; hp 777; Dmg 3-18")
    assert "Wyrm" not in (await table(":as carol", "/log")).text


async def test_a_sides_attack_leaves_its_ambushers_hidden(fight):
    await fight("/encounter add Skulker hidden:true hd:1")
    assert "Skulker" not in (await fight("/attack target:Bran attacker:foes")).text


@pytest.mark.parametrize("line", ["/macro set luck d4", "/macro list", "/macro remove sneak"])
async def test_macros_are_nobody_elses_business(table, line):
    assert not (await table("/macro set sneak 2d6", line)).public


async def test_what_is_done_to_a_fight_elsewhere_is_told_there_and_not_here(fight):
    said = await fight(":in lobby", "/encounter end fight:Bran")
    assert said.reply.messages[0].private
    assert [channel for channel, _ in said.reply.elsewhere] == ["table"]


async def test_a_private_answer_to_a_player_holds_no_more_than_a_public_one(fight):
    async def handler(table):
        table.note("in the open", secret="for the GM")
        return Report(private=True)

    await fight(":as alice")
    assert "for the GM" not in Said(await play(fight.runner, fight.caller, "/new", handler)).text
    await fight(":as gm")
    assert "for the GM" in Said(await play(fight.runner, fight.caller, "/new", handler)).text


async def test_a_healers_targets_are_not_ordered_by_a_monsters_true_hit_points(table):
    await table(
        "/rules set rule:ruleset value:adnd",
        "/rules set rule:turn-order value:open",
        ":as alice",
        "/character create name:Odo class:cleric hp:9",
        ":as gm",
        "/encounter start",
        "/encounter join character:Odo",
        "/encounter add name:Mule count:2 hp:100 side:party",
        "/encounter add name:Orc",
        "/encounter damage targets:Mule 1 amount:5",
        "/encounter damage targets:Mule 2 amount:20",
        "/encounter initiative who:Odo total:-50",
        "/encounter next",
    )
    said = await table(
        ":as alice", "/encounter status", ":press My turn", ":press Cast", ":press Cure light wounds (1)"
    )
    assert [label for label in said.buttons if "Mule" in label] == ["Mule 1 (hurt)", "Mule 2 (hurt)"]


async def test_only_the_gm_hears_that_one_beaten_in_hiding_did_not_count(gathered):
    await gathered("/encounter add Skulker hp:4 xp:90 hidden:True", "/encounter damage Skulker 9")
    said = await gathered("/encounter end")
    assert "no experience or loot: Skulker" in said.text
    assert "Skulker" not in said.public
    await gathered("/undo", "/encounter set Skulker hidden:False")
    assert "90" in (await gathered("/encounter end")).public
