"""What /help answers to the words that people use. To teach it another, add a row to `TIPS`.

The tests run each row's lines in order, under every ruleset that they are shown in, as a GM who plays Bran:
in a fight with an Orc, or else between fights.
"""

from collections.abc import Callable
from typing import NamedTuple

from hauberk.markup import lines
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Ruleset


class Tip(NamedTuple):
    does: str
    line: str
    applies: Callable[[Ruleset], bool] = lambda rules: True


def _class_powers(rules: Ruleset) -> bool:
    return rules.has_class_powers


def _has(character_class: str) -> Callable[[Ruleset], bool]:
    return lambda rules: character_class in rules.classes


# The words, with commas between. The first is the heading.
TIPS: dict[str, list[Tip]] = {
    "start a fight, new fight, begin, combat": [
        Tip("Open one in this channel, with you as its GM", "/encounter start"),
        Tip("Bring in every character, or let players press Join", "/encounter join character:all"),
    ],
    "add monster, add monsters, monster, monsters, enemy, enemies, foes, npc": [
        Tip("From the bestiary", "/encounter add name:Goblin count:3"),
        Tip("Of your own making", "/encounter add name:Mire Hound ac:6 hd:2 damage:1d6"),
        Tip("From a module's stat block", "/encounter paste text:Cultist: AC 8; HD 1; Dmg 1-6"),
    ],
    "end a fight, end fight, finish": [
        Tip("End it, and share out the experience", "/encounter end"),
    ],
    "initiative, turn order, next turn, end turn, skip": [
        Tip("Roll initiative, or end the turn", "/encounter next"),
        Tip("Set someone's by hand", "/encounter initiative who:Bran total:3"),
    ],
    "new character, make character, create character, hireling, henchman": [
        Tip(
            "With the usual gear", "/character create name:Wren class:fighter hp:9 kit:True", _has("fighter")
        ),
        Tip("With the usual gear", "/character create name:Wren class:Bull hp:9 kit:True", _has("Bull")),
        Tip("A follower", "/character create name:Odo class:hireling hp:5 kit:True"),
    ],
    "level up, level, levels, advance": [
        Tip("Press **Level up** when one is due, or have its hit points rolled by", "/character level"),
        Tip("Or set a level and its hit points by hand", "/character edit level:3 hp:+7"),
    ],
    "experience, xp, award, share": [
        Tip("Ending a fight shares out its foes' worth. The GM awards more", "/xp amount:500 characters:all"),
        Tip("Correct a total", "/character edit xp:+500"),
        Tip("Change someone's share", "/character edit share:half"),
    ],
    "hit points, hp, damage, hurt, trap": [
        Tip("Deal damage", "/encounter damage targets:Bran amount:1d6"),
        Tip("Set hit points outright", "/encounter set who:Bran hp:12"),
        Tip("Change the maximum", "/character edit character:Bran hp:+7"),
    ],
    "healing, cure, bandage, bind, bleeding, dying": [
        Tip("Give hit points back", "/heal targets:Bran amount:1d8"),
        Tip("Only stop the bleeding", "/heal targets:Bran amount:0"),
    ],
    "raise dead, dead, death, revive, resurrect": [
        Tip("The GM brings someone back by giving them hit points", "/encounter set who:Bran hp:1"),
    ],
    "poison, venom": [
        Tip(
            "A monster whose bite is poisonous",
            "/encounter add name:Adder hd:1 damage:1d2 abilities:on wound: save poison or dead",
        ),
        Tip("One save against it", "/save against:poison who:Bran"),
    ],
    "conditions, condition, effect, stun, prone, paralysis": [
        Tip("Lay one on", "/encounter effect targets:Orc name:stunned rounds:2"),
        Tip("Take it off", "/encounter clear targets:Orc name:stunned"),
    ],
    "area damage, fireball, breath, explosion": [
        Tip("One roll, and a save each for half", "/encounter area targets:foes damage:3d6 save:breath"),
    ],
    "range, missile, bow, shoot": [
        Tip("Take up a bow", "/character equip character:Bran weapon:short bow"),
        Tip("Range follows the distance, unless you type it", "/attack target:Orc attacker:Bran range:long"),
        Tip("Or give a penalty of your own", "/attack target:Orc attacker:Bran bonus:-2"),
    ],
    "gear, equip, armor, weapon, shield": [
        Tip("Wear and wield", "/character equip character:Bran armor:leather weapon:mace"),
        Tip("See what there is", "/rules show topic:weapons"),
    ],
    "items, item, things, potion, potions, wand, scroll, ring, inventory": [
        Tip("Carry some", "/character equip character:Bran item:2 potions of healing, ring of protection +1"),
        Tip("Press Use on your turn, or type", "/use item:potion of healing who:Bran"),
        Tip("See what there is", "/rules show topic:items"),
        Tip("Add your own", "/rules item name:rod of sparks does:2d6 lightning charges:10"),
    ],
    "ammunition, ammo, quiver": [
        Tip("Shots are counted once you have some", "/character equip character:Bran item:20 arrows"),
    ],
    "memorize, memorise, prepare spells, spell list, spellbook, slots": [
        Tip("Make a caster", "/character create name:Vex class:mage level:3", _class_powers),
        Tip(
            "Between fights, press **Memorize** on their sheet, or type",
            "/memorize spells:sleep, magic missile, web",
            _class_powers,
        ),
        Tip("With no list, any spell of the class may be cast", "/memorize spells:any"),
    ],
    "spells, spell, magic": [
        Tip("Casters press Cast, or type `/cast`. To see the spells", "/rules show topic:spells"),
        Tip("Add your own", "/rules spell name:spark does:1d6 lightning list:wizard level:1"),
        Tip("A monster with a list", "/encounter add name:Hexer abilities:casts sleep, web x2 at level 4"),
    ],
    "ambush, hide, hidden, surprise": [
        Tip("Add a foe that players cannot see", "/encounter add name:Ghoul hidden:True"),
        Tip("Spring it", "/encounter set who:Ghoul hidden:False"),
        Tip(
            "Or before round 1, press Roll surprise. Later, surprise someone by hand",
            "/encounter effect targets:Orc name:surprised rounds:1",
        ),
    ],
    "flank, rank, corridor, distance, retreat, map": [
        Tip("An attack moves you by itself. To get away", "/move how:fall-back who:Bran"),
        Tip("Fight in a corridor", "/encounter ground abreast:2"),
        Tip("Bring foes in from afar", "/encounter add name:Goblin distance:120"),
    ],
    "backstab, sneak attack, rear, charge, throw": [
        Tip(
            "The Attack menu offers a charge or a throw. A thief gets behind with **Move**. Or say so",
            "/attack target:Orc attacker:Bran facing:rear",
        ),
    ],
    "treasure, gold, coin, coins, money": [
        Tip(
            "What the beaten carried is left as loot. The GM adds more", "/loot add items:120 gp, silver key"
        ),
        Tip("See it, and take or share it", "/loot show"),
    ],
    "room, module, adventure, dungeon": [
        Tip(
            "Paste a keyed room ahead of play",
            "/prepared add name:Den text:Cultists (3): AC 8; HD 1; Dmg 1-6",
        ),
        Tip("Bring it into a fight", "/encounter load prepared:Den"),
    ],
    "morale, flee, run away, surrender": [
        Tip("Check morale", "/encounter morale targets:foes"),
        Tip("Or decide it yourself", "/encounter set who:Orc status:surrendered"),
    ],
    "mistake, oops, take back": [
        Tip("Take back the last change in this channel", "/undo"),
    ],
    "balance, difficulty, fair": [
        Tip("Play the fight out many times, and see who wins", "/encounter forecast"),
        Tip("Learn how many make it easy, fair, hard or deadly", "/encounter forecast size:Orc"),
    ],
    "recover, camp, mend, smith": [
        Tip("A night's rest", "/rest"),
        Tip("A week of rest, cures and repairs", "/downtime days:7"),
    ],
    "house rules, settings, ruleset": [
        Tip("See them", "/rules show"),
        Tip("Change one", "/rules set rule:turn-order value:open"),
    ],
}

WORDS = {word: row for row in TIPS for word in row.split(", ")}


def word_in(question: str) -> str | None:
    """The longest of the known words that a question holds, as "how do I level up?" does."""
    spaced = f" {' '.join(fold(word.strip('?!.')) for word in question.split())} "
    return max((word for word in WORDS if f" {word} " in spaced), key=len, default=None)


def answer(rules: Ruleset, word: str) -> str:
    row = WORDS[word]
    tips = (f"{tip.does}:\n`{tip.line}`" for tip in TIPS[row] if tip.applies(rules))
    return lines(f"### {row.partition(',')[0].capitalize()}", *tips)
