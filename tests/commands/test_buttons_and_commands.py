"""Each button of a turn is allowed just when its command is, in many states of a fight."""

import pytest

from hauberk.commands.access import TICKET_HOLDER, key_for, ticket_for
from hauberk.dispatch import registry
from tests.session import Said

# By button: its arguments after the ticket, and the line that does the same.
PAIRS = {
    "aim": (["one", "0"], "/attack Raider attacker:Bran"),
    "strike": (["one", "@{Raider}"], "/attack Raider attacker:Bran"),
    "bind": (["{Tess}"], "/heal Tess 0"),
    "cast": ([key_for("zap"), "0"], "/cast zap targets:Raider who:Bran"),
    "spell": ([key_for("zap")], "/cast zap targets:Raider who:Bran"),
    "stance": (["full-attack"], "/stance full-attack who:Bran"),
    "touches": ([], "/touch instant who:Bran"),
    "touch": (["instant"], "/touch instant who:Bran"),
    "draw": ([key_for("long sword")], "/character equip Bran weapon:long sword"),
    "moves": ([], "/move flee who:Bran"),
    "move": (["fall-back", ""], "/move fall-back who:Bran"),
    "auto": ([], "/auto who:Bran"),
    "auto_off": ([], "/auto who:Bran off:true"),
    "end_turn": ([], "/encounter next who:Bran"),
}
MENUS = {"spells", "stances", "things", "weapons"}  # which only list what is open, be that nothing
WITH_NO_EQUAL = {
    "rank",  # is the one edit that a player may make in a fight
    "burn",  # needs a monster that is down, and has tests of its own
    "morale",  # is for the one check that is due, where the command makes any
    "play_on",  # is the command only while the turn is on auto
}
NOT_OF_A_TURN = {
    "ask", "begin", "create", "disband", "end", "erase", "estimates", "guide", "job", "join", "join_as",
    "level", "mend", "my_turn", "record", "reroll", "spring", "surprise", "undo", "working",
    "loot", "share", "take", "treasure", "memorize", "wear", "again",
    "resize", "resize_room", "sharpen", "sharpen_room", "apply", "apply_entry", "apply_room",
}  # fmt: skip

OPEN = "/rules set turn-order open"
STATES = {
    "his turn": [],
    "another's turn": ["/encounter next"],
    "has attacked": ["/attack Raider roll:2"],
    "has declared a Touch": ["/touch instant"],
    "in full defense": ["/stance full-defense"],
    "wounded": ["/encounter damage Bran 3"],
    "down": ["/encounter set Bran hp:0"],
    "dead": ["/encounter set Bran status:dead"],
    "surrendered": ["/encounter set Bran status:surrendered"],
    "asleep": ["/encounter effect Bran asleep"],
    "charmed": ["/encounter effect Bran charmed"],
    "afraid": ["/encounter effect Bran afraid"],
    "silenced": ["/encounter effect Bran silenced"],
    "the enemy is hidden": ["/encounter set Raider hidden:true"],
    "the enemy has fled": ["/encounter set Raider status:fled"],
    "the enemy has surrendered": ["/encounter set Raider status:surrendered"],
    "the friend is dead": ["/encounter set Tess status:dead"],
    "the friend has changed sides": ["/encounter set Tess side:foes"],
    "open order, before his turn": [OPEN, "/encounter initiative Bran -9"],
    "open order, after his turn": [OPEN, "/encounter next"],
    "open order, having attacked": [OPEN, "/attack Raider roll:2"],
}


def test_every_button_is_listed():
    assert set(registry.BUTTONS) == {*PAIRS, *MENUS, *WITH_NO_EQUAL, *NOT_OF_A_TURN}
    assert not [id_ for id_ in NOT_OF_A_TURN if registry.BUTTONS[id_].access is TICKET_HOLDER]
    for id_, (_, line) in PAIRS.items():
        assert line.startswith(registry.BUTTONS[id_].command)


@pytest.fixture
async def ready(table):
    """It is Bran's turn, and he could do anything."""
    await table(
        ":as alice",
        "/character create name:Bran class:Touched hp:20 weapon:long sword",
        "/character equip weapon:dagger",
        ":as bob",
        "/character create name:Tess class:Terry hp:10",
        ":as gm",
        "/encounter start",
        "/encounter join character:Bran",
        "/encounter join character:Tess",
        "/encounter add name:Raider hp:777 damage:1",
        '/encounter set Bran abilities:"zap: 1d4; glow (self): heal 1"',
        "/encounter initiative Bran 9",
        ":dice d10=6,3",
        "/encounter next",
        "/encounter damage Tess 11",
    )
    return table


async def tried(table, member, attempt):
    """What the member is told. Whatever it changed is then undone."""
    before = (await table.fight()).encounter, (await table.fight()).roster
    await table(f":as {member}")
    said = Said(await attempt())
    await table(":as gm")
    if before != ((await table.fight()).encounter, (await table.fight()).roster):
        await table("/undo")
    assert before == ((await table.fight()).encounter, (await table.fight()).roster)
    assert "went wrong" not in said.text
    return said


@pytest.mark.parametrize("state", STATES)
async def test_a_button_and_its_command_allow_and_refuse_alike(ready, state):
    await ready(":as gm", *STATES[state])
    fight, bran = await ready.fight(), await ready.who("Bran")
    ids = {one.name: one.id for one in fight.roster}
    for id_, (arguments, line) in PAIRS.items():
        slot = fight.slot_to_end(bran) if id_ == "end_turn" else fight.slot_for(bran)
        ticket = ticket_for(fight, slot or fight.slots_of(bran)[0])
        given = (ticket, *(argument.format(**ids) for argument in arguments))

        def press(id_=id_, given=given):
            return registry.press(ready.runner, ready.caller, id_, given)

        pressed = await tried(ready, "alice", press)
        typed = await tried(ready, "alice", lambda line=line: ready.answer(line))
        # A button is of one turn, where some commands may be given ahead of it.
        stale = slot is None and "That turn has passed" in pressed.text
        assert stale or pressed.reply.ok == typed.reply.ok, f"{id_}: {pressed.text} / {typed.text}"
        if state == "his turn":
            assert pressed.reply.ok, f"{id_}: {pressed.text}"
            assert not (await tried(ready, "bob", press)).reply.ok
            assert not (await tried(ready, "bob", lambda line=line: ready.answer(line))).reply.ok
