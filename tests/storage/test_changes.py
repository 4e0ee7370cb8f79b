"""An undo record holds only what changed in a fight, and gives it all back."""

from hauberk.storage.log import Log
from hauberk.storage.records import whole
from tests.storage.rows import rows

BRAN = "/character create name:Bran class:Bull hp:12"


async def test_the_record_of_a_turn_does_not_grow_with_the_fight(table, database_url):
    async def size_of_a_turn(channel, rats):
        await table(f":in {channel}", "/encounter start", f"/encounter add name:Rat count:{rats} hp:99")
        await table("/encounter next")
        _, attacker = await table.turn()
        await table(f"/attack target:{'Rat 1' if attacker != 'Rat 1' else 'Rat 2'} end-turn:true")
        assert await table.turn() != (1, attacker)
        return len((await rows(database_url))["log"][-1]["changes"])

    assert await size_of_a_turn("large", 100) < 1.5 * await size_of_a_turn("small", 3)


async def test_every_step_of_a_fight_is_given_back_whole(table, store):
    states = [await table.stored()]
    for line in (
        BRAN, "/encounter start", "/encounter join", "/encounter add Rat count:2 hd:1",
        *["/encounter next"] * 5, "/encounter remove who:Rat 1", "/encounter next", "/encounter end",
    ):  # fmt: skip
        await table(line)
        states.append(await table.stored())
    while len(states) > 1:
        after, before = states.pop().by_kind, states[-1].by_kind
        _, stored = await anext(Log(store, "local", "table").changes())
        for change in whole(stored, after["encounter"].get("table")):
            assert change.before == before[change.kind].get(change.key)
            assert change.after == after[change.kind].get(change.key)
        await table("/undo")
        assert (await table.stored()).by_kind == before


async def test_a_turn_is_not_undone_into_another_fight(table, store):
    await table("/encounter start", "/encounter add Orc count:3", "/encounter next")
    _, stored = await anext(Log(store, "local", "table").changes())
    await table("/encounter remove Orc 1")
    assert whole(stored, (await table.fight()).encounter) is None
