"""What holds whatever is played."""

from collections import Counter

from hauberk.campaign.transaction import APOLOGY
from hauberk.commands.access import TICKET_HOLDER, holder
from hauberk.dispatch.registry import BUTTONS
from hauberk.markup import escape
from hauberk_rules.events import Declared, EffectBegan, MoraleChecked, Saved, Used
from hauberk_rules.model import replace
from tests.play.improviser import EVERY_MOVE, GAMES, Improviser
from tests.play.world import Move, World

STEPS = 200
STAGINGS_AT_MOST = 12  # of one move, since a staged fight has dice of its own
# What must be seen three times over, with the move to stage if chance has not brought it.
FLOORS = {
    "/attack": "/attack", "button strike": "button strike", "buttons tried": "button strike",
    "undone": "/undo", Used.__name__: "/use", Declared.__name__: "/touch", Saved.__name__: "/save",
    EffectBegan.__name__: "/encounter effect", MoraleChecked.__name__: "button morale",
}  # fmt: skip


async def test_random_play_keeps_the_invariants_and_reaches_everything(store):
    tally, wanted = Counter(), set(EVERY_MOVE)

    def improviser(ruleset, seed):
        return Improviser(World(store, f"{ruleset}-{seed}"), ruleset, seed, wanted=wanted)

    for game in GAMES:
        await play(player := improviser(*game), player.moves(STEPS), tally)
    floors = [*((name, 1, name) for name in sorted(wanted)), *((it, 3, by) for it, by in FLOORS.items())]
    for nth, (what, least, name) in enumerate(floors):
        for attempt in range(STAGINGS_AT_MOST):
            if tally[what] < least:
                player = improviser("hiveworld", f"staging {nth} {attempt}")
                await play(player, player.staged(name), tally)

    assert not [what for what, least, _ in floors if tally[what] < least], tally
    assert tally["accepted"] > 2 * tally["refused"] > tally["accepted"] / 10, tally


async def play(improviser, moves, tally):
    world = improviser.world
    states = {0: (before := await world.state())}
    async for move in moves:
        world.luck = improviser.random.getrandbits(32)
        if rehearsed := await world.rehearse(move):
            tally.update(type(event).__name__ for event in rehearsed[0].events)
        reply = await world.play(move)
        improviser.notice(move, reply)
        after = await world.runner.store.load(world.server)
        states[after.version] = after
        where = f"{world.server}: {reply}\n{world.story()}"

        assert after == await world.state(), f"What is stored differs from what is remembered. {where}"
        assert all(message.text != escape(APOLOGY) for message in reply.messages), where
        if reply.ok:
            tally.update(["accepted", move.name])
            tally["buttons tried"] += await try_turn_buttons(world, move, reply)
        else:
            tally["refused"] += 1
            assert after == before and not world.redrawn and not world.heard(reply, by_caller=False), where
        if reply.to_log and reply.to_log.erases:  # which rewrites what can be undone
            states = {after.version: after}
        if (number := reply.to_log and reply.to_log.undoes) and number - 1 in states:
            tally["undone"] += 1
            assert records(after) == taken_back(before, states[number - 1], states[number]), where
        before = after


async def try_turn_buttons(world, move, reply):
    table = await world.table(move.member, move.channel)
    offered = (button for message in reply.messages for button in message.choices)
    buttons = [button for button in offered if BUTTONS[button.handler].access is TICKET_HOLDER]
    for button in buttons:
        for member in filter(None, [holder(table, button.arguments[0]).owner, *table.encounter.gms[:1]]):
            press = Move(member.removeprefix("@"), button=button, channel=move.channel)
            assert await world.rehearse(press), f"{world.server}: {await world.play(press)}\n{world.story()}"
    return len(buttons)


def records(state):
    """All but which character is active, which is a preference that /undo may leave."""
    by_kind = ((kind, records) for kind, records in state.by_kind.items() if kind != "member")
    return {
        # The answer to /undo may itself remind the GM of the hidden.
        (kind, key): replace(record, reminded=0) if kind == "encounter" else record
        for kind, records in by_kind
        for key, record in records.items()
    }


def taken_back(now, before, after):
    now, before, after = map(records, (now, before, after))
    changed = {key for key in before | after if before.get(key) != after.get(key)}
    return {key: now[key] for key in now.keys() - changed} | {
        key: before[key] for key in before.keys() & changed
    }


async def test_nothing_offers_to_play_on_when_nobody_is_left_to_bind_the_bleeding(table):
    said = await table(
        "/character create name:Bran class:Bull hp:5",
        "/encounter start",
        "/encounter join",
        "/encounter add name:Orc count:2",
        "/encounter damage targets:Bran amount:6",
        "/encounter next",
    )
    assert set(said.buttons) <= {"End fight", "Undo", "Working"}


async def test_a_touch_is_not_offered_to_one_who_has_acted(table):
    await table("/character create Bran Touched 9", "/encounter start", "/encounter join")
    await table("/encounter add Orc hp:99", ":dice d10=9,1", "/encounter next", "/attack Orc")
    await table.refuses(":press Touch")


async def test_in_open_order_a_spent_turn_is_ended_by_its_button(table):
    await table(
        "/rules set ruleset adnd", "/rules set turn-order open", "/character create Tess fighter 9 level:13"
    )
    await table(
        "/encounter start", "/encounter join", "/encounter add Orc hp:99", ":dice d10=1,9", "/encounter next"
    )
    await table("/attack Orc", ":press End turn")
