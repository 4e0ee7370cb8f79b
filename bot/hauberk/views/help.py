"""The short guides of /help, with examples that work under the ruleset in play."""

from hauberk.markup import lines
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

# What each kind of line does, and examples of it.
_ABILITIES = {
    "Adjust rolls": ("+1 hit", "+1 defense", "+4 saves against poison"),
    "Change the damage taken": ("immune to fire, sleep", "half from slashing", "double from cold"),
    "Be hard to harm": ("needs silver", "needs +2", "magic resistance 25%", "undead"),
    "Get up again, until burned": ("regenerates 3 unless fire, acid",),
    "Follow any blow that is not parried": (
        "on hit: save paralysis or held 1d6+2 rounds",
        "on hit: drain 1",
        "on bite hit: 1d4 each round",
    ),
    "Follow only a blow that gets through armor": ("on wound: save poison or dead",),
    "Have a power, for /cast": ("breath (area, 3 uses): 6d6 fire, save breath for half",),
}
_TOUCHES = {"Have a Touch": ("mend (touch sustained, 2 uses): heal 1d8",)}

_DICE = """\
### Dice
`3d6` `d20+5` `d%` `4dF` `(2d6+1)x10` roll and add up; division rounds down
`4d6kh3` `2d20kl1` `4d6dl1` keep or drop the highest or lowest
`1d6!` `1d6!!` `1d6!p` explode, compound, penetrate
`2d6ro<3` `1d6rr1` reroll once, or until it no longer matches
`4d6mi2` `4d6ma5` set each die's least or most
`max(1, 1d6-2)` `min(d8, d6)` take the greatest or least
`6d10t7f1` counts successes, less failures
`d20+5>=15` gives success or failure
`2d6[fire]` `d20+5 to hit` carry labels"""


def guides(rules: Ruleset, usual: Ruleset) -> dict[str, str]:
    """`usual` is the campaign's, which a fight need not follow."""
    return {"gm": _gm(rules), "player": _player(rules, usual), "abilities": _abilities(rules), "dice": _DICE}


def _gm(rules: Ruleset) -> str:
    others = " or ".join(f"`{name}`" for name in RULESETS if name != rules.name)
    return lines(
        "### Your first fight",
        "`/encounter start` opens a fight in this channel, with you as GM.",
        "`/encounter add name:Orc count:3` brings in foes. `/encounter paste` reads a module's stat blocks, "
        "and `/prepared add` keeps them for later.",
        "Players make characters and press **Join**. You press **Roll initiative**.",
        "On a monster's turn press **Attack**, **Group attack** for them all, or **Powers** (`/cast`). "
        "Poison, regeneration and immunities apply by themselves.",
        "`/auto who:foes` has the monsters play their own turns.",
        "`/encounter status` shows you the numbers that players cannot see.",
        "`/encounter forecast` says whether the fight is fair.",
        "`/undo` takes back any move in a fight.",
        "`/encounter end` shares out experience and leaves the **Loot**, and `/downtime` rests the party"
        + (" and mends its gear." if rules.gear_wears else "."),
        f"-# This is {rules.title}. `/rules set rule:ruleset` also takes {others}.",
    )


def _player(rules: Ruleset, usual: Ruleset) -> str:
    example = (
        f"/character create name:Bran class:{next(iter(rules.classes))} hp:12"
        + (" ep:6" if rules.has_evasion_points else "")
        + " armor:leather weapon:long sword"
        + (f" ruleset:{rules.name}" if rules.name != usual.name else "")
    )
    return lines(
        "### Playing",
        f"`{example}` makes your character.",
        "Press **Join** when the GM starts a fight.",
        "You are pinged on your turn: press **Attack** or **End turn**.",
        "`/attack target:Orc 1` does the same, with options for facing and bonuses.",
        f"`/cast` or **Cast** is for {'spells and powers' if rules.has_class_powers else 'powers'}."
        + (" The Touched also have `/touch`." if rules.touches() else ""),
        "`/character equip item:2 potions of healing` gives you things, and **Use** uses them.",
        "`/auto` plays your turns while you are away.",
        "`/character sheet` shows how you stand. After the fight, `/downtime` mends you"
        + (" and your armor." if rules.gear_wears else "."),
        "`/roll 4d6kh3` rolls anything else, and `/say text:I leap [[d20+2]]` rolls as you speak.",
    )


def _abilities(rules: Ruleset) -> str:
    kinds = _ABILITIES | _TOUCHES if rules.touches() else _ABILITIES
    return lines(
        "### Abilities",
        "Give them to `/encounter add`, `/bestiary edit` or `/character edit`, with `;` between.",
        *(lines(f"**{does}**", *(f"`{line}`" for line in examples)) for does, examples in kinds.items()),
        "-# `/rules show spells` has more examples.",
    )
