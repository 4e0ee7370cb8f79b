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
    blows = [] if weapon else [blow.rpartition(" ") for blow in armed_with.split("/")]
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
_DAZZLED = "while in daylight: -1 hit"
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
    _foe("Bullywug", 6, "1", "claw 1d2/claw 1d2/bite 1d4+1", 3, "S", 10, 65, "surprises -2",
         "Swims at 15. Hops 30 feet to attack at +1."),
    _foe("Centaur", 5, "4", "club 1d6/hoof 1d6/hoof 1d6", 18, "L", 13, 175),
    _foe("Cultist", 9, "1", "dagger", 12, "M", 15, 15),
    _foe("Derro", 5, "3", "short sword", 9, "S", 12, 975, "magic resistance 30%",
         "Some shoot poisoned bolts. Sunlight sickens it.", wears="studded leather"),
    _foe("Dryad", 9, "2", "dagger", 12, "M", 12, 975,
         "magic resistance 50%; charm (range 120 yards, spell, mind, 3 uses): save spell -3 or charmed",
         "Steps from any tree to her own oak."),
    _foe("Dwarf", 4, "1", "battle axe", 6, "S", 13, 175,
         "+1 hit against orcs, goblins, hobgoblins; +4 defense against ogres, trolls, giants",
         "Saves better against poison and magic, by its Constitution.",
         wears="chainmail, medium shield", thac0=20),
    _foe("Flind", 5, "2+3", "club", 12, "M", 11, 120, "+1 hit",
         "One with a flindbar strikes twice for 1d4, and may disarm.", wears="chainmail"),
    _foe("Gnoll", 5, "2", "broad sword", 9, "L", 11, 35, wears="scale, medium shield"),
    _foe("Goblin", 6, "1-1", "short sword", 6, "S", 10, 15, _DAZZLED, wears="hide"),
    _foe("Guard", 5, "1+1", "spear", 12, "M", 12, 35, wears="chainmail"),
    _foe("Hedge Wizard", 9, "2", "quarterstaff", 12, "M", 9, 120,
         "force dart (range 60 yards, spell, 3 uses): 2d4+2"),
    _foe("Hobgoblin", 5, "1+1", "long sword", 9, "M", 11, 35, wears="chainmail"),
    _foe("Knight", 3, "4", "long sword", 9, "M", 15, 120, "+1 damage", wears="plate"),
    _foe("Kobold", 7, "1/2", "dagger", 6, "S", 9, 7, _DAZZLED, wears="studded leather", speed=1),
    _foe("Lizard King", 3, "8", "trident 3d6+2", 9, "L", 16, 975,
         note="Swims at 15. A hit by 5 or more does double damage, and at least 15."),
    _foe("Lizard Man", 5, "2+1", "claw 1d2/claw 1d2/bite 1d6", 6, "M", 14, 65, note="Swims at 12."),
    _foe("Orc", 6, "1", "scimitar", 9, "M", 11, 15, _DAZZLED, wears="scale"),
    _foe("Orog", 4, "3", "two-handed sword", 6, "M", 13, 65, wears="splint"),
    _foe("Sahuagin", 5, "2+2", "trident", 12, "M", 12, 175,
         note="Swims at 24, and in water may claw, rake and bite instead. Some throw nets."),
    _foe("Satyr", 5, "5", "butt 2d4", 18, "M", 13, 975, "magic resistance 50%; surprises -2",
         "One in a band has pipes that charm, frighten or put to sleep."),
    _foe("Troglodyte", 5, "2", "claw 1d2/claw 1d2/bite 1d4+1", 12, "M", 11, 120,
         "surprises -4; aura: save poison or lose 1d6 strength", "The stench wears off in 10 rounds."),
)

GIANTS = (
    _foe("Cloud Giant", 0, "16+1d6+1", "morning star 6d4+11", 15, "H", 17, 10_000,
         "boulder (range 240 yards, attack roll, 3 uses): 2d12 bludgeoning"),
    _foe("Ettin", 3, "10", "left club 2d6/right club 3d6", 12, "H", 14, 3_000,
         "surprised only on 1 or less", "Unarmed, it strikes for 1d10 and 2d6."),
    _foe("Fire Giant", -1, "15+1d4+1", "sword 2d10+10", 12, "H", 15, 8_000,
         "boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning",
         "Plain fire and a red dragon's breath do nothing to it, and other fire 1 less a die."),
    _foe("Frost Giant", 0, "14+1d4", "axe 2d8+9", 12, "H", 13, 7_000,
         "immune to cold; boulder (range 200 yards, attack roll, 3 uses): 2d10 bludgeoning"),
    _foe("Hill Giant", 3, "12+1d2", "club 2d6+7", 12, "H", 13, 3_000,
         "boulder (range 200 yards, attack roll, 3 uses): 2d8 bludgeoning"),
    _foe("Merrow", 4, "4+4", "claw 1d6/claw 1d6/bite 2d4", 6, "L", 11, 420,
         note="Swims at 12, and attacks from hiding."),
    _foe("Minotaur", 6, "6+3", "horn 2d4/axe 2d4", 12, "L", 13, 1_400,
         note="A charge of 30 feet doubles its horns' damage."),
    _foe("Ogre", 5, "4+1", "club 1d10", 9, "L", 11, 270),
    _foe("Ogre Mage", 4, "5+2", "blade 1d12", 15, "L", 13, 650,
         "regenerates 1; frost (cone 60 feet, spell, 1 use): 8d8 cold, save spell for half; "
         "casts charm person, sleep; flies",
         "At will it is invisible, makes darkness or takes a man's shape. Once a day it turns to gas."),
    _foe("Scrag", 3, "5+5", "claw 1d4+1/claw 1d4+1/bite 3d4", 3, "L", 14, 650,
         "while in water: regenerates 3", "Swims at 12. Only fresh water mends it."),
    _foe("Stone Giant", 0, "14+1d3", "club 2d6+8", 12, "H", 16, 7_000,
         "boulder (range 300 yards, attack roll, 3 uses): 3d10 bludgeoning",
         "Catches nine in ten of the rocks thrown at it."),
    _foe("Storm Giant", -6, "19+1d6+1", "sword 3d10+12", 15, "G", 17, 14_000,
         "immune to lightning; bolt (line 80 feet, spell, 1 use): 15d6 lightning, save spell for half",
         "Calls lightning, levitates, and rules wind and weather.", thac0=3),
    _foe("Troll", 4, "6+6", "claw 1d4+4/claw 1d4+4/bite 1d8+4", 12, "L", 14, 1_400,
         "regenerates 3 unless fire, acid", "Severed limbs fight on."),
    _foe("Verbeeg", 4, "5+5", "club 1d6+3/club 1d6+3", 18, "L", 13, 270),
    _foe("Yeti", 6, "4+4", "claw 1d6/claw 1d6", 15, "L", 13, 420, "on 20: 2d8 cold",
         "Fire does it half as much again. Its stare paralyzes those whom it surprises."),
)

BEASTS = (
    _foe("Bear", 6, "5+5", "claw 1d6/claw 1d6/bite 1d8", 12, "L", 9, 420,
         "on claw 18+: 2d6; fights on for 1d4 rounds to -8 hp"),
    _foe("Black Bear", 7, "3+3", "claw 1d3/claw 1d3/bite 1d6", 12, "M", 9, 175, "on claw 18+: 2d4"),
    _foe("Blink Dog", 5, "4", "bite 1d6", 12, "M", 11, 270,
         note="Blinks about, and three times in four attacks from the rear."),
    _foe("Boar", 7, "3+3", "tusk 3d4", 15, "S", 9, 175, "fights on to -6 hp"),
    _foe("Brown Bear", 6, "5+5", "claw 1d6/claw 1d6/bite 1d8", 12, "L", 9, 420,
         "on claw 18+: 2d6; fights on for 1d4 rounds to -8 hp"),
    _foe("Cave Bear", 6, "6+6", "claw 1d8/claw 1d8/bite 1d12", 12, "H", 9, 650,
         "on claw 18+: 2d8; fights on for 1d4 rounds to -8 hp"),
    _foe("Constrictor", 6, "3+2", "bite 1/coil 1d3", 9, "M", 8, 175, "on coil hit: grab for 1d3"),
    _foe("Crocodile", 5, "3", "bite 2d4/tail 1d12", 6, "L", 9, 65, "surprises -2", "Swims at 12.", speed=-1),
    _foe("Dire Wolf", 6, "4+4", "bite 2d4", 18, "L", 10, 175, speed=1),
    _foe("Giant Bat", 8, "1", "bite 1d4", 18, "M", 6, 35, "flies",
         "Missiles are at -3, unless the shooter has Dexterity 13."),
    _foe("Giant Crab", 3, "3", "claw 2d4/claw 2d4", 9, "L", 13, 65, "surprises -3"),
    _foe("Giant Crayfish", 4, "4+4", "claw 2d6/claw 2d6", 6, "L", 13, 175, "surprises -2", "Swims at 12."),
    _foe("Giant Crocodile", 4, "7", "bite 3d6/tail 2d10", 6, "H", 11, 1_400, "surprises -2", "Swims at 12."),
    _foe("Giant Frog", 7, "2", "bite 1d6", 3, "S", 8, 175, "surprises -3",
         "Leaps 100 feet. Its tongue draws prey in, and a 20 swallows the small."),
    _foe("Giant Lizard", 5, "3+1", "bite 1d8", 15, "H", 9, 175, "on 20: 1d8 and grab for 2d8"),
    _foe("Giant Rat", 7, "1/2", "bite 1d3", 12, "T", 6, 15,
         "on wound: roll d100 (1-5: save poison or diseased lasting)", speed=1),
    _foe("Giant Toad", 6, "2+4", "bite 2d4", 6, "M", 7, 120, note="Hops 60 feet to attack."),
    _foe("Horse", 7, "3", "hoof 1d2/hoof 1d2", 24, "L", 6, 65),
    _foe("Lion", 6, "5+2", "claw 1d4/claw 1d4/bite 1d10", 12, "M", 9, 650,
         note="If both claws hit, it rakes twice for 1d6+1. A male is AC 5 in front."),
    _foe("Polar Bear", 6, "8+8", "claw 1d10/claw 1d10/bite 2d6", 12, "H", 9, 1_400,
         "on claw 18+: 3d6; fights on for 1d4+1 rounds to -12 hp"),
    _foe("Rat", 7, "1/4", "bite 1", 15, "T", 3, 7,
         "on wound: roll d100 (1-5: save poison or diseased lasting)"),
    _foe("Stirge", 8, "1+1", "beak 1d3", 18, "S", 8, 175, "on wound: 1d4 each round for 5 rounds; flies",
         "It clings as it drinks, and leaves once it has had 12 hp.", thac0=17, speed=2),
    _foe("Tiger", 6, "5+5", "claw 1d4+1/claw 1d4+1/bite 1d10", 12, "L", 9, 650,
         note="If both claws hit, it rakes twice for 2d4."),
    _foe("Viper", 6, "2+1", "bite 1", 15, "S", 8, 175, "on wound: save poison or 3d4 poison",
         "Venoms differ, and the worst kill.", speed=2),
    _foe("War Dog", 6, "2+2", "bite 2d4", 12, "M", 9, 65),
    _foe("Warhorse", 7, "3+3", "hoof 1d8/hoof 1d8", 15, "L", 6, 120),
    _foe("Wild Dog", 7, "1+1", "bite 1d4", 15, "S", 6, 35),
    _foe("Winter Wolf", 5, "6", "bite 2d4", 18, "L", 13, 975,
         "immune to cold; breath (cone 10 feet, every 10 rounds): 6d4 cold, save breath for half",
         "Fire does 1 more a die."),
    _foe("Wolf", 7, "3", "bite 1d4+1", 18, "S", 10, 65, "+1 saves against charm", speed=2),
    _foe("Worg", 6, "3+3", "bite 2d4", 18, "M", 11, 120),
)

VERMIN = (
    _foe("Ankheg", 2, "5", "bite 3d6", 12, "L", 9, 420,
         "on hit: grab for 1d4 acid; spit (range 30 feet, 1 use): 8d4 acid, save poison for half",
         "Burrows at 6. Its underside is AC 4. It spits only when desperate."),
    _foe("Boring Beetle", 3, "5", "bite 5d4", 6, "L", 14, 175),
    _foe("Carrion Crawler", 3, "3+1",
         "tentacle 0/tentacle 0/tentacle 0/tentacle 0/tentacle 0/tentacle 0/tentacle 0/tentacle 0", 12, "L",
         None, 420, "on hit: save paralysis or paralyzed; on both tentacles: 1d2 only paralyzed",
         "Its body is AC 7. The paralysis lasts 2d6 turns, and the 1d2 is its bite."),
    _foe("Fire Beetle", 4, "1+2", "bite 2d4", 12, "S", 12, 35,
         note="Its three glands glow for 1d6 days after its death."),
    _foe("Giant Ant", 3, "2", "bite 1d6", 18, "T", 9, 35),
    _foe("Giant Beetle", 3, "3", "bite 2d4", 6, "M", 12, 65, speed=-1),
    _foe("Giant Centipede", 9, "1/4", "bite 0", 15, "T", 6, 35, "on hit: save poison +4 or paralyzed",
         "The paralysis lasts 2d6 hours.", hp="2"),
    _foe("Giant Leech", 9, "2", "bite 1d4", 3, "S", 7, 120, "on wound: 2 each round",
         "In water its bite is seldom felt. Half carry disease."),
    _foe("Giant Scorpion", 3, "5+5", "claw 1d10/claw 1d10/sting 1d4", 15, "M", 11, 650,
         "on sting wound: save poison or dead", "A claw may keep its hold, for 1d10 a round."),
    _foe("Giant Spider", 4, "4+4", "bite 1d8", 3, "L", 13, 650, "on wound: save poison or dead",
         "Moves at 12 in its web, which holds whoever blunders in.", speed=2),
    _foe("Huge Spider", 6, "2+2", "bite 1d6", 18, "M", 8, 270,
         "on wound: save poison +1 or poisoned (at the end: 15 poison) 15 rounds; surprises -6",
         "Leaps 30 feet."),
    _foe("Large Spider", 8, "1+1", "bite 1", 6, "S", 7, 175,
         "on wound: save poison +2 or poisoned (at the end: 15 poison) 15 rounds", "Moves at 15 in its web."),
    _foe("Phase Spider", 7, "5+5", "bite 1d6", 6, "H", 15, 1_400, "on wound: save poison -2 or dead",
         "Ethereal except as it bites, so only those who beat its initiative can strike it."),
    _foe("Purple Worm", 6, "15", "bite 2d12/sting 2d10", 9, "G", 12, 13_000,
         "on bite hit by 4: swallow and digested (at the end: dead) 6 rounds; "
         "on sting wound: save poison or dead",
         "Burrows at 9. Inside it is AC 9. Clear digested from one who gets out."),
    _foe("Stag Beetle", 3, "7", "bite 4d4/horn 1d10/horn 1d10", 6, "L", 13, 975),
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
         "on hit: drain 2; gaze (range 30 feet, mind): save spell -2 or charmed; "
         "while in daylight: each round: dead",
         "Becomes a bat, or at 0 hp a mist that drifts to its coffin. A stake ends it.", speed=2),
    _foe("Ghost", 0, "10", "touch 0", 9, "M", None, 7_000,
         "undead; needs silver; halves silver weapons; on hit: aged lasting; "
         "aura: save spell or afraid 20 rounds; flies",
         "A touch ages 10 to 40 years, and the fright 10; priests past level 6 feel no fright. "
         "Only spells from the Ethereal reach it. It may possess a victim."),
    _foe("Lich", 0, "11", "touch 1d10", 6, "M", 17, 8_000,
         "undead; needs +1; immune to cold, lightning, death, weakness; "
         "on hit: save paralysis or paralyzed lasting; "
         "aura: save spell or afraid 5d4 rounds if up to 4 hit dice; "
         "casts magic missile x3, web, fireball x2, lightning bolt, slow, ice storm, cone of cold, hold "
         "monster at level 18", "Its spells are a sample. It returns unless its phylactery is destroyed."),
)

RARER_UNDEAD = (
    _foe("Banshee", 0, "7", "touch 1d8", 15, "M", 13, 4_000,
         "undead; needs +1; magic resistance 50%; immune to cold, lightning; "
         "aura: save spell or afraid 10 rounds; wail (cone 30 feet, 1 use): save death or dead except undead",
         "She wails only in the dark, at all within 30 feet."),
    _foe("Juju Zombie", 6, "3+12", "slam 3d4", 9, "M", None, 975,
         "undead; needs +1; immune to cold, lightning, death; half from piercing, bludgeoning, fire; "
         "ignores magic missile; turned as 8 hit dice", thac0=15),
    _foe("Lacedon", 6, "2", "claw 1d3/claw 1d3/bite 1d6", 9, "M", 11, 175,
         "undead; on wound: save paralysis or paralyzed 1d6+2 rounds except elves", "Its move is swimming."),
    _foe("Monster Zombie", 6, "6", "slam 4d4", 9, "L", None, 650,
         "undead; immune to cold, death; turned as 6 hit dice", "Always strikes last.", speed=-3),
)

HORRORS = (
    _foe("Basilisk", 4, "6+1", "bite 1d10", 6, "M", 12, 1_400,
         "gaze (range 30 feet): save petrification or petrified lasting",
         "A mirror can turn its gaze on itself.", speed=-2),
    _foe("Behir", 4, "12", "bite 2d4/coil 1d4+1", 15, "G", 15, 7_000,
         "immune to lightning, poison; "
         "breath (line 20 feet, every 10 rounds): 24 lightning, save breath for half; on coil hit: grab",
         "Six talons of 1d6 tear at what it holds. A 20 swallows a man."),
    _foe("Bulette", -2, "9", "bite 4d12/claw 3d6/claw 3d6", 14, "L", 11, 4_000,
         note="Burrows, and may leap to strike with four claws. AC 4 at the eyes, and 6 under the crest."),
    _foe("Chimera", 5, "9", "claw 1d3/claw 1d3/horn 1d4/horn 1d4/bite 2d4/bite 3d4", 18, "L", 13, 5_000,
         "breath (range 5 yards, 6 uses, 50% of turns): 3d8 fire, save breath for half; flies",
         "AC 2 in front and 6 behind. Its other heads may attack as it breathes."),
    _foe("Cockatrice", 6, "5", "beak 1d3", 18, "S", 11, 650,
         "on wound: save petrification or petrified lasting; flies"),
    _foe("Doppelganger", 5, "4", "slam 1d12", 9, "M", 13, 420, "immune to sleep, charm; saves as warrior 10",
         "Reads thoughts and takes anyone's shape."),
    _foe("Ettercap", 6, "5", "claw 1d3/claw 1d3/bite 1d8", 12, "M", 13, 650,
         "on bite wound: save poison or poisoned (at the end: dead) 25 rounds", "Sets snares of silk."),
    _foe("Gargoyle", 5, "4+4", "claw 1d3/claw 1d3/bite 1d6/horn 1d4", 15, "M", 11, 420, "needs +1; flies",
         "Passes for a statue."),
    _foe("Gelatinous Cube", 8, "4", "touch 2d4", 6, "L", 10, 650,
         "immune to lightning, sleep, hold, fear; on hit: save paralysis or paralyzed 5d4 rounds; "
         "surprises -3", "Cold does it only 1d4 and slows it, and nothing if it saves.", speed=-3),
    _foe("Gorgon", 2, "8", "horn 2d6", 12, "L", 9, 1_400,
         "breath (cone 60 feet, 4 uses): save petrification or petrified lasting"),
    _foe("Green Hag", -2, "9", "claw 1d2+6/claw 1d2+6", 12, "M", 17, 4_000,
         "magic resistance 35%; surprises -5",
         "Mimics voices. At will she is invisible, changes her looks, or weakens a foe."),
    _foe("Griffon", 3, "7", "claw 1d4/claw 1d4/beak 2d8", 30, "L", 11, 650, "flies"),
    _foe("Harpy", 7, "7", "talon 1d3/talon 1d3/club 1d6", 15, "M", 13, 975,
         "song (range 100 yards, area 30 feet, mind, once a fight): save spell or charmed except friends; "
         "flies", "The song holds only while it is sung. Its touch also charms."),
    _foe("Hell Hound", 4, "4", "bite 1d10", 12, "M", 13, 420,
         "immune to fire; breath (range 10 yards, 50% of turns): 4 fire, save breath for half; "
         "on 20: 4 fire, save breath for half; surprises -5", "Half the time it sees the invisible.",
         speed=1),
    _foe("Hippogriff", 5, "3+3", "claw 1d6/claw 1d6/beak 1d10", 36, "L", 9, 175, "flies"),
    _foe("Hydra", 5, "5", "bite 1d6/bite 1d6/bite 1d6/bite 1d6/bite 1d6", 9, "G", 9, 2_000,
         note="Five heads: each 8 damage takes one, and its bite. At most four reach one foe.", hp="40"),
    _foe("Jackalwere", 4, "4", "bite 2d4", 12, "S", 11, 270, "needs +1",
         "Cold iron also harms it. Its gaze puts the unwary to sleep."),
    _foe("Lamia", 3, "9", "dagger", 24, "M", 14, 3_000,
         "caress (range touch, attack roll): lose 1 wisdom; casts charm person",
         "The Wisdom is lost for good. Once a day each: mirror image, suggestion and illusion."),
    _foe("Manticore", 4, "6+3", "claw 1d3/claw 1d3/bite 1d8", 18, "H", 13, 975,
         "tail spikes (range 180 yards, 1d6 targets, attack roll, 4 uses): 1d6 piercing; flies",
         "A volley is 1d6 spikes, which may all go at one target."),
    _foe("Medusa", 5, "6", "snakes 1d4", 9, "M", 13, 2_000,
         "gaze (range 30 feet): save petrification or petrified lasting; "
         "on snakes wound: save poison or dead", "A mirror can turn her gaze on herself."),
    _foe("Mimic", 7, "7", "slam 3d4", 3, "L", 15, 975, "immune to acid; surprises -4; on hit: grab",
         "Passes for a chest or a door. Whatever touches it sticks, until alcohol frees it."),
    _foe("Otyugh", 3, "6", "tentacle 1d8/tentacle 1d8/bite 1d4+1", 6, "M", 14, 650,
         "never surprised; on bite wound: roll d10 (1-9: diseased lasting)",
         "A tentacle may hold on, for 1d3+1 a round."),
    _foe("Owlbear", 5, "5+2", "claw 1d6/claw 1d6/beak 2d6", 12, "L", 11, 420,
         "on claw 18+: grab for 2d4; fights on for 1d4 rounds to -8 hp"),
    _foe("Pegasus", 6, "4", "hoof 1d8/hoof 1d8/bite 1d3", 48, "L", 11, 175, "flies"),
    _foe("Peryton", 7, "4", "antlers 4d4", 21, "M", 16, 270, "needs +1; +2 hit; flies",
         "A dive does double damage."),
    _foe("Roc", 4, "18", "talon 3d6/talon 3d6", 30, "G", 11, 10_000, "flies; on both talons: grab",
         "It may use its beak instead, for 4d6."),
    _foe("Roper", 0, "10", "bite 5d4", 3, "L", 15, 10_000,
         "magic resistance 80%; immune to lightning; half from cold; "
         "strand (range 50 feet, attack roll, 6 uses): grab",
         "A strand drags 10 feet a round, and halves Strength unless a save against poison is made. "
         "Saves at -4 against fire."),
    _foe("Rust Monster", 2, "5", "feeler 0/feeler 0", 18, "M", 9, 270, "on hit: ruin metal",
         "Metal weapons that strike it rust too. It stops to eat dropped metal."),
    _foe("Shambling Mound", 0, "8", "arm 2d8/arm 2d8", 6, "L", 17, 6_000,
         "immune to fire, lightning, bludgeoning; half from cold, slashing, piercing; on both arms: grab",
         "Whom it holds smothers in 2d4 rounds. Lightning gives it a hit die."),
    _foe("Spirit Naga", 4, "9", "bite 1d3", 12, "H", 14, 5_000,
         "on wound: save poison or dead; gaze (range 30 feet, mind): save paralysis or charmed; "
         "casts magic missile x2, sleep, web, lightning bolt at level 5",
         "Its spells are a sample: it is a wizard of level 5 and a priest of level 4."),
    _foe("Treant", 0, "9", "branch 3d6/branch 3d6", 12, "H", 15, 4_000, "never surprised",
         "Wakes two trees to fight for it. Fire hits it at +4 and does 1 more a die, and it saves at -4."),
    _foe("Unicorn", 2, "4+4", "hoof 1d6/hoof 1d6/horn 1d12", 24, "L", 14, 650,
         "immune to poison, charm, hold, death; surprises -6",
         "Its horn is +2 to hit, and does 3d12 in a charge. Teleports once a day."),
    _foe("Werebear", 2, "7+3", "claw 1d3/claw 1d3/bite 2d4", 9, "L", 13, 1_400,
         "needs silver; on both claws: 2d8", _CURSE),
    _foe("Wereboar", 4, "5+2", "tusk 2d6", 12, "M", 13, 650, "needs silver", _CURSE),
    _foe("Wererat", 6, "3+1", "short sword", 12, "S", 11, 270, "needs silver", _CURSE),
    _foe("Weretiger", 3, "6+2", "claw 1d4/claw 1d4/bite 1d12", 12, "M", 13, 975, "needs silver", _CURSE),
    _foe("Werewolf", 5, "4+3", "bite 2d4", 15, "M", 12, 420, "needs silver", _CURSE, speed=1),
    _foe("Will-o'-Wisp", -8, "9", "shock 2d8", 18, "S", 17, 3_000, "flies",
         "No spell touches it but magic missile, maze and protection from evil. Its shock is lightning."),
)

OOZES = (
    _foe("Black Pudding", 6, "10", "touch 3d8", 6, "S", None, 2_000,
         "immune to acid, cold, poison; on hit: ruin metal",
         "Blows and lightning do no harm, but split it in two. It eats wood and metal."),
    _foe("Gray Ooze", 8, "3+3", "touch 2d8", 1, "M", 10, 270, "immune to fire, cold; on hit: ruin metal",
         "No spell harms it but lightning. Metal that strikes it corrodes."),
    _foe("Green Slime", 9, "2", "drip 0", 0, "S", 10, 65,
         "ignores weapons; on hit: slimed (at the end: dead) 1d4 rounds",
         "Clear slimed if it is scraped, burned, frozen or cured. It eats metal and wood."),
    _foe("Ochre Jelly", 8, "6", "touch 1d10+2", 3, "M", 10, 270, "immune to lightning",
         "Lightning splits it into two that do half damage."),
)

PLANAR = (
    _foe("Air Elemental", 2, "8", "slam 2d10", 36, "L", 15, 3_000, "needs +2; flies",
         "In the air it is +1 to hit and +4 to damage. It can become a whirlwind."),
    _foe("Djinni", 4, "7+3", "slam 2d8", 24, "L", 13, 5_000, "flies",
         "Turns invisible or to gas, makes illusions, and once a day a whirlwind."),
    _foe("Earth Elemental", 2, "8", "slam 4d8", 6, "L", 15, 2_000, "needs +2",
         "Does 2 less a die to those in air or water, and cannot cross water."),
    _foe("Efreeti", 2, "10", "slam 3d8", 24, "L", 15, 8_000, "flies",
         "Plain fire does nothing to it, and other fire 1 less a die. "
         "Turns invisible or to gas, raises a wall of fire, and grants wishes."),
    _foe("Fire Elemental", 2, "8", "touch 3d8", 12, "L", 15, 2_000, "needs +2; immune to fire",
         "Sets things alight, and cannot cross water."),
    _foe("Imp", 2, "2+2", "sting 1d4", 18, "T", 9, 1_400,
         "needs silver; magic resistance 25%; immune to cold, fire, lightning; regenerates 1; "
         "on wound: save poison or dead; flies",
         "Turns invisible, changes shape, and once a day casts suggestion."),
    _foe("Invisible Stalker", 3, "8", "vortex 4d4", 12, "L", 13, 3_000,
         "magic resistance 30%; +2 defense; surprises -6; flies",
         "The +2 does not count against those who see the invisible."),
    _foe("Nightmare", -4, "6+6", "hoof 2d4+2/hoof 2d4+2/bite 2d4", 36, "L", 13, 2_000,
         "aura: save paralysis or choking (-2 hit, -2 damage); flies", "Its hooves set things alight."),
    _foe("Quasit", 2, "3", "claw 1d2/claw 1d2/bite 1d4", 15, "T", 9, 2_000,
         "needs +1; magic resistance 25%; immune to cold, fire, lightning; regenerates 1; "
         "on claw wound: save poison or lose 1 dexterity; "
         "dread (cone 30 feet, mind, 1 use): save spell or afraid 1d4 rounds",
         "Cold iron also harms it. Turns invisible, and changes shape."),
    _foe("Rakshasa", -4, "7", "claw 1d3/claw 1d3/bite 1d4+1", 15, "M", 15, 3_000,
         "needs +1; immune to spells up to level 7; "
         "casts magic missile x3, web, lightning bolt, hold person at level 7",
         "Weapons under +3 do half damage, and a blessed crossbow bolt kills it. Its spells are a sample."),
    _foe("Salamander", 5, "7+7", "spear 1d6/tail 2d6", 9, "M", 13, 2_000,
         "needs +1; immune to fire, sleep, charm, hold; on hit: 1d6 fire",
         "Its tail is AC 3. Cold does 1 more a die."),
    _foe("Water Elemental", 2, "8", "wave 5d6", 6, "L", 15, 2_000, "needs +2",
         "Swims at 18. Out of water it does 1 less a die."),
    _foe("Water Weird", 4, "3+3", "lash 0", 12, "L", 13, 420,
         "half from fire; takes at most 1 from slashing, piercing; on hit: save paralysis or grab",
         "It drowns whom it holds. "
         "It forms again in 2 rounds, unless purify water is cast.", thac0=15),
    _foe("Xorn", -2, "7+7", "claw 1d3/claw 1d3/claw 1d3/bite 6d4", 9, "M", 16, 4_000,
         "immune to fire, cold; half from lightning, slashing; surprises -5", "Passes through stone."),
)

DRAGONS = (
    _foe("Black Dragon", 1, "12", "claw 1d6+4/claw 1d6+4/bite 3d6+4", 30, "G", 17, 7_000,
         "immune to acid; breath (line 60 feet, every 3 rounds): 8d4+4 acid, save breath for half; flies",
         _AGE),
    _foe("Blue Dragon", 0, "14", "claw 1d8+4/claw 1d8+4/bite 3d8+4", 30, "G", 17, 10_000,
         "immune to lightning; "
         "breath (line 100 feet, every 3 rounds): 8d8+4 lightning, save breath for half; flies", _AGE),
    _foe("Green Dragon", 0, "13", "claw 1d8+4/claw 1d8+4/bite 2d10+4", 30, "G", 15, 9_000,
         "breath (cone 50 feet, every 3 rounds): 8d6+4 poison, save breath for half; flies", _AGE),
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

GROUPED = {
    "Folk": FOLK, "Giants": GIANTS, "Beasts": BEASTS, "Vermin": VERMIN, "Undead": UNDEAD + RARER_UNDEAD,
    "Horrors": HORRORS, "Oozes": OOZES, "From other planes": PLANAR, "Dragons": DRAGONS, "HiveWorld": HIVE,
}
# fmt: on

STARTERS = tuple(sorted((one for group in GROUPED.values() for one in group), key=lambda it: it.name))
