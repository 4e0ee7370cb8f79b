"""Fights played by buttons that are pressed at random."""

from random import Random

import pytest

from tests.play.world import GM, Move, World

PRESSES = 50
GAMES = [(ruleset, abreast) for ruleset in ("hiveworld", "howley", "adnd") for abreast in (2, 5)]
CLASSES = {"hiveworld": ("Bull", "Terry", "Touched"), "": ("fighter", "thief", "mage")}
ON_THE_GROUND = ("aim", "strike", "moves", "move", "end_turn")


async def gather(store, server, ruleset, abreast, *more):
    """Alice plays three against foes on auto, from both directions."""
    world = World(store, server)
    party = zip(CLASSES.get(ruleset, CLASSES[""]), ("spear", "dagger", "sling"), strict=True)
    moves = [
        Move.typed(GM, f"/rules set ruleset {ruleset}"),
        *(
            Move.typed("alice", f"/character create name:Hero {nth} class:{calling} hp:90 weapon:{weapon}")
            for nth, (calling, weapon) in enumerate(party)
        ),
        *(
            Move.typed(GM, line)
            for line in (
                f"/encounter start distance:90 abreast:{abreast}",
                "/encounter join character:all",
                "/encounter add name:Raider count:5 hp:30 weapon:mace",
                "/encounter add name:Slinger count:2 hp:30 weapon:sling behind:true distance:200",
                "/auto foes",
                *more,
            )
        ),
    ]
    for move in moves:
        assert (await world.play(move)).ok, move
    return world


async def press_at_random(random, reply, *worlds):
    """Return the press, and each world's reply. Nobody flees, so that the fight goes on."""
    offered = [button for message in reply.messages for button in message.choices]
    buttons = [one for one in offered if one.handler in ON_THE_GROUND and one.label != "Flee"]
    move = Move("alice", button=random.choice(buttons)) if buttons else Move.typed(GM, "/encounter next")
    luck = random.getrandbits(32)
    for world in worlds:
        world.luck = luck
    return move, [await world.play(move) for world in worlds]


async def places(world):
    fight = (await world.table()).fight
    return {one.name: (one.at, one.state.engaged, fight.ground.facing(one)) for one in fight.in_view}


@pytest.mark.parametrize(("ruleset", "abreast"), GAMES)
async def test_undo_puts_everyone_back(store, ruleset, abreast):
    world, random, undone = await gather(store, "a", ruleset, abreast), Random(abreast), 0
    reply = await world.play(Move.typed(GM, "/encounter next"))
    for _ in range(PRESSES):
        before = await places(world)
        move, (reply,) = await press_at_random(random, reply, world)
        assert reply.ok, world.story()
        if (after := await places(world)) != before:
            undone += 1
            assert (await world.play(Move.typed(GM, "/undo"))).ok
            assert await places(world) == before
            reply = await world.play(move)
            assert await places(world) == after
    assert undone >= 3


@pytest.mark.parametrize(("ruleset", "abreast"), GAMES)
async def test_players_cannot_tell_where_the_hidden_stand(store, ruleset, abreast):
    lurkers, random = "/encounter add name:Lurker count:3 hp:9 size:large hidden:true", Random(abreast)
    near, far = worlds = [await gather(store, server, ruleset, abreast, lurkers) for server in "ab"]
    replies = [await world.play(Move.typed(GM, "/encounter next")) for world in worlds]
    for _ in range(PRESSES):
        taken = random.choice([at for at, *_ in (await places(near)).values()])
        for world, at in ((near, taken + random.choice((-10, 0, 10))), (far, 2_000)):
            assert (await world.play(Move.typed(GM, f"/encounter ground targets:Lurkers at:{at}"))).ok
        _, replies = await press_at_random(random, replies[0], *worlds)
        assert replies[0].ok, near.story()
        assert near.heard(replies[0], by_caller=True) == far.heard(replies[1], by_caller=True), near.story()
        assert await near.board() == await far.board()
