import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from hauberk.terminal.prompt import Completions
from hauberk.terminal.session import read_command, read_options
from hauberk_rules.errors import Refusal


def read(line):
    return read_options(*read_command(line))


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("/attack target:Orc 1 weapon:long sword", {"target": "Orc 1", "weapon": "long sword"}),
        ("/ATTACK Target: Orc 1  bonus:−2 thrown:Yes", {"target": "Orc 1", "bonus": -2, "thrown": True}),
        ("/attack Orc 1 damage-bonus:+2 damage:3", {"target": "Orc 1", "damage-bonus": 2, "damage": 3}),
        ('/encounter add name:"Sir hp: the Odd" hp:5', {"name": "Sir hp: the Odd", "hp": "5"}),
        (
            '/encounter paste text:"Orc: MV 9" side:x" hidden:no',
            {"text": "Orc: MV 9", "side": 'x"', "hidden": False},
        ),
        ('/encounter paste text:"Orc: MV 9"; hp: 3"', {"text": 'Orc: MV 9"; hp: 3'}),
        ("/roll d20 + 5 to hit", {"dice": "d20 + 5 to hit"}),
        ('/character create "Old Tom" Miner 9', {"name": "Old Tom", "class": "Miner", "hp": 9}),
        ("/encounter join Old Tom", {"character": "Old Tom"}),
    ],
)
def test_options_are_read_as_in_discord(line, values):
    assert read(line) == values


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/atack Orc", "Did you mean attack"),
        ("/character del", "Did you mean delete"),
        ("/encounter", "start"),
        ("/attack", "needs target"),
        ("/attack target:Orc wepon:club", "no option wepon"),
        ("/attack target:Orc target:Elf", "twice"),
        ("/attack target:Orc bonus:two", "whole number"),
        ("/attack target:Orc thrown:maybe", "true or false"),
        ("/attack target:", "needs a value"),
        ("/character create Old Tom Miner 9", "double quotes"),
        ("/undo 3", "/undo"),
    ],
)
def test_a_bad_line_is_refused_with_the_cause(line, why):
    with pytest.raises(Refusal, match=why):
        read(line)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/enc", "/encounter start"),
        ("/attack tar", "target:"),
        ("/attack target:hu", "Husk"),
        ("/attack target:Husk facing:r", "rear"),
        (":press R", ":press Roll initiative"),
    ],
)
async def test_the_prompt_completes_commands_options_and_names(table, typed, offered):
    await table("/encounter start", "/encounter add Husk hd:1")
    completions = Completions(table).get_completions_async(Document(typed), CompleteEvent())
    assert offered in [completion.text async for completion in completions]
