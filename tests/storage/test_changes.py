"""An undo record holds only what changed in a fight, and gives it all back."""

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
        after, before = states.pop().shelves, states[-1].shelves
        _, changes = await store.last_change("local", "table", await table.stored())
        for change in changes:
            assert change.before == before[change.kind].get(change.key)
            assert change.after == after[change.kind].get(change.key)
        await table("/undo")
        assert (await table.stored()).shelves == before


async def test_a_turn_is_not_undone_into_a_fight_that_an_erasure_has_changed(table):
    await table("/encounter start", ":as alice", BRAN, "/encounter join")
    await table(":as gm", "/encounter add Rat count:3 hd:1", ":dice d10=10,1,1,1", "/encounter next")
    await table("/encounter next", "/encounter next", ":as alice", "/data delete confirm:true", ":as gm")
    assert "nothing left to undo" in await table.refuses("/undo")
