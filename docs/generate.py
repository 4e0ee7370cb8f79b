"""Write the parts of the manual that follow from the code: `python docs/generate.py`.

A page asks for a part with the line `<!-- generated: name -->`, and `<!-- end -->` on the next.
To add a part, write a function of that name under `@part`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import get_args

from hauberk.campaign.transaction import LONGEST_ENTRY
from hauberk.client.bot import COMMANDS_A_MINUTE
from hauberk.cogs.campaign import MOST_BOUND
from hauberk.cogs.rules import ALL_RULES
from hauberk.commands.access import CAMPAIGN_GM
from hauberk.commands.cog import Command
from hauberk.dispatch.registry import COMMANDS
from hauberk.spreadsheets import read
from hauberk_rules import limits
from hauberk_rules.data import classes, saves, scores
from hauberk_rules.data import turning as undead
from hauberk_rules.data.armor import ALL, Stepped
from hauberk_rules.data.bestiary import GROUPED
from hauberk_rules.data.conditions import CAUSES, CONDITIONS, LASTING
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.spells import A_ROUND, PLAYED
from hauberk_rules.data.weapons import FIST, SPECIALIST_RATE, SPECIALIST_RATES, WEAPONS, damage_types
from hauberk_rules.dice import tree
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS, adnd, hiveworld, howley
from hauberk_rules.rulesets.hiveworld import STANCES, TOUCH_USES
from hauberk_rules.rulesets.second_edition import NATURAL_SPEED
from hauberk_rules.statblocks.cleaning import LONGEST as LONGEST_PASTE

MARKED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)", re.S)
PARTS: dict[str, Callable[[], str]] = {}

GROUPS = get_args(classes.Group)
_, TOP_LEVEL = limits.LEVEL


def part(write: Callable[[], str]) -> Callable[[], str]:
    PARTS[write.__name__] = write
    return write


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    return {
        page: MARKED.sub(lambda mark: f"{mark[1]}\n{PARTS[mark[2]]()}\n\n", page.read_text("utf-8"))
        for page in Path(__file__).parent.glob("*.md")
    }


# Laying out


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    first, *rest = (f"| {' | '.join(map(str, row))} |" for row in (head, *rows))
    return "\n".join([first, "|---" * len(head) + "|", *rest])


def across(head: Sequence[object], columns: Iterable[Sequence[object]]) -> str:
    """The same table, on its side."""
    first, *rows = zip(head, *columns, strict=True)
    return table(first, rows)


def spans(
    low: int, high: int, row: Callable[[int], Sequence[object]], *, endless: bool = False
) -> list[tuple[object, ...]]:
    """A row for each run of numbers that share one, headed `3`, `4-6` or `7+`."""
    rows = []
    for cells, run in groupby(range(low, high + 1), row):
        first, *rest = run
        last = rest[-1] if rest else first
        rows.append(
            (f"{first}+" if endless and last == high else f"{first}{f'-{last}' * bool(rest)}", *cells)
        )
    return rows


def signed(*figures: int) -> list[str]:
    return [f"{figure:+}" if figure else "0" for figure in figures]


def listed(words: Iterable[str]) -> str:
    return ", ".join(words).capitalize()


# Commands and house rules


def shared_help() -> dict[str, str]:
    """For each option that several commands describe alike, its commonest description."""
    uses = Counter((one.name, one.help) for command in COMMANDS.values() for one in command.options.values())
    return {name: text for (name, text), count in reversed(uses.most_common()) if count > 1}


@part
def commands() -> str:
    shared = shared_help()

    def entry(command: Command) -> Iterator[str]:
        options = command.options.values()
        usage = [command.name, *(one.name if one.required else f"[{one.name}]" for one in options)]
        who = command.access.who.replace(CAMPAIGN_GM, "a GM of the campaign")
        yield f"- **`/{' '.join(usage)}`** {command.summary} *For {who}.*"
        yield from (f"  - `{one.name}`: {one.help}" for one in options if one.help != shared.get(one.name))

    def heading(command: Command) -> str:
        group, _, within = command.name.partition(" ")
        return f"/{group}" if within else "Single commands"

    ordered = sorted(COMMANDS.values(), key=lambda command: (" " in command.name, command.name))
    return "\n\n".join(
        "\n".join([f"## {title}", "", *(line for command in group for line in entry(command))])
        for title, group in groupby(ordered, heading)
    )


@part
def shared_options() -> str:
    return table(["Option", "Meaning"], ((f"`{name}`", text) for name, text in sorted(shared_help().items())))


@part
def limits_of_play() -> str:
    most: dict[str, dict[str, int]] = {
        "A server": {
            "characters": limits.CHARACTERS_PER_SERVER,
            "bestiary entries": limits.BESTIARY,
            "fights at once": limits.FIGHTS,
            "created campaigns": limits.CAMPAIGNS,
            "with the deleted ones": 2 * limits.CAMPAIGNS,
            "bound channels": MOST_BOUND,
        },
        "A campaign": {
            "GMs": limits.GMS,
            "prepared encounters": limits.PREPARED,
            "lines in one": limits.COMBATANTS,
            "channels with loot": limits.PILES,
            "added kinds each of armor, weapons, items and spells": limits.ITEMS,
        },
        "A member": {
            "characters": limits.CHARACTERS_PER_PLAYER,
            "macros in each campaign": limits.MACROS,
            "commands a minute, in Discord": COMMANDS_A_MINUTE,
        },
        "A fight": {"combatants": limits.COMBATANTS, "GMs": limits.GMS, "lingering areas": limits.LINGERING},
        "A channel's [loot](things.md#loot)": {
            "items, counting a stack as one": limits.LOOT,
            "rooms' unadded treasure": limits.TREASURES,
        },
        "A combatant": {
            "items": limits.ITEMS,
            "abilities": limits.ABILITIES,
            "effects": limits.EFFECTS,
            "blows in a routine": limits.BLOWS,
            "dice for hit points": limits.HIT_POINT_DICE,
            "suggestions": limits.SUGGESTIONS,
        },
        "Its figures": {
            "hit, evasion or armor points": limits.HIT_POINTS[1],
            "levels": TOP_LEVEL,
            "in an ability score": limits.ABILITY[1],
            "in a modifier, either way": limits.MODIFIER[1],
            "rounds for an effect": limits.ROUNDS[1],
        },
        "Its things": {
            "in a stack": limits.COUNT[1],
            "coins of one metal": limits.COIN[1],
            "charges": limits.CHARGES[1],
        },
        "An ability": {"characters": limits.ABILITY_LENGTH, "steps": limits.STEPS},
        "Text": {
            "characters in a name": limits.NAME_LENGTH,
            "in a note": limits.NOTE_LENGTH,
            "in a paste": LONGEST_PASTE,
            "in a log entry": LONGEST_ENTRY,
        },
        "`/say`": {"characters": limits.SPEECH, "rolls": limits.ROLLS_IN_SPEECH},
        "A [roll](dice.md)": {
            "dice, with rerolls and explosions": tree.MOST_DICE,
            "sides": tree.MOST_SIDES,
            "characters": tree.MOST_CHARACTERS,
            "levels of brackets": tree.MOST_BRACKETS,
        },
        "Its numbers": {
            "as typed": tree.LARGEST_NUMBER,
            "as a total that it could reach, above or below zero": tree.LARGEST_TOTAL,
        },
        "A command": {
            "dice": limits.DICE_AT_ONCE,
            "events, such as a hit, a save or a wound": limits.EVENTS_AT_ONCE,
        },
        "An [import](importing.md)": {
            "MB": read.LARGEST // read.MB,
            "MB once unpacked": read.LARGEST_UNPACKED // read.MB,
            "cells, from A1 to each sheet's last filled row and column": read.MOST_CELLS,
        },
    }
    rows = ((what, "; ".join(f"{figure:,} {of}" for of, figure in its.items())) for what, its in most.items())
    return table(["What", "At most"], rows)


@part
def house_rules() -> str:
    rows = (
        (f"`{rule.name}`", title, rule.about, rule.values.allowed, rule.default, rule.chosen_by)
        for rule in ALL_RULES
        for title in [RULESETS[rule.ruleset].title if rule.ruleset else "all"]
    )
    return table(["Rule", "Ruleset", "What it does", "Values", "Default", "Chosen by"], rows)


# What the rulesets share


@part
def thac0() -> str:
    levels = range(1, 21)

    def row(group: classes.Group) -> list[object]:
        members = ", ".join(name for name, its in classes.CLASSES.items() if its == group)
        return [f"{group.title()}: {members}", *(classes.thac0(group, level) for level in levels)]

    return table(["Level", *levels], map(row, GROUPS))


@part
def monster_thac0() -> str:
    weakest = [(f"`{dice}`", HitDice.read(dice).thac0) for dice in ("1/2", "1-1")]
    return across(["Hit dice", "THAC0"], weakest + spans(1, 16, lambda dice: [HitDice(dice).thac0]))


@part
def ability_scores() -> str:
    def adjustments(head: list[str], figures: Callable[[int], Sequence[int]], top: int) -> str:
        return across(head, spans(1, top, lambda score: signed(*figures(score))))

    _, top = limits.ABILITY
    blow = ["To hit", "Damage"]
    tables = [
        adjustments(["Strength", *blow], lambda score: scores.Strength(score).adjustments, top),
        adjustments(["Strength 18, percentile", *blow], lambda at: scores.Strength(18, at).adjustments, 100),
        adjustments(
            ["Dexterity", "Reaction and missile", "Defensive"],
            lambda score: [scores.REACTION[score], scores.DEFENSIVE[score]],
            top,
        ),
        adjustments(
            ["Wisdom", "Saves against magic of the mind"], lambda score: [scores.AGAINST_THE_MIND[score]], top
        ),
    ]
    return "\n\n".join(tables)


@part
def saving_throws() -> str:
    kinds = get_args(saves.Save)

    def rows(group: classes.Group) -> list[tuple[object, ...]]:
        def needed(level: int) -> list[int]:
            return [saves.save_needed(group, level, against) for against in kinds]

        return spans(int(group != "warrior"), TOP_LEVEL, needed, endless=True)

    return table(
        ["Group", "Level", *map(str.title, kinds)],
        (("" if nth else group.title(), *row) for group in GROUPS for nth, row in enumerate(rows(group))),
    )


@part
def item_saves() -> str:
    materials = get_args(saves.Material)
    rows = (
        (f"`{element}`", *(saves.item_save_needed(material, element) or "Unharmed" for material in materials))
        for element in get_args(saves.Element)
    )
    return across(["Element", *map(str.title, materials)], rows)


@part
def weapons() -> str:
    rows = (
        (
            kind.name.capitalize(),
            *((kind.size, kind.speed) if kind.size else ("Natural", "By size")),
            *(kind.damage, kind.against_large, listed(damage_types(kind)), listed(kind.uses)),
        )
        for kind in (*WEAPONS.values(), FIST)
    )
    return table(["Weapon", "Size", "Speed", "Damage", "Against large", "Type", "Use"], rows)


@part
def printed_ac() -> str:
    def row(ac: int) -> list[object]:
        suit, hide = hiveworld.FOR_PRINTED_AC[ac], howley.Howley(House()).armor_for(ac)
        figures = [hide.rating, *signed(hide.evasion), hide.points] if hide else ["", "", ""]
        return [ac, suit.name.title() if suit else "None", *figures]

    head = ["Printed AC", "HiveWorld", "Howley's AR", "Howley's EC", "Howley's points"]
    return across(head, map(row, range(10, -3, -1)))


# HiveWorld


@part
def first_edition_thac0() -> str:
    groups: list[classes.Group] = ["warrior", "rogue", "wizard"]
    columns = spans(
        1,
        TOP_LEVEL,
        lambda level: [classes.first_edition_thac0(each, level) for each in groups],
        endless=True,
    )
    return across(["Level", *map(str.title, groups)], columns)


@part
def stances() -> str:
    rows = (
        (f"`{name}`", *("You make none" if figure is None else signed(figure)[0] for figure in row))
        for name, row in House()[STANCES].items()
    )
    return across(["Stance", "Your attacks", "Attacks on you"], rows)


@part
def locations() -> str:
    return across(["d10", "Location"], spans(1, 10, lambda face: [f"`{hiveworld.LOCATION_ON_D10[face]}`"]))


@part
def hiveworld_armor() -> str:
    def row(suit: Stepped) -> list[object]:
        by_damage = spans(0, suit.points, lambda damage: [suit.protection(suit.points - damage)])
        when = {stops: f"{damage} damage" for damage, stops in by_damage}
        return [suit.name.title(), suit.points, *(when.get(stops, "") for stops in (3, 2, 1, 0))]

    rows = map(row, hiveworld.SUITS)
    return table(["Armor", "Points", "Stops 3", "Stops 2", "Stops 1", "Stops nothing"], rows)


@part
def touches() -> str:
    columns = ((f"`{use}`", *signed(modifier or 0)) for use, (modifier,) in House()[TOUCH_USES].items())
    return across(["Use (house rule `touch-uses`)", "Added to their d10"], columns)


# Howley and plain AD&D


@part
def howley_armor() -> str:
    rows = (
        (suit.name.capitalize(), *signed(suit.evasion), suit.rating, suit.points, suit.material.title())
        for suit in howley.SUITS
    )
    return table(["Armor", "EC", "Armor Rating (AR)", "Points", "Saves as"], rows)


@part
def howley_shields() -> str:
    rows = (
        (
            *(shield.name.capitalize(), shield.points),
            *("All" if parries == ALL else parries for parries in shield.parries),
            "Yes" if shield.stops_missiles else "No",
        )
        for shield in howley.SHIELDS
    )
    return table(["Shield", "Points", "From the front", "From the shield side", "Parries missiles"], rows)


@part
def adnd_armor() -> str:
    by_ac = groupby(adnd.SUITS, lambda suit: adnd.UNARMORED - suit.bonus)
    rows = ((ac, listed(suit.name for suit in suits)) for ac, suits in by_ac)
    return across(["AC", "Armor"], [(adnd.UNARMORED, "None"), *rows])


@part
def natural_speed() -> str:
    return across(["Size", "Speed"], ((size.title(), speed) for size, speed in NATURAL_SPEED.items()))


@part
def specialists() -> str:
    rates = {**SPECIALIST_RATES, "any other": SPECIALIST_RATE}
    rows = ((weapon.capitalize(), *rate) for weapon, rate in rates.items())
    return table(["Slots in two rounds", "From level 1", "From 7", "From 13"], rows)


# Abilities and magic


@part
def conditions() -> str:
    rows = (
        (
            f"`{name}`",
            terms + "; outlasts the fight" * (name in LASTING),
            ", ".join(f"`{cause}`" for cause, names in CAUSES.items() if name in names),
        )
        for name, terms in CONDITIONS.items()
    )
    return table(["Condition", "Terms", "Kept off by `immune to`"], rows)


@part
def starters() -> str:
    return "\n".join(
        f"- **{group}:** {', '.join(sorted(one.name for one in monsters))}"
        for group, monsters in GROUPED.items()
    )


@part
def turning() -> str:
    signs = {None: "-", undead.TURNED: "T", undead.DESTROYED: "D", undead.DESTROYED_WITH_MORE: "D*"}

    def column(level: int) -> list[object]:
        return [signs.get(needed := undead.turning(name, 0, level), needed) for name in undead.ROWS]

    by_row = spans(1, TOP_LEVEL, lambda dice: [undead.ROW_BY_HIT_DICE[dice]], endless=True)
    hit_dice = {row: f", {dice} HD" for dice, row in by_row}
    names = (name.title() + hit_dice.get(row, "") for row, name in enumerate(undead.ROWS))
    return across(["Level", *names], spans(1, 14, column, endless=True))


@part
def spells() -> str:
    rows = (
        (
            *(one.name.capitalize(), f"{one.spell_list.title()} {one.level}"),
            *("A round" if one.time == A_ROUND else one.time, f"`{one.does}`", one.left),
        )
        for one in PLAYED
    )
    return table(["Spell", "Level", "Time", "Does", "Left to the GM"], rows)


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
