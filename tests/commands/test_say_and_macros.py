"""/say, and macros."""

import json

import pytest

from hauberk.commands import macros
from hauberk_rules import limits
from tests.storage.rows import rows


async def test_each_roll_is_made_in_place_and_the_total_is_their_sum(party):
    said = await party(
        ":as alice", ":dice d20=11 d6=2,3", "/say text:I leap [[d20+2]] and kick [[2d6[boot]]]."
    )
    assert said.public.splitlines() == [
        "💬 Bran: I leap 🎲13 and kick 🎲5.",
        "🎲 1d20 (11) + 2 = 13",
        "🎲 2d6 (2, 3)[boot] = 5",
    ]
    assert said.reply.total == 18
    assert "I leap 🎲13" in (await party("/log")).text


async def test_speech_never_pings_or_formats(party):
    words = "@everyone <@1> **loud** ||x|| <t:1:f> [a](http://b.cd) \\"
    said = await party(":as alice", f"/say text:{words}[[1[@here *x*]]]")
    markup = said.reply.messages[0].text
    assert words in said.public and not said.pings
    assert not any(live in markup for live in ("@everyone", "@here", "<@1>", "**loud", "||", "<t:", "://"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("I leap [[d20+2] far", "never closed"),
        ("I leap [[]]", "Say what to roll"),
        ("[[d20]] then [[d20+]]", "▸"),
        ("[[1]]" * 11, "at most 10 rolls"),
        ("a" * 1_501, "1,500"),
    ],
)
async def test_bad_speech_is_refused_whole(party, text, why):
    await party(":as alice")
    assert why in await party.refuses(f"/say text:{text}")


async def test_nobody_speaks_for_anothers_character_or_a_monster(fight):
    await fight(":as bob")
    for who in ("Bran", "Raider"):
        assert "not yours" in await fight.refuses(f"/say text:I yield who:{who}")
    assert "Tess: Hold" in (await fight("/say Hold")).public


async def test_running_a_fight_gives_no_voice_in_anothers_character(party):
    await party(":as bob", "/encounter start", ":as alice", "/encounter join", ":as bob")
    await party.refuses("/say text:I yield who:Bran")


async def test_the_gm_speaks_by_default_for_a_monster_on_turn_and_never_for_the_hidden(fight):
    assert "Name who speaks" in await fight.refuses("/say Grr")
    await fight("/encounter next", "/encounter next", "/encounter add Grue hp:5 hidden:true")
    assert "Raider: Grr" in (await fight("/say Grr")).public
    assert "hidden" in await fight.refuses("/say text:Grr who:Grue")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("SNEAK", "d20+4 to hide"),
        ("sneak+2", "(1d20 + 4)+2"),
        ("2*sneak - bow", "2*(1d20 + 4) - 1d8"),
        ("2 x bow", "2 x 1d8"),
        ("bow x 2 + bow", "1d8 x 2 + 1d8"),
        ("max(bow, bow)", "max(1d8, 1d8)"),
        ("boom>=5", "(1d6!)>=5"),
        ("bow[bow, bow]+bow", "1d8[bow, bow]+1d8"),
        ("d20 sneak", "d20 sneak"),
        ("d20 long-bow", "d20 long-bow"),
        ("bow # (bow)", "1d8 # (bow)"),
        ("bowl+1", "bowl+1"),
    ],
)
async def test_a_macro_stands_only_where_dice_could(table, typed, meant):
    await table("/macro set name:Sneak dice:d20+4 to hide", "/macro set bow d8", "/macro set boom d6!")
    assert macros.expand(await table.runner.snapshot(table.caller), typed) == meant


async def test_a_macro_serves_wherever_dice_are_typed_and_only_its_member(fight):
    await fight("/macro set zap 2d4", ":dice d4=1,2,3,4,1,1,2,2")
    assert (await fight("/roll zap+2")).reply.total == 5
    await fight("/encounter damage Tess zap")
    assert (await fight.who("Tess")).hp == 3
    await fight("/heal Tess zap")
    assert (await fight.who("Tess")).hp == 5
    assert (await fight("/say text:[[zap]] who:Raider")).reply.total == 4
    assert "2d4" in (await fight("/rules weapon name:rod damage:zap")).text
    await fight(":as alice")
    await fight.refuses("/roll zap")


async def test_a_macro_made_from_another_keeps_the_dice_that_it_had_then(table):
    await table("/macro set bow d8", "/macro set name:bow dice:bow+1", "/macro set name:big dice:bow*2")
    await table("/macro remove bow")
    assert (await table("/macro list")).text == "big: (1d8 + 1)*2"
    assert "no macro" in await table.refuses("/macro remove bow")


@pytest.mark.parametrize(
    "name", ["d20", "dF", "d6kh1", "max", "x", "two words", "a-b", "9", "@here", "a" * 31]
)
async def test_a_name_that_could_be_misread_is_refused(table, name):
    assert "name" in await table.refuses(f"/macro set name:{name} dice:d6")


async def test_macros_are_limited_and_must_be_dice(table, monkeypatch):
    monkeypatch.setattr(limits, "MACROS", 2)
    await table.refuses("/macro set a nonsense")
    await table("/macro set a d6", "/macro set b d6", "/macro set b d8")
    assert "at most 2" in await table.refuses("/macro set c d6")


async def test_macros_are_private_exported_and_erased(table, database_url):
    said = await table(":as alice", "/macro set name:sneak dice:d20[@everyone **x**]")
    assert not said.public and "@everyone" not in said.reply.messages[0].text
    assert "sneak" not in (await table(":as gm", "/log")).text
    exported = json.loads((await table(":as alice", "/data export")).file.data)
    assert list(exported["records"]["macros"]["@alice"]["dice"]) == ["sneak"]
    await table("/data delete confirm:true")
    left = str(await rows(database_url))
    assert "sneak" not in left and "alice" not in left
