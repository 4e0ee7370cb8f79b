"""Names are matched as people type them, and users' text stays text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hauberk.cogs.encounter import pinned_board
from hauberk.dispatch import registry
from hauberk.markup import escape, plain
from hauberk_rules.names import tidy

HOSTILE = [
    "@everyone",
    "<@&1> <#2>",
    "**a** ||b|| `c`",
    "[x](https://a.bc)",
    "discord.gg/x",
    "# big",
    "a\x1b[31mb",
]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ogre's Pet", "OGRE’S PET"),
        ("Zoë", "Zoe\u0308"),
        ("Orc", "orc"),
        ("Orc Chief", "orc c"),
        ("Bear, Sooty", "bear, sooty"),
    ],
)
async def test_a_name_is_found_however_it_is_typed(table, name, typed):
    names = ["Orc Chief", "Orc", "Ogre's Pet", "Zoë", "Bear, Sooty", "Bear"]
    await table("/encounter start", *(f"/encounter add name:{each} hp:9" for each in names))
    await table(f"/encounter damage targets:{typed} amount:2")
    assert [one.name for one in (await table.fight()).roster if one.hp == 7] == [name]


async def test_a_blow_never_lands_on_a_guess(table):
    await table("/encounter start", "/encounter add Drone count:10 hd:1", "/encounter remove Drone 1")
    assert "Drone 2" in await table.refuses("/encounter damage targets:dro amount:1")
    assert "Did you mean" in await table.refuses("/encounter damage targets:Drone 1 amount:1")
    assert "Did you mean" in await table.refuses("/encounter damage targets:Drone 2, Dorne 3 amount:1")


async def test_monsters_are_numbered_when_a_name_is_taken(party):
    await party(
        "/encounter start",
        "/encounter add Husk hd:1",
        "/encounter add husk hd:1",
        "/encounter add Husk count:2 hd:1",
    )
    await party(
        "/encounter add Bran hd:1",
        "/encounter add Pip hd:1",
        "/character create Pip Bull 5",
        "/encounter join Pip",
    )
    names = [one.name for one in (await party.fight()).roster]
    assert names == ["Husk", "husk 1", "Husk 2", "Husk 3", "Bran 1", "Pip 1", "Pip"]


@pytest.mark.parametrize("text", HOSTILE)
async def test_hostile_text_neither_pings_nor_garbles(table, text):
    messages = []
    for line in (
        '/encounter start name:"{}"',
        '/character create name:"{}" class:Bull hp:9',
        "/encounter join",
        '/encounter add name:"{}" side:"{}" hd:1',
        '/encounter effect targets:all name:"{}" hit:1',
        '/roll dice:1d6 label:"{}"',
        "/encounter next",
        f'/attack target:party attacker:"{tidy(text)} 1" roll:19',
        "/undo",
        "/encounter status",
        "/character list",
        "/log count:20",
        "/encounter damage targets:all amount:99",
    ):
        messages += (await table(line.replace("{}", text))).reply.messages
    messages += [
        pinned_board(await table.fight()),
        *(await table.answer(f'/encounter remove "x{text}x"')).messages,
    ]
    messages += (await table("/encounter end")).reply.messages
    for message in messages:
        assert not re.search(
            r"@everyone|<@&|<#(?!table>)|(?<!\\)\|\||(?<!\\)\]\(|://|discord\.gg|^# |\x1b", message.text, re.M
        )
    assert text.replace("\x1b", " ") in plain(messages[0].text)


@given(st.text(st.characters(exclude_categories=["C"]) | st.sampled_from("*_~`|\\<@>#-.:/1 \n")))
def test_escaped_text_reads_back_as_itself(text):
    assert plain(escape(text)) == text


async def suggestions(table, command, option, typed="", **others):
    choices = await registry.complete(
        table.runner, table.caller, registry.COMMANDS[command].options[option], typed, others
    )
    return [value for _, value in choices]


async def test_autocomplete_knows_the_table(fight):
    await fight(":as alice")
    assert await suggestions(fight, "attack", "target") == ["Raider"]
    assert await suggestions(fight, "attack", "weapon") == ["long sword", "fist"]
    assert await suggestions(fight, "repair", "item", "le") == ["left-arm", "left-leg", "right-leg"]
    assert await suggestions(fight, "character create", "class", name="X", ruleset="howley", typed="ra") == [
        "ranger"
    ]
    await fight(":as gm")
    assert await suggestions(fight, "encounter damage", "targets", "Bran, r") == [
        "Bran, Raider",
        "Bran, party",
    ]
    assert await suggestions(fight, "encounter add", "name", "gob") == ["Goblin", "Hobgoblin"]
    assert await suggestions(fight, "rules set", "value", rule="death-at") == ["-10", "0", "con", "half-con"]


async def test_autocomplete_copes_with_an_empty_server_and_half_typed_options(table):
    for command in registry.COMMANDS.values():
        for name in command.options:
            for others in ({}, dict.fromkeys(command.options, "?"), dict.fromkeys(command.options, "")):
                assert len(await suggestions(table, command.name, name, **others)) <= 25


async def test_a_monster_gives_way_to_a_character_of_its_name(table):
    await table("/encounter start", "/encounter add Orc", ":as alice", "/character create Orc Bull 9")
    await table("/character equip character:Orc weapon:club")
    assert "is now Orc 1" in (await table("/encounter join")).public
