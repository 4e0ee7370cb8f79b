"""What /log and /undo tell."""

import pytest
from msgspec.structs import replace

from hauberk.markup import escape, struck_out

NOON = 1_800_014_400  # 2027-01-15


async def test_the_log_shows_times_in_discords_form_and_plainly_at_a_terminal(table):
    table.runner.clock = lambda: NOON
    said = await table("/roll d6", ":wait 90m", "/roll d8", "/log")
    assert f"<t:{NOON}:f>" in said.reply.messages[0].text
    assert "2027-01-15 12:00:00 UTC · gm · /roll" in said.text
    assert "2027-01-15 13:30:00 UTC · gm · /roll" in said.text


async def test_bare_turn_changes_fold_and_count_as_one(fight):
    await fight("/roll d6 label:omen", ":as alice", "/encounter next", ":as bob", "/encounter next")
    _, omen, _, heading, turns = (await fight("/log count:2")).text.splitlines()
    assert omen == "omen"
    assert heading.endswith("alice, bob · /encounter next")
    assert turns == "▶️ Tess's turn → Raider's turn"


async def test_a_long_run_of_turns_says_how_many_are_left_out(table):
    await table("/encounter start", "/encounter add Orc count:13", *["/encounter next"] * 13)
    turns = (await table("/log count:1")).text.splitlines()[1]
    assert turns.startswith("▶️ 5 turns → ") and turns.count("'s turn") == 7


async def test_the_record_names_people_and_holds_no_id(table):
    table.caller = replace(table.caller, member="1234567", name="Morgan *the* Grey")
    await table("/encounter start", "/encounter gm member:7654321", "/undo")
    record = (await table("/log whole:true")).file.data.decode()
    assert "Morgan *the* Grey is running" in record and "a member is now a GM" in record
    assert "1234567" not in record and "7654321" not in record


def test_striking_out_keeps_a_mention_and_makes_none():
    assert struck_out("<@12> is **here**") == "~~<@12> is here~~"
    assert "<@12>" not in struck_out(escape("<@12> <#3>")) and "<#3>" not in struck_out(escape("<#3>"))


async def test_undo_says_what_a_character_has_back(fight):
    await fight("/encounter effect Tess name:blessed hit:1", "/encounter damage Tess 30")
    assert "Tess: alive, 10/10 hp" in (await fight("/undo")).public
    assert "Tess: no longer blessed" in (await fight("/undo")).public
    await fight("/encounter effect Tess name:blessed hit:1", "/encounter clear Tess blessed")
    assert "Tess: blessed again" in (await fight("/undo")).public


async def test_undo_says_what_armor_is_back(fight):
    torso = (await fight.who("Bran")).wearing("torso")
    await fight("/encounter set Bran item:torso points:1")
    assert f"Bran: torso armor {torso.points}/{torso.max}" in (await fight("/undo")).public


async def test_undo_says_that_a_slot_is_back(table):
    await table("/rules set ruleset howley", "/character create Edda cleric 9", "/cast cure light wounds")
    assert "Edda: slots priest 1" in (await table("/undo")).public


async def test_undo_says_whose_turn_it_is(fight):
    assert "▶️ Bran's turn" in (await fight("/encounter next", "/undo")).public


async def test_undo_gives_a_monster_in_words_and_its_numbers_to_the_gms_log(fight):
    said = await fight("/encounter damage Raider 900", "/undo")
    assert "Raider: alive, unhurt" in said.public and "777" not in said.public and "55" not in said.public
    assert "Raider: alive, 777/777 hp" in (await fight("/log count:1")).text
    assert "777" not in (await fight(":as alice", "/log")).text


async def test_undo_says_nothing_of_the_hidden(fight):
    await fight("/encounter add Grue hp:5 hidden:true", "/encounter damage targets:Grue, Raider amount:900")
    assert "Grue" not in (await fight("/undo")).public
    assert not (await fight("/undo")).public


async def test_a_crowd_comes_back_in_one_line(table):
    await table("/encounter start", "/encounter add Orc count:24 hp:5", "/encounter damage foes 50")
    assert "Orc 1–24: alive, unhurt" in (await table("/undo")).public


@pytest.mark.parametrize(("token", "again"), [("a" * 64, True), ("1" * 19, False)])
async def test_an_undo_frees_a_buttons_token_but_not_an_interactions(fight, token, again):
    async def damage():
        fight.caller = replace(fight.caller, token=token)
        said = await fight("/encounter damage Tess 1")
        fight.caller = replace(fight.caller, token=None)
        return not said.reply.repeated

    assert await damage() and not await damage()
    await fight("/undo")
    assert await damage() == again
