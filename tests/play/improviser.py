"""Random play. It knows commands, options and buttons only from the registry, so new ones join by themselves.

If a new command is never accepted, it most likely needs words for a free-text option in `WORDS`.
One that needs a rare situation, as a button may, needs lines that bring it about in `STAGINGS`.
"""

import os
from random import Random

from hauberk.commands.cog import MemberId, Upload
from hauberk.dispatch.registry import BUTTONS, COMMANDS
from hauberk.reply import Reply
from hauberk.terminal.session import member_id
from hauberk_rules.data.spell_names import HANDBOOK
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.rulesets.hiveworld import LOCATIONS
from tests.play.world import CHANNEL, GM, PLAYERS, Move

SEEDS = [int(seed) for seed in os.environ.get("HAUBERK_TEST_SEEDS", "0").split(",")]
GAMES = [(ruleset, seed) for seed in SEEDS for ruleset in RULESETS]
# These would take the table from under the game.
REBINDING = {
    "/campaign create",
    "/campaign bind",
    "/campaign gm",
    "/campaign delete",
    "/campaign restore",
    "button disband",
}
EVERY_MOVE = ({f"/{name}" for name in COMMANDS} | {f"button {id_}" for id_ in BUTTONS}) - REBINDING

CHARACTERS = {"Bran": "alice", "Tess": "bob", "Odo": "alice"}
BLOCK = "Orcs (2): AC 6; HD 1; hp 9 each; THAC0 19; #AT 1; Dmg 1-8"
FILES = {"blocks.txt": BLOCK.encode(), "party.csv": b"name,class,hp\nPip,hireling,8\n"}
OFTEN = {"attack": 5, "cast": 4, "encounter next": 4, "undo": 4}
DICE = ("1", "4", "2d4", "1d6+1", "30")
POWERS = (
    "zap (area): 1d6 fire, save breath for half",
    "gaze: save petrification or held 2 rounds",
    "mend (touch sustained, 2 uses): heal 1d8",
    "howl (area): save spell or afraid 1 round",
)
ABILITIES = (
    *POWERS,
    "on hit: save paralysis or paralyzed 1 round",
    "on wound: save poison or 1d4 poison each round for 3 rounds",
    "on hit: wear 3 and drain 1",
    "on hit: ruin metal",
    "aura: save poison or sickened (-2 hit) 2 rounds; when struck: 1 acid",
    "on hit: grab for 1 and feed; on 18+: roll d4 (1: flee, 2: lose 1 strength)",
    "call (1 use): summon 1d2 giant rats for 2 rounds",
    "fog (area, lingers 2 rounds, spell): 1; undo: dispel",
    "ward (self, spell): warded (has 2 images, absorbs 3, each round: heal 1) 3 rounds",
    "regenerates 3 unless fire",
    "casts sleep, magic missile x2, knock at level 3",
    "needs silver; undead",
    "half from slashing; double from fire; magic resistance 50%",
    "+1 hit; +2 damage; +1 defense; +2 saves",
)
THINGS = "2 potions of healing, wand of frost (5 charges), 2 hand axes, 30 gp"
WORDS = {
    "abilities": ABILITIES,
    "items": ("30 gp, 2d6 sp", "2 potions of healing", "dagger +1", "9 arrows", "garnet (50 gp)"),
    "treasure": ("2d6 gp, ruby",),
    "does": ("2d6 cold", "(area): asleep 2 rounds", "heal 1d4"),
    "spells": ("any", "sleep, magic missile x2", "cure light wounds; light"),
    "level": ("1", "5", "9"),
    "time": ("1", "9", "round"),
    "name": ("Orc", "Orc", "Goblin", "Bran", "Tess", "Wren", "blessed", "hasted", "asleep"),
    "text": (BLOCK, BLOCK.replace("Orcs (2)", "Grue")),
    "side": ("party", "foes", "wolves"),
    "count": ("1", "2", "1d3"),
    "hd": ("1", "3+1"),
    "hp": ("1", "5", "12", "+2", "-2", "2d4"),
    "ep": ("0", "3", "+1"),
    "xp": ("20", "+5"),
    "str": ("9", "18/76"),
    "wear": ("5, 10",),
    "parries": ("1/1",),
}  # any other option that takes free text is given dice

# For what chance has not reached: lines, by default the GM's, in a HiveWorld fight that has gathered.
_BRANS_TURN = ["/encounter initiative Bran 50", "/encounter next"]  # serves for all that are not listed
_BATTERED = [f"/encounter set {who} item:{place} points:1" for who in ("Bran", "Tess") for place in LOCATIONS]
_PEACE = [_BATTERED[1], "/encounter end"]
_HALF_FALLEN = [
    "/encounter damage Orc 1 amount:999",
    "/encounter initiative Orc 2 total:50",
    "/encounter next",
]
_FELLED = [
    "/encounter add Mosser hp:5 abilities:regenerates 3 unless fire",
    "/encounter damage Mosser amount:50",
]
_MAGE = "/character create name:Wiz class:mage level:5 ruleset:adnd"
_HEXER = f"/encounter add Hexer abilities:casts {', '.join(name for _, _, name in HANDBOOK[5:21])}"
_ASP = "Pit Asp: AC 7; HD 1; Dmg 1-3; SA poison"
_LOOT = ["/encounter end", "/loot add items:30 gp, ruby", "alice /loot show"]
STAGINGS = {
    **dict.fromkeys(["/loot take", "/loot share", "button take", "button share"], _LOOT),
    **dict.fromkeys(["button loot", "button again"], ("/encounter end",)),
    "button wear": ["/encounter end", "/loot add items:mace", "alice /loot take item:mace character:Bran"],
    "button treasure": [
        "/prepared add name:Crypt text:1 Orc treasure:ruby",
        "/encounter load prepared:Crypt",
        "/encounter end",
        "/loot show",
    ],
    **dict.fromkeys(["/rest", "/downtime", "/encounter start", "button mend"], _PEACE),
    **dict.fromkeys(["/character delete", "/character give", "/character unequip"], _PEACE),
    **dict.fromkeys(["button ask", "button job"], (*_PEACE, "alice /repair torso character:Bran smith:Tess")),
    **dict.fromkeys(["button record", "button estimates"], (*_BATTERED, "/encounter end")),
    "/encounter clear": ["/encounter effect targets:all name:blessed"],
    "button begin": ["/encounter status"],
    "button join": ["bob /character create Pip Bull 5", "bob /encounter status"],
    "button my_turn": [*_BRANS_TURN, "alice /encounter status"],
    "button end": [*_BRANS_TURN, "/encounter set Bran hp:5", "/encounter damage foes 9999"],
    **dict.fromkeys(["/burn", "button burn"], (*_FELLED, *_BRANS_TURN)),
    "button apply": [f"/encounter paste text:{_ASP}"],
    "button apply_entry": [f"/bestiary add text:{_ASP}"],
    "button apply_room": [f"/prepared add name:Pit text:{_ASP}"],
    "button morale": _HALF_FALLEN,
    "button spring": ["/encounter add Wolf hidden:true", "/encounter next"],
    "button cast": [f"/encounter set Bran abilities:{POWERS[0]}", *_BRANS_TURN],
    "/memorize": [_MAGE],
    "button memorize": [_MAGE, "/character sheet Wiz"],
    "button spell": [_HEXER, "/encounter initiative Hexer 50", "/encounter next"],
    "button working": ["/encounter add Kobold count:40", "/attack target:party attacker:foes"],
    "button auto_off": [*_BRANS_TURN, "bob /auto who:Tess", "bob /encounter status"],
    "button bind": ["/encounter damage Tess amount:42", *_BRANS_TURN],
    "button create": ["onlooker /encounter status"],
    "button join_as": [
        *(f"bob /character create {name} Bull 5" for name in ("Pip", "Pod")),
        "bob /encounter status",
    ],
    "button play_on": [
        "/encounter add Ogre hp:999",
        "/encounter effect foes name:afraid",
        "/encounter next",
        "/auto who:all",
    ],
    "button erase": ["/data delete"],
    "button guide": ["/help"],
    "button level": ["/xp amount:99000 characters:Bran"],
    "button sharpen": ["/encounter damage Orcs amount:19", "/encounter forecast fights:1"],
    "button sharpen_room": ["/encounter forecast fights:1 prepared:Lair"],
    "button resize": ["/encounter forecast fights:1 size:Troll"],
    "button resize_room": ["/encounter forecast fights:1 size:Troll prepared:Lair"],
    "button reroll": ["/roll d6"],
}


class Improviser:
    def __init__(self, world, ruleset, seed, *, wanted=None, appointees=(GM, *PLAYERS)):
        self.world, self.ruleset, self.random = world, ruleset, Random(f"{ruleset} {seed}")
        self.appointees = appointees
        self.wanted = set() if wanted is None else wanted  # steered towards, until accepted
        self._buttons, self._fresh, self._files = [], [], dict(FILES)

    def notice(self, move, reply):
        """Take in the buttons and files of a reply, to be used in later moves."""
        if reply.ok:
            self.wanted.discard(move.name)
        self._fresh = _offers(move, reply)
        self._buttons += self._fresh
        for message in reply.messages:
            if message.file:
                self._files[message.file.name] = message.file.data

    async def moves(self, steps):
        """Whenever there has been no fight for a while, one is gathered."""
        for move in self._gathering():
            yield move
        assert {"Bran", "Tess", "Orc 1"} <= {one.name for one in (await self.world.table()).fight.roster}
        peace = 0
        for _ in range(steps):
            peace = 0 if (await self.world.table()).encounter else peace + 1
            if peace > 12:
                for move in self._gathering():
                    yield move
            yield await self._move()
            for move in await self._way_to(self.wanted, self._fresh):
                yield move

    async def staged(self, name):
        for move in self._gathering():
            yield move
        for line in STAGINGS.get(name, _BRANS_TURN):
            member, _, command = line.partition("/")
            yield Move.typed(member.strip() or GM, f"/{command}")
        for move in await (
            self._command_for(name[1:]) if name[0] == "/" else self._way_to({name}, self._fresh)
        ):
            yield move

    async def _command_for(self, name):
        for _ in range(500):
            if await self.world.rehearse(move := await self.command(name)):
                return [move]
        return []

    async def _way_to(self, wanted, offers, menus=2):
        """Presses that lead from these buttons, through so many menus, to one that is wanted."""
        for button, member in offers[:25] if any(name.startswith("button") for name in wanted) else ():
            for move in (Move(each, button=button) for each in ([member] if member else (GM, *PLAYERS))):
                if not (outcome := await self.world.rehearse(move)):
                    continue
                if move.name in wanted:
                    return [move]
                further = _offers(move, outcome[1])[:2] if menus and isinstance(outcome[1], Reply) else []
                if rest := await self._way_to(wanted, further, menus - 1):
                    return [move, *rest]
                break
        return []

    def _gathering(self):
        """Bran is a caster, and everyone has some abilities."""
        random, classes = self.random, RULESETS[self.ruleset].classes
        casters = [name for name, group in classes.items() if group in ("wizard", "priest")]
        class_levels = [random.choice(casters), *random.sample([*classes], 2)]
        yield Move.typed(GM, f"/rules set rule:ruleset value:{self.ruleset}")
        for line in (
            "/bestiary add text:Husk: AC 7; HD 2; Dmg 1-6",
            "/prepared add name:Lair text:2 Husk",
            "/macro set name:sneak dice:2d6",
            "/encounter start",
        ):
            yield Move.typed(GM, line)
        for (name, member), character_class in zip(CHARACTERS.items(), class_levels, strict=True):
            for line in (
                f"/character create name:{name} class:{character_class} level:5 hp:40 armor:leather "
                f"weapon:dagger abilities:{random.choice(POWERS)}",
                f"/character equip character:{name} weapon:long sword item:{THINGS}",
                f"/encounter join character:{name}",
            ):
                yield Move.typed(member, line)
        yield Move.typed(
            GM, f"/encounter add name:Orc count:2 hp:20 armor:leather weapon:club {self.powers()}"
        )

    def powers(self):
        """Options for a monster."""
        return f"morale:7 xp:50 abilities:{'; '.join(self.random.sample(ABILITIES, 3))}"

    async def _move(self):
        """Mostly one that will be accepted, and seldom one that ends the fight."""
        random = self.random
        pressing, careless = self._buttons and random.random() < 0.4, random.random() < 0.15
        name = self._command_name()
        for _ in range(60 if f"/{name}" in self.wanted else 12):
            move = await self._press() if pressing else await self.command(name)
            if careless or (COMMANDS[name].slow and not pressing and move.name not in self.wanted):
                break
            if outcome := await self.world.rehearse(move):
                ends = (await self.world.table(GM, move.channel)).encounter and not outcome[0].encounter
                if not ends or random.random() < 0.3:
                    break
                name = self._command_name()
        return move

    def _command_name(self):
        def weight(command):
            if f"/{command.name}" in REBINDING:
                return 0
            usual = 0.15 if command.slow else OFTEN.get(command.name, 1)
            return 10 if f"/{command.name}" in self.wanted else usual

        return self.random.choices(list(COMMANDS), map(weight, COMMANDS.values()))[0]

    def _member(self):
        return self.random.choices((GM, *PLAYERS), (4, 3, 2, 1))[0]

    async def _press(self):
        """Mostly a fresh button. Only whoever was sent a private one can press it."""
        random, board = self.random, await self.world.board()
        pinned = [(button, None) for button in board.buttons] if board else []
        recent = random.choice([self._buttons[-count:] for count in (2, 4, 4, 6, 6, 30)] + [pinned])
        button, member = random.choice(recent or self._buttons)
        return Move(member or self._member(), button=button)

    async def command(self, name, member=None):
        random, command = self.random, COMMANDS[name]
        member, channel = member or self._member(), CHANNEL if random.random() < 0.97 else "tavern"
        values, share = {}, random.choice((0.1, 0.3, 0.6))
        for option in command.options.values():
            # The numbers of a slow command say how slow, and are drawn smaller than their defaults.
            if option.required or random.random() < share or (command.slow and option.kind is int):
                offered = await self.world.suggestions(member, option, values, channel)
                values[option.name] = self._value(option, [value for _label, value in offered])
        return Move(member, name, values, channel=channel)

    def _value(self, option, offered):
        random = self.random
        if option.kind is bool:
            return random.random() < 0.5
        if option.kind is int:
            least, most = option.about.bounds or (0, 20)
            return min(max(random.choice((-2, 0, 1, 1, 2, 3, 5, 12, 20)), least), most)
        if option.kind is MemberId:
            return member_id(random.choice(self.appointees))
        if option.kind is Upload:
            return _upload(*random.choice(list(self._files.items())))
        if offered and random.random() < (0.5 if option.name in WORDS else 0.95):
            return random.choice(offered)
        return random.choice(WORDS.get(option.name, WORDS["name"] if option.about.suggest else DICE))


def _offers(move, reply):
    """Each button, and who alone can press it if it was sent privately."""
    return [
        (button, move.member if message.private else None)
        for message in reply.messages
        for button in message.choices
    ]


def _upload(name, data):
    async def read():
        return data

    return Upload(name, len(data), read)
