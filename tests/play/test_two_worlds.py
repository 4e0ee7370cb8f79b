"""Two worlds that differ only in a secret must be the same to every player."""

import dataclasses
from collections import Counter
from typing import ClassVar

import pytest

from hauberk.commands.cog import log_privately
from hauberk.dispatch.registry import COMMANDS
from hauberk.visibility import Note, names_the_hidden
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.events import AmountRolled
from hauberk_rules.house import OPEN_MONSTERS
from hauberk_rules.language.parse import read_line
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, DailyUse
from hauberk_rules.model.items import Weapon
from tests.play.improviser import GAMES, REBINDING, Improviser
from tests.play.world import GM, PLAYERS, Move, World, parts

STEPS, MOST_STEPS = 120, 1_200  # a game goes on until it has shown enough
LOOK_EVERY = 50

PLAYED = [name for name in COMMANDS if f"/{name}" not in REBINDING]
STAND_IN = Move.typed(GM, "/roll dice:1 secret:true")
AMBUSHES = [
    "name:Orc", "name:Orc count:2", "name:Bran", "name:Wren", "name:Goblin side:party",
    "name:Wolf side:wolves", "name:Goblin count:2 speed:9",
]  # fmt: skip
# Lines whose figure differs between worlds, and yet leads to the same outcome in both.
ALWAYS_PLANTED = ["+9{} saves", "+6{} hit", "on kazoo hit: {}d4"]
SOMETIMES_PLANTED = ["+6{} defense", "needs +{}", "regenerates 9{}", "stare (9{} uses): 1d4"]


class Worlds:
    """Moves are drawn in the first, and their like is played in the second."""

    floors: ClassVar = {}  # how often each thing in the tally must come about

    def __init__(self, store, ruleset, seed):
        self.both = self.first, self.second = [World(store, f"{name}-{ruleset}-{seed}") for name in "ab"]
        self.improviser = Improviser(self.first, ruleset, seed, appointees=(GM, "deputy"))
        self.tally = Counter()

    async def run(self):
        random, step = self.improviser.random, 0
        async for move in self.improviser.moves(MOST_STEPS):
            for each in [move, *await self.extras()]:
                self.first.luck = self.second.luck = random.getrandbits(32)
                await self.step(each)
            if (step := step + 1) % LOOK_EVERY == 0:
                await self.look(random.choice(PLAYERS))
            if step >= STEPS and self.tally >= Counter(self.floors):
                break
        await self.look("alice")
        assert self.tally >= Counter(self.floors)

    async def step(self, move):
        outcome = await self.first.rehearse(move)
        if outcome and lets_players_in(outcome[0]):
            return
        if move.member != GM:
            await self.play(move, move)
        elif outcome and (like := await self.like(move, *outcome)):
            await self.play(move, like)

    async def play(self, move, like):
        replies = await self.first.play(move), await self.second.play(like)
        self.improviser.notice(move, replies[0])
        self.same(*[
            (world.heard(reply, by_caller=move.member != GM), world.redrawn, await world.board())
            for world, reply in zip(self.both, replies, strict=True)
        ])  # fmt: skip

    async def look(self, member):
        first, second = [await world.everything_open_to(member) for world in self.both]
        for key in first | second:
            self.same((key, first.get(key)), (key, second.get(key)))

    def same(self, first, second):
        assert first == second, f"A leak in {self.first.server}.\n{first}\n{second}\n{self.first.story()}"


def lets_players_in(table):
    gms = table.encounter.gms if table.encounter else ()
    return table.records.house[OPEN_MONSTERS] or any(f"@{player}" in gms for player in PLAYERS)


class WithAndWithoutTheHidden(Worlds):
    """Monsters that come in hidden are in the first world alone, and are never shown."""

    floors: ClassVar = {"hidden alone": 5, "shared with the hidden": 1}

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.stood_in = set()  # numbers in the log

    async def lurkers(self):
        first, second = [(await world.state()).by_kind["combatant"] for world in self.both]
        return [one for id_, one in first.items() if id_ not in second]

    async def extras(self):
        """The GM lays ambushes, adds their like in view, and often names them, their side or everyone."""
        random, lurkers = self.improviser.random, await self.lurkers()
        if random.random() < (0.04 if len(lurkers) > 2 else 0.4):
            ambush = f"{random.choice(AMBUSHES)} hd:2 hidden:true {self.improviser.powers()}"
            return [Move.typed(GM, f"/encounter add {ambush}")]
        if lurkers and random.random() < 0.04:
            return [Move.typed(GM, f"/encounter add name:{random.choice(lurkers).kind} hd:2")]
        for _ in range(30 if lurkers and random.random() < 0.4 else 0):
            move = await self.improviser.command(random.choice(PLAYED), GM)
            aimed = {"all", *(word for one in lurkers for word in (one.name, one.state.side))}
            if aimed & set(map(str, move.values.values())) and not COMMANDS[move.command].slow:
                return [move]
        return []

    async def like(self, move, table, answer):
        """What the GM does in the second world. None if the move rightly leaves a trace."""
        lurkers, before = await self.lurkers(), await self.first.table(GM, move.channel)
        known = (await self.second.state()).by_kind["combatant"]
        ids = {one.id for one in lurkers}
        ids |= {id_ for id_, one in table.records.combatants.items() if one.state.hidden and id_ not in known}
        if undoes := getattr(answer, "undoes", None):
            return await self.stand_in() if undoes in self.stood_in else move
        if any(one.id in ids and not one.state.hidden for one in table.records.combatants.values()):
            return None

        told = [event for event in table.events if not (isinstance(event, Note) and not event.public)]
        kinds = [{one.id in ids for one in parts(event) if isinstance(one, Combatant)} for event in told]
        named = {one.name for one in lurkers} & set(map(str, move.values.values()))
        if named and move.command == "burn":  # which takes the slot of one whom its events do not name
            return None
        if kinds and all(kind == {True} for kind in kinds):
            return await self.stand_in()
        if lurkers and not (kinds or named or await self.second.rehearse(move)):  # "all" meant only them
            return await self.stand_in()
        if (named and not kinds) or any(map(acts_on_one_another, told, kinds)):
            return None
        if named and "abreast" in move.values:  # the width is for all to see, whoever is placed with it
            return None
        if mentions_the_hidden(move, before, answer):  # better a private answer than the name in public
            return None
        if await self.joins_a_side_that_has_rolled(move, before):
            return None
        self.tally["shared with the hidden"] += any(True in kind for kind in kinds)
        return move

    async def joins_a_side_that_has_rolled(self, move, before):
        """A side that is all in hiding has its d10 already. It is as fair, but not the same face."""
        other, outcome = await self.second.table(GM, move.channel), await self.second.rehearse(move)
        if not (before.encounter and outcome and (after := outcome[0].encounter)):
            return False
        rolled_now = after.faces.keys() - other.encounter.faces.keys()
        return after.round == before.encounter.round and bool(rolled_now & before.encounter.faces.keys())

    async def stand_in(self):
        self.stood_in.add((await self.first.state()).version + 1)
        self.tally["hidden alone"] += 1
        return STAND_IN


def mentions_the_hidden(move, table, answer):
    typed = COMMANDS[move.command].names_in(move.values) if move.command else []
    return table.encounter and not getattr(answer, "private", True) and names_the_hidden(typed, table.fight)


def acts_on_one_another(event, kinds):
    """Such as a character's blow at a hidden monster. One roll for many is no such thing."""
    return kinds == {True, False} and not isinstance(event, AmountRolled)


class WithOtherFigures(Worlds):
    """Each monster's secret figures differ, but are too large for that to change what befalls it."""

    floors: ClassVar = {"monsters": 2}

    async def extras(self):
        monsters = (one for one in (await self.first.state()).by_kind["combatant"].values() if one.monster)
        for id_ in [one.id for one in monsters if not one.note.startswith("Secret")]:
            self.tally["monsters"] += 1
            lines = [*ALWAYS_PLANTED, self.improviser.random.choice(SOMETIMES_PLANTED)]
            for nth, world in enumerate(self.both):
                await plant(world, id_, nth, [line.format(nth + 8) for line in lines])
        return []

    async def like(self, move, table, answer):
        """None if the GM hands a secret over, as in giving a character a monster's armor."""
        other = await self.second.rehearse(move)
        same = other and other[0].records.characters == table.records.characters
        # What is found on the beaten is no longer secret.
        before = await self.first.table(GM, move.channel)
        lootable = before.encounter and (
            before.encounter.dropped or any(one.monster and one.beaten for one in before.fight.in_view)
        )
        found = same and lootable and other[0].records.loot != table.records.loot
        return move if same and not found and "secret" not in str(move.values.values()) else None


async def plant(world, id_, nth, lines):
    """That a monster has some morale rating is no secret, nor is what it visibly does to its victims."""
    monster, much = (await world.state()).by_kind["combatant"][id_], 5_000 + 1_111 * nth

    assert all(map(read_line, lines))

    async def handler(table):
        table.put(
            replace(
                monster,
                hp=much,
                max_hp=much,
                ep=much * bool(monster.max_ep),
                max_ep=much * bool(monster.max_ep),
                thac0=-600 - 11 * nth,  # Evasion Class follows a fifth of it
                note=f"Secret {nth}",
                abilities=(*monster.abilities, *lines, *["secret power (1 use): 1d4"] * nth),
                used=(*monster.used, DailyUse("secret power")),  # or it would be used in plain view
                morale=monster.morale and much,
                xp=much,
                items=(
                    *monster.weapons,
                    Weapon(replace(WEAPONS["dagger"], name=f"secret {nth}"), broken=True),  # so never used
                    *(replace(piece, points=much, max=much) for piece in monster.armor),
                ),
            )
        )
        return log_privately("Planted.")

    assert (await world.runner.play(world.caller(GM, monster.state.channel), "/encounter set", handler)).ok


class BesideAnotherCampaign(Worlds):
    """Both worlds have a second campaign, but only in the first is anything played there."""

    floors: ClassVar = {"next door": 20}

    def __init__(self, store, ruleset, seed):
        super().__init__(store, ruleset, seed)
        self.neighbors = Improviser(self.first, ruleset, f"{seed} next door")

    async def run(self):
        for world in self.both:
            assert (
                await world.play(
                    Move(GM, "campaign create", {"name": "Frost", "gm": "@dana"}, channel="frost")
                )
            ).ok
        for line in (
            "/bestiary add Orc: AC 1; HD 9; Dmg 3-18",
            "/prepared add Lair text:2 Orc",
            "/rules set pvp on",
            "/character create Bran Bull 77",
            "/encounter start prepared:Lair",
            "/encounter join",
        ):
            assert (await self.first.play(next_door(Move.typed("dana", line)))).ok
        await super().run()
        await self.look(GM)

    async def extras(self):
        move = next_door(await self.neighbors.command(self.neighbors.random.choice(PLAYED), "dana"))
        if not COMMANDS[move.command].slow and move.name != "/data delete":
            self.tally["next door"] += (await self.first.play(move)).ok
        return []

    async def like(self, move, table, answer):
        return move


def next_door(move):
    return dataclasses.replace(move, channel="frost")


async def test_nothing_in_one_campaign_depends_on_what_is_played_in_another(store):
    await BesideAnotherCampaign(store, *GAMES[0]).run()


@pytest.mark.parametrize(("ruleset", "seed"), GAMES)
async def test_a_hidden_monster_leaves_no_trace(store, ruleset, seed):
    await WithAndWithoutTheHidden(store, ruleset, seed).run()


@pytest.mark.parametrize(("ruleset", "seed"), GAMES)
async def test_nothing_that_players_get_depends_on_a_monsters_secret_figures(store, ruleset, seed):
    await WithOtherFigures(store, ruleset, seed).run()


async def test_loot_tells_only_of_what_the_beaten_in_view_carried(store):
    """Random play passes over any move that fills the pile, since what is found there differs."""
    worlds = Worlds(store, "adnd", "loot")
    secretive = ("Standing", "Fled", "Ally", "Lurker")
    for nth, world in enumerate(worlds.both):
        for member, line in (
            (GM, "/rules set ruleset adnd"),
            ("alice", "/character create Bran fighter 9"),
            (GM, f"/prepared add name:Crypt text:1 Orc treasure:{'ruby, 90 gp' if nth else 'opal'}"),
            (GM, "/encounter start prepared:Crypt"),
            ("alice", "/encounter join"),
            (GM, "/encounter add name:Standing hp:9"),
            (GM, "/encounter add name:Fled hp:9"),
            (GM, "/encounter add name:Ally hp:9 side:party"),
            (GM, "/encounter add name:Lurker hp:9 hidden:true"),
            (GM, "/character equip character:Orc item:7 sp"),
            *((GM, f"/character equip character:{name} item:{nth + 2} gp, key {nth}") for name in secretive),
            (GM, "/move how:flee who:Fled"),
            *((GM, f"/encounter damage targets:{name} amount:99") for name in ("Orc", "Ally", "Lurker")),
        ):
            assert (await world.play(Move.typed(member, line))).ok, line
    await worlds.play(*[Move.typed(GM, "/encounter end")] * 2)
    await worlds.look("alice")
    assert "7 sp" in (await worlds.first.play(Move.typed("alice", "/loot show"))).messages[0].text


async def test_a_word_that_only_looks_like_a_hidden_monsters_name_is_no_trace(table):
    await table("/encounter start", "/encounter add name:Orc hidden:true", "/encounter add name:Orc count:2")
    said = await table("/encounter damage targets:Orc 1, Orc 2 amount:1")
    assert not said.reply.messages[0].private


@pytest.mark.parametrize("line", ["/use item:wand who:Vex targets:", "/attack attacker:Vex target:"])
async def test_a_group_that_is_known_to_the_table_never_means_the_hidden(table, line):
    await table(
        "/rules set ruleset adnd", "/character create Vex mage 9", "/character equip item:wand of frost"
    )
    await table("/encounter start", "/encounter join", "/encounter add name:Orc hp:1")
    await table("/encounter add name:Wolf hp:99 side:pack", "/encounter damage Orc 1")
    await table(
        "/encounter add name:Grue hd:1 hidden:true", "/encounter add name:Imp hd:1 side:wolves hidden:true"
    )
    assert "all dead or fled" in await table.refuses(line + "foes")
    assert "Wolf" in (await table(line + "wolves")).public


async def test_a_monsters_spare_weapon_is_secret_until_it_is_thrown(table):
    await table(
        "/rules set ruleset adnd", "/character create Vex mage 9", "/encounter start", "/encounter join"
    )
    await table("/encounter add name:Orc weapon:club", "/character equip Orc item:javelin", ":as alice")
    assert "javelin" not in (await table("/log")).text + (await table("/encounter status")).text
    said = await table(":as gm", "/attack target:Vex attacker:Orc weapon:javelin thrown:true")
    assert "thrown javelin" in said.public


async def test_setting_a_hidden_monsters_initiative_moves_no_turn(table):
    await table("/encounter start", "/encounter add name:Orc count:2", "/encounter add name:Wolf hidden:true")
    await table(":dice d10=9,5,1", "/encounter next", "/encounter damage targets:Orc 1 amount:99")
    assert not (await table("/encounter initiative who:Wolf total:5")).public


async def test_a_hidden_newcomer_leaves_the_order_of_the_board_alone(table):
    await table("/encounter start", "/encounter add name:Orc count:4", ":dice d10=8,6,4,2", "/encounter next")
    await table("/encounter next", "/encounter initiative who:Orc 4 total:10", *["/encounter next"] * 2)
    before = await table(":as alice", "/encounter status")
    after = await table(":as gm", "/encounter add name:Wolf hidden:true", ":as alice", "/encounter status")
    assert after.text == before.text
