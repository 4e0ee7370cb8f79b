"""Options that several commands share."""

from typing import Annotated

from hauberk.commands import suggest
from hauberk.commands.cog import Help, Suggest
from hauberk_rules import limits
from hauberk_rules.data.monsters import MORALE, Size
from hauberk_rules.model.actions import Range
from hauberk_rules.model.combatant import Facing, Rank
from hauberk_rules.names import choose
from hauberk_rules.rulesets import RULESETS


def _list(text: str, completion: Suggest) -> Help:
    return Help(text, suggest=completion, longest=6_000)


Character = Annotated[str, Help("Which character; by default your own", suggest=suggest.characters)]
Characters = Annotated[
    str, _list("Names with commas between, or all; by default your own", suggest.character_lists)
]
Anyone = Annotated[str, Help("Whose; by default your own character's", suggest=suggest.anyone)]
Actor = Annotated[str, Help("Who; by default yours, or whoever's turn it is", suggest=suggest.actors)]
Who = Annotated[str, Help("Someone in the fight", suggest=suggest.combatants)]
Target = Annotated[str, _list("Whom to attack", suggest.targets)]
Targets = Annotated[
    str, _list("Names with commas between, Orcs, Orc 1-3, a side, or all", suggest.target_lists)
]
Subjects = Annotated[
    str,
    _list("Names with commas between, Orcs, a side, or all; between fights, characters", suggest.known_lists),
]
Attackers = Annotated[str, _list("Who attacks. The GM may list several, or name a side", suggest.attackers)]
Savers = Annotated[str, _list("Who; by default yours. The GM may list several", suggest.attackers)]
Actors = Annotated[str, _list("Who; by default yours. The GM may name a side", suggest.attackers)]
Notation = Annotated[str, Help("Dice, such as d20+5, 4d6kh3 or 2d6!", dice=True)]
Amount = Annotated[str, Help("A number, or dice such as 2d4+1", dice=True)]
Item = Annotated[str, Help("A location such as torso, or body, shield or a name", suggest=suggest.carried)]
Carried = Annotated[str, _list("Such as shield, torso, or 20 gp, 1 potion of healing", suggest.carried)]
NewThings = Annotated[str, _list("Such as 2 potions of healing, 20 arrows, 120 gp", suggest.things)]
Bonus = Annotated[int, Help("A bonus to the roll; negative for a penalty", limits.MODIFIER)]
TypedRoll = Annotated[int, Help("The natural d20, if you rolled a real one", (1, 20))]
OwnWeapon = Annotated[str, Help("Which weapon; by default the one in hand", suggest=suggest.own_weapons)]
TargetSide = Annotated[Facing, Help("Which side of the target; by default where you stand")]
Aim = Annotated[str, Help("A location to aim at, for -4 to hit", suggest=suggest.aims)]
Backstab = Annotated[bool, Help("A thief's blow from behind: +4 to hit, and its dice multiplied")]
Distance = Annotated[Range, Help("For missiles: -2 to hit at medium, and -5 at long")]
Charge = Annotated[bool, Help("+2 to hit, and easier to be hit until the round ends")]
Feet = Annotated[int, Help("How many feet from the party the foes are", limits.DISTANCE)]
Behind = Annotated[bool, Help("They come from behind the party")]
OwnRank = Annotated[Rank, Help("Where to stand; by default wizards and archers are at the back")]
Abreast = Annotated[int, Help("How many of a side fit side by side, as in a corridor", limits.ABREAST)]
RulesetName = Annotated[str, Help("Which ruleset", suggest=suggest.rulesets)]

Armor = Annotated[str, Help("Armor, such as leather", suggest=suggest.armors)]
Shield = Annotated[str, Help("A shield", suggest=suggest.shields)]
Weapon = Annotated[str, Help("A weapon, such as long sword +1", suggest=suggest.weapons)]
Offhand = Annotated[str, Help("A weapon for the off hand", suggest=suggest.weapons)]
# A figure that can be added to is text, since Discord hands over an integer without its plus.
Evasion = Annotated[str, Help("Evasion points; +2 or -2 adds to them")]
Speed = Annotated[int, Help("Initiative modifier; higher is faster", limits.MODIFIER)]
Abilities = Annotated[
    str, _list("Lines with ; between, such as needs silver; regenerates 3", suggest.abilities)
]
Morale = Annotated[int, Help("Its morale rating, on 2d10", MORALE)]
Worth = Annotated[str, Help("The experience that each is worth; +50 or -50 adds to it")]
NaturalAttacks = Annotated[str, Help("Natural attacks, such as 1d3/1d3/1d6")]
BodySize = Annotated[Size, Help("Size")]


def ruleset_named(typed: str | None) -> str | None:
    return None if typed is None else choose(typed, RULESETS, "ruleset")
