"""The starter set: the monsters most met in published adventures, and HiveWorld's own.

The figures are the 2nd-edition Monstrous Manual's, and the words are ours; docs/stat-blocks.md has the
exceptions. Abilities are written just as the bot prints them, so that none has to be read before it is used.
"""

from typing import Any, get_args

from hauberk_rules.data.monsters import Monster, PrintedArmor, Size
from hauberk_rules.data.weapons import WEAPONS, natural

_SIZES = {size[0].upper(): size for size in get_args(Size)}
_USUAL_MOVE = 12


def _foe(
    name: str,
    ac: int,
    hd: str,
    armed_with: str,
    move: int,
    size: str,
    morale: int | None,
    xp: int,
    lines: str = "",
    note: str = "",
    wears: str = "",
    **more: Any,
) -> Monster:
    """`armed_with` is a weapon, or natural blows. One with no morale never checks it."""
    weapon = armed_with if armed_with in WEAPONS else None
    blows = [] if weapon or not armed_with else [blow.rpartition(" ") for blow in armed_with.split("/")]
    abilities = [*lines.split("; "), "" if move == _USUAL_MOVE else f"move {move}"]
    return Monster(
        name=name,
        ac=ac,
        printed_armor=tuple(PrintedArmor(piece) for piece in wears.split(", ") if piece),
        hd=hd,
        weapon=weapon,
        attacks=tuple(natural(dice, blow) for blow, _, dice in blows),
        size=_SIZES[size],
        morale=morale,
        xp=xp,
        abilities=tuple(filter(None, abilities)),
        note=note,
        **more,
    )


_AGE = "A juvenile. Age brings hit dice, armor, a fiercer breath, fear, spells and magic resistance."
_CURSE = "Each point of damage that it does is a 1% chance of catching its curse."

# fmt: off
# Name, AC, hit dice, weapon or blows, move, size, morale, XP, abilities, and what is left to the GM.
FOLK = (
    _foe("Acolyte", 6, "2", "mace", 12, "M", 12, 65, "mend (range touch, spell, 2 uses): heal 1d8",
         wears="scale"),
    _foe("Bandit", 8, "1", "short sword", 12, "M", 9, 15, wears="leather"),
    _foe("Berserker", 8, "1+2", "battle axe", 12, "M", None, 35, "+2 hit; immune to fear", wears="leather"),
    _foe("Bugbear", 5, "3+1", "morning star", 9, "L", 12, 120, "+2 damage; surprises -3",
         wears="hide, medium shield"),
    _foe("Cultist", 9, "1", "dagger", 12, "M", 15, 15),
    _foe("Gnoll", 5, "2", "broad sword", 9, "L", 11, 35, wears="scale, medium shield"),
    _foe("Goblin", 6, "1-1", "short sword", 6, "S", 10, 15, wears="hide"),
    _foe("Guard", 5, "1+1", "spear", 12, "M", 12, 35, wears="chainmail"),
    _foe("Hedge Wizard", 9, "2", "quarterstaff", 12, "M", 9, 120,
         "force dart (range 60 yards, spell, 3 uses): 2d4+2"),
    _foe("Hobgoblin", 5, "1+1", "long sword", 9, "M", 11, 35, wears="chainmail"),
    _foe("Knight", 3, "4", "long sword", 9, "M", 15, 120, "+1 damage", wears="plate"),
    _foe("Kobold", 7, "1/2", "dagger", 6, "S", 9, 7, wears="studded leather", speed=1),
    _foe("Lizard Man", 5, "2+1", "claw 1d2/claw 1d2/bite 1d6", 6, "M", 14, 65, note="Swims at 12."),
    _foe("Orc", 6, "1", "scimitar", 9, "M", 11, 15, wears="scale"),
)

GIANTS = (
    _foe("Fire Giant", -1, "15+1d4+1", "sword 2d10+10", 12, "H", 15, 8_000,
         "boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning",
         "Plain fire and a red dragon's breath do nothing to it, and other fire 1 less a die."),
    _foe("Frost Giant", 0, "14+1d4", "axe 2d8+9", 12, "H", 13, 7_000,
         "immune to cold; boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning"),
    _foe("Hill Giant", 3, "12+1d2", "club 2d6+7", 12, "H", 13, 3_000,
         "boulder (range 200 yards, attack roll, 3 uses): 2d8 bludgeoning"),
    _foe("Minotaur", 6, "6+3", "horn 2d4/axe 2d4", 12, "L", 13, 1_400,
         note="A charge of 30 feet doubles its horns' damage."),
    _foe("Ogre", 5, "4+1", "club 1d10", 9, "L", 11, 270),
    _foe("Troll", 4, "6+6", "claw 1d4+4/claw 1d4+4/bite 1d8+4", 12, "L", 14, 1_400,
         "regenerates 3 unless fire, acid", "Severed limbs fight on."),
)

BEASTS = (
    _foe("Bear", 6, "5+5", "claw 1d6/claw 1d6/bite 1d8", 12, "L", 9, 420, "on claw 18+: 2d6",
         "Fights on for 1d4 rounds at 0 to -8 hp."),
    _foe("Boar", 7, "3+3", "tusk 3d4", 15, "S", 9, 175, note="Fights on until -7 hp."),
    _foe("Constrictor", 6, "3+2", "bite 1/coil 1d3", 9, "M", 8, 175, "on coil hit: grab for 1d3"),
    _foe("Crocodile", 5, "3", "bite 2d4/tail 1d12", 6, "L", 9, 65, "surprises -2", "Swims at 12.", speed=-1),
    _foe("Dire Wolf", 6, "4+4", "bite 2d4", 18, "L", 10, 175, speed=1),
    _foe("Giant Ant", 3, "2", "bite 1d6", 18, "T", 9, 35),
    _foe("Giant Beetle", 3, "3", "bite 2d4", 6, "M", 12, 65, speed=-1),
    _foe("Giant Centipede", 9, "1/4", "bite 0", 15, "T", 6, 35, "on hit: save poison +4 or paralyzed",
         "The paralysis lasts 2d6 hours.", hp="2"),
    _foe("Giant Rat", 7, "1/2", "bite 1d3", 12, "T", 6, 15,
         "on wound: roll d100 (1-5: save poison or diseased lasting)", speed=1),
    _foe("Giant Scorpion", 3, "5+5", "claw 1d10/claw 1d10/sting 1d4", 15, "M", 11, 650,
         "on sting wound: save poison or dead", "A claw may keep its hold, for 1d10 a round."),
    _foe("Giant Spider", 4, "4+4", "bite 1d8", 3, "L", 13, 650, "on wound: save poison or dead",
         "Moves at 12 in its web, which holds whoever blunders in.", speed=2),
    _foe("Stirge", 8, "1+1", "beak 1d3", 18, "S", 8, 175, "on wound: 1d4 each round for 5 rounds; flies",
         "It clings as it drinks, and leaves once it has had 12 hp.", thac0=17, speed=2),
    _foe("Viper", 6, "2+1", "bite 1", 15, "S", 8, 175, "on wound: save poison or 3d4 poison",
         "Venoms differ, and the worst kill.", speed=2),
    _foe("Wolf", 7, "3", "bite 1d4+1", 18, "S", 10, 65, "+1 saves against charm", speed=2),
)

# One for each row of the turning table, in its order.
UNDEAD = (
    _foe("Skeleton", 7, "1", "spear", 12, "M", None, 65,
         "undead; immune to cold; half from slashing, piercing"),
    _foe("Zombie", 8, "2", "slam 1d8", 6, "M", None, 65, "undead; immune to cold, death",
         "Always strikes last.", speed=-3),
    _foe("Ghoul", 6, "2", "claw 1d3/claw 1d3/bite 1d6", 9, "M", 11, 175,
         "undead; on wound: save paralysis or paralyzed 1d6+2 rounds except elves"),
    _foe("Shadow", 7, "3+3", "touch 1d4+1", 12, "M", None, 420,
         "undead; needs +1; immune to cold; on hit: lose 1 strength",
         "90% unseen except in bright light. Those whom it drains become shadows."),
    _foe("Wight", 5, "4+3", "touch 1d4", 12, "M", 14, 1_400,
         "undead; needs silver; immune to cold, paralysis; on hit: drain 1", "Its slain rise as wights."),
    _foe("Ghast", 4, "4", "claw 1d4/claw 1d4/bite 1d8", 15, "M", 13, 650,
         "undead; on wound: save paralysis or paralyzed 1d6+4 rounds; aura: save poison or sickened (-2 hit)",
         "Cold iron does it double damage."),
    _foe("Wraith", 4, "5+3", "touch 1d6", 24, "M", 15, 2_000,
         "undead; needs silver; halves silver weapons; immune to cold, death, paralysis; on hit: drain 1; "
         "flies", "Powerless in sunlight."),
    _foe("Mummy", 3, "6+3", "slam 1d12", 6, "M", 15, 3_000,
         "undead; needs +1; halves weapons; immune to cold; on wound: diseased lasting; "
         "aura: save spell or paralyzed 1d4 rounds",
         "Fire does 1 more a die. Humans save against its dread at +2. Its rot stops magical healing.",
         speed=-2),
    _foe("Spectre", 2, "7+3", "touch 1d8", 30, "M", 15, 3_000,
         "undead; needs +1; immune to cold, paralysis; on hit: drain 2; flies",
         "Passes through walls. Powerless in daylight."),
    _foe("Vampire", 1, "8+3", "slam 1d6+4", 12, "M", 16, 8_000,
         "undead; needs +1; immune to paralysis; half from cold, lightning; regenerates 3; "
         "on hit: drain 2; gaze (range 30 feet, mind): save spell -2 or charmed",
         "Becomes a bat, or at 0 hp a mist that drifts to its coffin. Sunlight or a stake ends it.", speed=2),
    _foe("Ghost", 0, "10", "touch 0", 9, "M", None, 7_000,
         "undead; needs silver; halves silver weapons; on hit: aged lasting; aura: save spell or afraid; "
         "flies",
         "A touch ages 10 to 40 years, and the fright 10; priests past level 6 feel no fright. "
         "Only spells from the Ethereal reach it. It may possess a victim."),
    _foe("Lich", 0, "11", "touch 1d10", 6, "M", 17, 8_000,
         "undead; needs +1; immune to cold, lightning, death, weakness; "
         "on hit: save paralysis or paralyzed lasting; "
         "aura: save spell or afraid 5d4 rounds if up to 4 hit dice; "
         "casts magic missile x3, web, fireball x2, lightning bolt, slow, ice storm, cone of cold, hold "
         "monster at level 18", "Its spells are a sample. It returns unless its phylactery is destroyed."),
)

HORRORS = (
    _foe("Basilisk", 4, "6+1", "bite 1d10", 6, "M", 12, 1_400,
         "gaze (range 30 feet): save petrification or petrified lasting",
         "A mirror can turn its gaze on itself.", speed=-2),
    _foe("Cockatrice", 6, "5", "beak 1d3", 18, "S", 11, 650,
         "on wound: save petrification or petrified lasting; flies"),
    _foe("Gargoyle", 5, "4+4", "claw 1d3/claw 1d3/bite 1d6/horn 1d4", 15, "M", 11, 420, "needs +1; flies",
         "Passes for a statue."),
    _foe("Gelatinous Cube", 8, "4", "touch 2d4", 6, "L", 10, 650,
         "immune to lightning, sleep, hold, fear; on hit: save paralysis or paralyzed 5d4 rounds; "
         "surprises -3", "Cold does it only 1d4 and slows it, and nothing if it saves.", speed=-3),
    _foe("Harpy", 7, "7", "talon 1d3/talon 1d3/club 1d6", 15, "M", 13, 975,
         "song (range 100 yards, area 30 feet, mind, once a fight): save spell or charmed except friends; "
         "flies", "The song holds only while it is sung. Its touch also charms."),
    _foe("Hell Hound", 4, "4", "bite 1d10", 12, "M", 13, 420,
         "immune to fire; breath (range 10 yards, 50% of turns): 4 fire, save breath for half; "
         "on 20: 4 fire, save breath for half; surprises -5", "Half the time it sees the invisible.",
         speed=1),
    _foe("Manticore", 4, "6+3", "claw 1d3/claw 1d3/bite 1d8", 18, "H", 13, 975,
         "tail spikes (range 180 yards, 1d6 targets, attack roll, 4 uses): 1d6 piercing; flies",
         "A volley is 1d6 spikes, which may all go at one target."),
    _foe("Owlbear", 5, "5+2", "claw 1d6/claw 1d6/beak 2d6", 12, "L", 11, 420, "on claw 18+: grab for 2d4",
         "Fights on for 1d4 rounds at 0 to -8 hp."),
    _foe("Rust Monster", 2, "5", "feeler 0/feeler 0", 18, "M", 9, 270, "on hit: ruin metal",
         "Metal weapons that strike it rust too. It stops to eat dropped metal."),
    _foe("Werewolf", 5, "4+3", "bite 2d4", 15, "M", 12, 420, "needs silver", _CURSE, speed=1),
)

DRAGONS = (
    _foe("Black Dragon", 1, "12", "claw 1d6+4/claw 1d6+4/bite 3d6+4", 30, "G", 17, 7_000,
         "immune to acid; breath (line 60 feet, every 3 rounds): 8d4+4 acid, save breath for half; flies",
         _AGE),
    _foe("Blue Dragon", 0, "14", "claw 1d8+4/claw 1d8+4/bite 3d8+4", 30, "G", 17, 10_000,
         "immune to lightning; "
         "breath (line 100 feet, every 3 rounds): 8d8+4 lightning, save breath for half; flies", _AGE),
    _foe("Red Dragon", -3, "15", "claw 1d10+4/claw 1d10+4/bite 3d10+4", 30, "G", 17, 11_000,
         "immune to fire; breath (cone 90 feet, every 3 rounds): 8d10+4 fire, save breath for half; flies",
         _AGE),
    _foe("White Dragon", 1, "11", "claw 1d6+4/claw 1d6+4/bite 2d8+4", 40, "H", 15, 6_000,
         "immune to cold; breath (cone 70 feet, every 3 rounds): 4d6+4 cold, save breath for half; flies",
         _AGE),
    _foe("Wyvern", 3, "7+7", "bite 2d8/sting 1d6", 24, "G", 14, 1_400,
         "on sting wound: save poison or dead; flies"),
)

# For HiveWorld at levels 1 to 3. Each AC gives hide or leather, since copper makes a fight long.
HIVE = (
    _foe("Ant Forager", 8, "1", "bite 1d6", 15, "S", 10, 15, ep=1),
    _foe("Ant Soldier", 7, "1+2", "bite 2d4", 15, "M", 12, 35, ep=2),
    _foe("Blister Beetle", 7, "1+2", "bite 1d6", 9, "M", 10, 65,
         "on hit: wear 3; spray (cone 20 feet, 1 use): 1d6 acid, save breath for half", ep=1, speed=-1),
    _foe("Hive Raider", 8, "1", "spear", 12, "M", 9, 15, ep=2),
    _foe("Hunting Wasp", 8, "1", "sting 1d4", 21, "S", 10, 65,
         "on wound: save poison +2 or paralyzed 1d3 rounds; flies", ep=2, speed=2),
    _foe("Mantis", 8, "3", "claw 1d6/claw 1d6", 15, "L", 12, 120, ep=4, speed=2),
    _foe("Outcast Terry", 8, "1", "dagger", 12, "M", 8, 35, "on wound: save poison or 1d4 poison",
         ep=4, speed=2),
    _foe("Renegade Bull", 7, "3", "battle axe", 12, "M", 14, 65, "+1 damage", ep=5),
    _foe("Rogue Miner", 7, "1", "pick", 12, "M", 9, 35, "on hit: wear 2", ep=1),
    _foe("Trapdoor Spider", 8, "1+2", "bite 1d6", 12, "M", 9, 120,
         "on wound: save poison or 1d6 poison; "
         "web (range 30 feet, 1 use): save breath or entangled 1d3 rounds; surprises -4", ep=3, speed=1),
    _foe("Tunnel Grub", 8, "1/2", "bite 1d4", 3, "S", 7, 7, ep=1, speed=-1),
    _foe("Wild Touched", 8, "1+1", "quarterstaff", 12, "M", 10, 120,
         "mind spike (range 30 yards, mind, 2 uses): 2d4, save spell for half", ep=4),
)
# fmt: on

_ALL = FOLK + GIANTS + BEASTS + UNDEAD + HORRORS + DRAGONS + HIVE
STARTERS = tuple(sorted(_ALL, key=lambda it: it.name))
