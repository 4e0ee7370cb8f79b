"""Common foes, ready for a first fight. The figures are Hauberk's own.

Abilities are written just as the bot prints them, so that none has to be read before it is used.
"""

from typing import Any

from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import WEAPONS, natural


def _foe(
    name: str, ac: int, hd: str, armed_with: str, morale: int | None, xp: int, *lines: str, **more: Any
) -> Monster:
    """`armed_with` is a weapon, or natural blows. One with no morale never checks it."""
    weapon = armed_with if armed_with in WEAPONS else None
    blows = [] if weapon else [blow.rpartition(" ") for blow in armed_with.split("/")]
    attacks = tuple(natural(dice, blow) for blow, _, dice in blows)
    return Monster(
        name=name, ac=ac, hd=hd, weapon=weapon, attacks=attacks, morale=morale, xp=xp, abilities=lines, **more
    )


_DRAINS = "on hit: drain 1"
_PARALYZES = "on wound: save paralysis or paralyzed 1d6+2 rounds"

# fmt: off
# Name, AC, hit dice, weapon or blows, morale, XP, and then abilities.
FOLK = (
    _foe("Acolyte", 6, "2", "mace", 12, 65, "mend (range touch, spell, 2 uses): heal 1d8"),
    _foe("Bandit", 8, "1", "short sword", 9, 15),
    _foe("Berserker", 8, "1+2", "battle axe", None, 35, "+2 hit", "immune to fear"),
    _foe("Bugbear", 6, "3", "morning star", 12, 65, "+1 damage", "surprises -3", "move 9", size="large"),
    _foe("Cultist", 9, "1", "dagger", 15, 15),
    _foe("Gnoll", 6, "2", "battle axe", 11, 35, "move 9"),
    _foe("Goblin", 8, "1-1", "short sword", 9, 15, "move 6", size="small"),
    _foe("Guard", 5, "1+1", "spear", 12, 35),
    _foe("Hedge Wizard", 9, "2", "quarterstaff", 9, 120, "force dart (range 60 yards, spell, 3 uses): 2d4+2"),
    _foe("Hobgoblin", 6, "1+2", "long sword", 12, 35, "move 9"),
    _foe("Knight", 3, "4", "long sword", 15, 120, "+1 damage", "move 9"),
    _foe("Kobold", 8, "1/2", "dagger", 7, 7, "move 6", size="small", speed=1),
    _foe("Lizard Man", 6, "2+1", "spear", 13, 65, "move 6"),
    _foe("Orc", 7, "1", "scimitar", 11, 15, "move 9"),
)

GIANTS = (
    _foe(
        "Fire Giant", 3, "12", "blade 4d6", 16, 3_000,
        "immune to fire", "boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning", size="huge",
    ),
    _foe(
        "Frost Giant", 4, "11", "axe 3d8", 15, 2_000,
        "immune to cold", "boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning", size="huge",
    ),
    _foe(
        "Hill Giant", 5, "9", "club 2d8", 13, 1_400,
        "boulder (range 200 yards, attack roll, 3 uses): 2d8 bludgeoning", size="huge",
    ),
    _foe("Minotaur", 6, "6+1", "horn 2d4/axe 1d10", 14, 420, size="large"),
    _foe("Ogre", 6, "4+2", "club 1d10+1", 12, 175, "move 9", size="large"),
    _foe(
        "Troll", 5, "6+3", "claw 1d6/claw 1d6/bite 1d10", 14, 650,
        "regenerates 3 unless fire, acid", size="large",
    ),
)

BEASTS = (
    _foe("Bear", 7, "5", "claw 1d4/claw 1d4/bite 1d8", 10, 175, size="large"),
    _foe("Boar", 7, "3", "tusk 2d4+1", 14, 65, "move 15"),
    _foe(
        "Constrictor", 6, "5", "bite 1d3/coil 1d4", 9, 270,
        "on coil hit: 1d6 bludgeoning each round", "move 9", size="large",
    ),
    _foe("Crocodile", 5, "3+1", "bite 2d4/tail 1d6", 9, 120, "move 6", size="large", speed=-1),
    _foe(
        "Dire Wolf", 7, "4", "bite 2d4", 11, 120,
        "on hit: save paralysis +2 or prone 1 round", "move 18", size="large", speed=1,
    ),
    _foe("Giant Ant", 4, "2", "bite 1d6", 16, 35, "move 18", size="small"),
    _foe("Giant Beetle", 3, "3", "bite 2d4", 12, 65, "move 6", speed=-1),
    _foe(
        "Giant Centipede", 9, "1/2", "bite 1", 6, 35,
        "on wound: save poison +4 or paralyzed 2d4 rounds", "move 15", size="tiny",
    ),
    _foe("Giant Rat", 9, "1/2", "bite 1d3", 6, 7, size="tiny", speed=1),
    _foe(
        "Giant Scorpion", 4, "5", "claw 1d8/claw 1d8/sting 1d4", 11, 420,
        "on sting wound: save poison or dead", "move 15", size="large",
    ),
    _foe(
        "Giant Spider", 6, "3+1", "bite 1d8", 12, 270,
        "on wound: save poison or 3d6 poison",
        "web (range 30 feet, 1 use): save breath or entangled 1d4 rounds", size="large", speed=2,
    ),
    _foe(
        "Stirge", 8, "1", "beak 1d3", 8, 65,
        "on wound: 1d3 each round for 4 rounds", "move 18", "flies", size="tiny", speed=2,
    ),
    _foe(
        "Viper", 7, "1+1", "bite 1d2", 8, 120,
        "on wound: save poison or 3d4 poison", "move 15", size="small", speed=2,
    ),
    _foe("Wolf", 8, "2+1", "bite 1d4+1", 10, 65, "move 18", size="small", speed=2),
)

# One for each row of the turning table, in its order.
UNDEAD = (
    _foe("Skeleton", 8, "1", "spear", None, 65, "undead", "immune to cold", "half from slashing, piercing"),
    _foe("Zombie", 9, "2", "slam 1d8", None, 65, "undead", "immune to cold", "move 6", speed=-3),
    _foe(
        "Ghoul", 7, "2+1", "claw 1d3/claw 1d3/bite 1d4", 12, 175,
        "undead", f"{_PARALYZES} except elves", "move 9",
    ),
    _foe(
        "Shadow", 7, "3+1", "touch 1d4+1", None, 420,
        "undead", "needs +1", "immune to cold", "on hit: weakened (-1 hit, -1 damage) 2d4 rounds",
    ),
    _foe("Wight", 6, "4+1", "touch 1d4", 14, 975, "undead", "needs silver", "immune to cold", _DRAINS),
    _foe(
        "Ghast", 5, "4", "claw 1d4/claw 1d4/bite 1d8", 14, 650,
        "undead", _PARALYZES,
        "stench (range 10 feet, area 20 feet, once a fight): save poison or sickened (-2 hit) 1d4+1 rounds",
        "move 15",
    ),
    _foe(
        "Wraith", 5, "5+2", "touch 1d6", 15, 2_000,
        "undead", "needs silver", "immune to cold", _DRAINS, "move 24", "flies",
        note="Powerless in sunlight.",
    ),
    _foe(
        "Mummy", 4, "6+2", "slam 1d12", 15, 2_000,
        "undead", "needs +1", "immune to cold", "double from fire",
        "dread (cone 60 feet, mind, once a fight): save spell or afraid 1d4 rounds", "move 6", speed=-2,
        note="Its wounds rot, and need a cure for disease.",
    ),
    _foe(
        "Spectre", 3, "7+2", "touch 1d8", 15, 3_000,
        "undead", "needs +1", "immune to cold", "on hit: drain 2", "move 30", "flies",
        note="Passes through walls.",
    ),
    _foe(
        "Vampire", 2, "8+2", "slam 1d6+3", 16, 5_000,
        "undead", "needs +1", "half from cold, lightning", "regenerates 3", "on hit: drain 2",
        "gaze (range 30 feet, mind): save spell -2 or charmed", speed=2,
        note="At 0 hp it drifts to its coffin as mist. Sunlight or a stake ends it.",
    ),
    _foe(
        "Ghost", 1, "10", "touch 2d6", None, 5_000,
        "undead", "needs silver", "moan (cone 60 feet, mind, once a fight): save spell or afraid 2d4 rounds",
        "move 9", "flies", note="Passes through walls. Its touch also ages.",
    ),
    _foe(
        "Lich", 1, "12", "touch 1d10", 18, 8_000,
        "undead", "needs +1", "immune to cold, lightning", "on hit: save paralysis or paralyzed 2d6 rounds",
        "grave frost (range 100 yards, area 40 feet, spell, 3 uses): 8d6 cold, save spell for half", "move 6",
        note="Give it what other spells you like.",
    ),
)

HORRORS = (
    _foe(
        "Basilisk", 5, "6", "bite 1d10", 12, 975,
        "gaze (range 30 feet): save petrification or petrified lasting", "move 6", speed=-2,
    ),
    _foe(
        "Cockatrice", 7, "4", "beak 1d3", 11, 420,
        "on wound: save petrification or petrified lasting", "move 18", "flies", size="small",
    ),
    _foe(
        "Gargoyle", 5, "4+2", "claw 1d3/claw 1d3/bite 1d6", 11, 420,
        "needs +1", "immune to sleep, poison", "move 15", "flies",
    ),
    _foe(
        "Gelatinous Cube", 9, "4", "touch 2d4", None, 420,
        "immune to lightning, sleep, hold, charm, fear", "on hit: save paralysis or paralyzed 2d4 rounds",
        "surprises -3", "move 6", size="large", speed=-3,
    ),
    _foe(
        "Harpy", 7, "3", "talon 1d4/talon 1d4", 10, 175,
        "song (range 100 yards, area 30 feet, mind, once a fight): save spell or charmed 1d4+1 rounds",
        "move 15", "flies",
    ),
    _foe(
        "Hell Hound", 5, "4", "bite 1d8", 13, 420,
        "immune to fire", "breath (range 10 yards, 3 uses): 2d4 fire, save breath for half", "surprises -5",
        speed=1,
    ),
    _foe(
        "Manticore", 5, "6+1", "claw 1d4/claw 1d4/bite 1d8", 13, 975,
        "tail spikes (range 180 yards, attack roll, 4 uses): 3d6 piercing", "move 18", "flies", size="huge",
    ),
    _foe("Owlbear", 6, "5+1", "claw 1d6/claw 1d6/beak 1d10", 13, 270, size="large"),
    _foe(
        "Rust Monster", 3, "4", "feeler 0", 9, 175,
        "on hit: ruin metal", "move 18", note="Metal weapons that strike it may rust too.",
    ),
    _foe(
        "Werewolf", 6, "4+1", "bite 2d4", 12, 420,
        "needs silver", "move 15", speed=1, note="Those it wounds badly may catch its curse.",
    ),
)

DRAGONS = (
    _foe(
        "Black Dragon", 2, "8", "claw 1d6/claw 1d6/bite 2d8", 15, 3_000,
        "immune to acid", "breath (line 60 feet, 3 uses): 7d6 acid, save breath for half", "move 30", "flies",
        size="huge",
    ),
    _foe(
        "Blue Dragon", 1, "10", "claw 1d8/claw 1d8/bite 3d6", 16, 5_000,
        "immune to lightning", "breath (line 100 feet, 3 uses): 9d6 lightning, save breath for half",
        "move 30", "flies", size="huge",
    ),
    _foe(
        "Red Dragon", 0, "12", "claw 1d8/claw 1d8/bite 3d8", 17, 8_000,
        "immune to fire", "magic resistance 20%",
        "breath (cone 90 feet, 3 uses): 11d6 fire, save breath for half", "move 30", "flies",
        size="gargantuan",
    ),
    _foe(
        "White Dragon", 3, "6", "claw 1d4/claw 1d4/bite 2d6", 14, 1_400,
        "immune to cold", "breath (cone 70 feet, 3 uses): 5d6 cold, save breath for half", "move 40", "flies",
        size="large",
    ),
    _foe(
        "Wyvern", 4, "7", "bite 2d8/sting 1d6", 13, 1_400,
        "on sting wound: save poison or dead", "move 24", "flies", size="huge",
    ),
)

# For HiveWorld at levels 1 to 3. Each AC gives hide or leather, since copper makes a fight long.
HIVE = (
    _foe("Ant Forager", 8, "1", "bite 1d6", 10, 15, "move 15", ep=1, size="small"),
    _foe("Ant Soldier", 7, "1+2", "bite 2d4", 12, 35, "move 15", ep=2),
    _foe(
        "Blister Beetle", 7, "1+2", "bite 1d6", 10, 65,
        "on hit: wear 3", "spray (cone 20 feet, 1 use): 1d6 acid, save breath for half", "move 9", ep=1,
        speed=-1,
    ),
    _foe("Hive Raider", 8, "1", "spear", 9, 15, ep=2),
    _foe(
        "Hunting Wasp", 8, "1", "sting 1d4", 10, 65,
        "on wound: save poison +2 or paralyzed 1d3 rounds", "move 21", "flies", ep=2, size="small", speed=2,
    ),
    _foe("Mantis", 8, "3", "claw 1d6/claw 1d6", 12, 120, "move 15", ep=4, size="large", speed=2),
    _foe("Outcast Terry", 8, "1", "dagger", 8, 35, "on wound: save poison or 1d4 poison", ep=4, speed=2),
    _foe("Renegade Bull", 7, "3", "battle axe", 14, 65, "+1 damage", ep=5),
    _foe("Rogue Miner", 7, "1", "pick", 9, 35, "on hit: wear 2", ep=1),
    _foe(
        "Trapdoor Spider", 8, "1+2", "bite 1d6", 9, 120,
        "on wound: save poison or 1d6 poison",
        "web (range 30 feet, 1 use): save breath or entangled 1d3 rounds", "surprises -4", ep=3, speed=1,
    ),
    _foe("Tunnel Grub", 8, "1/2", "bite 1d4", 7, 7, "move 3", ep=1, size="small", speed=-1),
    _foe(
        "Wild Touched", 8, "1+1", "quarterstaff", 10, 120,
        "mind spike (range 30 yards, mind, 2 uses): 2d4, save spell for half", ep=4,
    ),
)
# fmt: on

STARTERS = tuple(sorted(FOLK + GIANTS + BEASTS + UNDEAD + HORRORS + DRAGONS + HIVE, key=lambda it: it.name))
