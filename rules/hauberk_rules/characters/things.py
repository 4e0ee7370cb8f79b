"""Lists of things, as people type them: `2 potions of healing, wand of fire (11 charges), 1,200 gp`."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.characters.casters import all_spells, spells_called
from hauberk_rules.characters.inventory import SILVER, by_name, receive, split_plus
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.data.items import COINS, ITEM_LEVEL, ITEM_WORDS, ITEMS, METALS, ItemKind
from hauberk_rules.data.spellings import WEAPON_WORDS
from hauberk_rules.data.spells import PROGRESSIONS, Spell
from hauberk_rules.data.weapons import damage_dice
from hauberk_rules.dice import Dice, roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.language.parse import read_abilities, read_line, read_power, read_spell
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import (
    Coin,
    Item,
    Items,
    Piece,
    Thing,
    Weapon,
    in_order,
    swapped,
    take,
    tally,
    written,
)
from hauberk_rules.names import choose, fold, nearest, singular, tidy, valid_name
from hauberk_rules.ruleset import Ruleset

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}"
_COIN = "|".join(COINS)
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# Not a comma within a number, or within brackets.
_BETWEEN = re.compile(r"[;\n]|(?:(?<![0-9]),|,(?![0-9]{3}(?![0-9])))(?![^(),]{0,60}\))")
# An "and" parts two things if the first is complete or the second is counted: not in "mortar and pestle".
_AND = re.compile(
    rf"""(?: (?: (?<=\+[0-9]) | (?<=\)) | (?<=[0-9\ ](?:{_COIN})) ) \ and\ (?!\+)
      | \ and\ (?= (?:an?|{"|".join(_WORDS[1:])})\ (?!half) | [0-9] ) ) (?![^()]{{0,60}}\))""",
    re.IGNORECASE | re.VERBOSE,
)
_ORNAMENT = re.compile(r"(?i) with (?![0-9]+ charge)")  # "crown set with a ruby and 2 pearls" is one thing
_ENTRY = re.compile(
    rf"(?:and )?(?:(?:an?|the) |(?P<dice>[0-9]{{0,2}}d[0-9]{{1,3}}(?:[+-][0-9]{{1,3}})?)"
    rf"(?: ?[x×*] ?(?P<times>{_NUMBER}))? |(?P<word>{'|'.join(_WORDS)}) (?!handed)"
    rf"|(?P<count>{_NUMBER})(?: ?[x×] | |(?=(?:{_COIN})$)))?"
    rf"(?P<name>.+?)(?: \(?[x×] ?(?P<after>{_NUMBER})\)?)?"
    rf"(?: (?:\(|with )(?P<charges>{_NUMBER}) charges?\)?"
    rf"| (?:\((?:worth )?|worth )(?P<worth>{_NUMBER}) ?(?P<coin>{_COIN})(?: each)?\)?)?",
    re.IGNORECASE,
)
_NEARLY = 0.85


class _Entry(Struct, frozen=True):
    name: str
    count: int | None
    charges: int | None
    worth: int


def catalogue(rules: Ruleset) -> dict[str, ItemKind]:
    return ITEMS | {kind.name: kind for kind in rules.house.items}


def read_items(rules: Ruleset, typed: str, dice: Dice | None = None) -> list[Item]:
    """New things, none of them in use. A count may be rolled only if there are dice."""
    items: list[Item] = []
    for entry in _entries(typed, dice, catalogue(rules)):
        item, *more = _new(rules, entry)
        count = within(
            f"The count of {item.model}", 1 if entry.count is None else entry.count, (1, item.most)
        )
        if entry.count is not None and isinstance(item, Weapon):
            item = replace(item, count=count)
        each = [item.times(count)] if item.stacks_with(item) else [item, *more] * count
        items += each
        within("The number of items", len(items), (1, limits.ITEMS))
    return items


def take_items(
    items: Items, typed: str, holder: str, aliases: Mapping[str, Item] | None = None
) -> tuple[Items, list[Item]]:
    """Take what is named: without a count, its whole stack. Return what is left, and what was taken."""
    taken = []
    whole_name = any(fold(item.name) == fold(typed) for item in items)  # which may hold a comma or a number
    for entry in [_Entry(typed, None, None, 0)] if whole_name else _entries(typed, None, tally(items)):
        wanted = entry.count
        model = (stack := _find(items, entry, holder, aliases or {})).model
        if wanted is not None:
            within(f"The count of {model}", wanted, (1, stack.most))
        if wanted is None:
            items, part = take(items, stack)
            taken.append(part)
            continue
        alike = [stack, *(one for one in swapped(items, stack, None) if one.model == model)]
        if wanted > (there := sum(one.quantity for one in alike)):
            raise Refusal(f"{holder} has {there:,} of that ({model}), not {wanted:,}.")
        for one in alike:
            if share := min(wanted, one.quantity):
                items, part = take(items, one, share)
                taken.append(part)
                wanted -= share
    return items, taken


def acquire(owner: Combatant, items: Iterable[Item]) -> Combatant:
    """Add new things. Darts that had no count take the one that is given."""
    for item in items:
        endless = (arm for arm in owner.weapons if arm.count is None and "melee" not in arm.kind.uses)
        darts = next((arm for arm in endless if "thrown" in arm.kind.uses and arm.stacks_with(item)), None)
        owner = owner.swap(darts, replace(darts, count=item.quantity)) if darts else receive(owner, item)
    return owner


def part_with(owner: Combatant, typed: str) -> tuple[Combatant, list[Item]]:
    """What is worn answers to its place too. An emptied quiver stays, so that its owner goes on counting."""
    gear = {
        name: item for name, item in by_name(owner).items() if isinstance(item, Piece) or name != item.name
    }
    items, taken = take_items(owner.items, typed, owner.name, gear)
    for item in taken:
        if isinstance(item, Thing) and item.ammunition and item.quantity and item.name not in tally(items):
            items = in_order((*items, item.times(0)))
    return replace(owner, items=items), taken


def design_item(name: str, does: str, charges: int | None) -> ItemKind:
    """A GM's own. Of its lines, the one that reads as a spell does is used, and the rest are carried."""
    entry = _entry(tidy(name), None)
    if entry.name != tidy(name) or _BETWEEN.search(name) or _known(COINS, name):
        raise Refusal("That name would be read as something else. Leave out any count, comma or bracket.")
    bare, plus = split_plus(valid_name(name).lower())
    name = valid_name(f"{bare} {plus:+}" if plus else bare)
    parts = [part.strip() for part in re.split(r"[;\n]", does) if part.strip(" .")]
    carried = [part for part in parts if _is_line(part)]
    used = [read_spell(name, part) for part in parts if part not in carried]
    if len(used) > 1 or not parts:
        raise Refusal(
            "An item has one use at most, with “and” between its steps, and ; before any other line."
        )
    if used and read_power(name, used[0]).uses:
        raise Refusal("An item has charges. For uses a day, write a power, as in spark (3 uses): 1d6 fire.")
    if charges is not None and not used:
        raise Refusal("Charges are for an item that is used. Give it steps, such as 2d6 fire.")
    return ItemKind(name, "".join(used), read_abilities("; ".join(carried)), charges)


def _is_line(text: str) -> bool:
    try:
        read_line(text)
    except Refusal:
        if re.match(r"[+−-]|on |immune|half|double|needs|resists|regen", text.lower()):
            raise
        return False
    return True


def near_misses(rules: Ruleset, items: Iterable[Item]) -> dict[str, str]:
    """For each plain thing that is nearly in the catalogue, the name that may have been meant."""
    scrolls = (f"scroll of {spell.name}" for spell in all_spells(rules))
    known = {fold(name): name for name in (*catalogue(rules), *scrolls, *rules.weapons(), *rules.armors())}
    plain = (item.name for item in items if isinstance(item, Thing) and fold(item.name) not in known)
    nearly = {name: nearest(fold(name), known, _NEARLY) or nearest(_bare(name), known, 1) for name in plain}
    return {name: known[near[0]] for name, near in nearly.items() if near}


def _bare(name: str) -> str:
    return fold(singular(split_plus(name)[0]))


def _entries(typed: str, dice: Dice | None, names: Iterable[str]) -> list[_Entry]:
    """None of the names is cut at an "and" of its own."""
    whole = [fold(name) for name in names if _AND.search(name)]
    parts: list[str] = []
    for part in _BETWEEN.split(typed):
        if text := tidy(part).rstrip(". "):
            single = _ORNAMENT.search(text) or any(name in fold(text) for name in whole)
            parts += [text] if single else _AND.split(text)
    if not parts:
        raise Refusal("Name something, as in: 2 potions of healing, 20 arrows, 120 gp.")
    within("The number of items", len(parts), (1, limits.ITEMS))
    return [_entry(part, dice) for part in parts]


def _entry(text: str, dice: Dice | None) -> _Entry:
    if len(text) > 2 * limits.NAME_LENGTH or not (match := _ENTRY.fullmatch(text)):
        raise Refusal(f"“{text[:30]}…” is too long for one thing. Put commas between things.")
    if re.match(rf"[−-][0-9]+ ?(?:{_COIN})$|[0-9]*[.,/][0-9]|[0-9]+$", match["name"], re.IGNORECASE):
        raise Refusal(f"“{text}” needs a whole number above 0 and then a name, as in 20 gp.")
    count = _number(match["count"] or match["after"])
    if match["word"]:
        count = list(map(fold, _WORDS)).index(fold(match["word"])) + 1
    if match["dice"]:
        if dice is None:
            raise Refusal(f"“{text}” needs a number here, not dice.")
        count = max(roll(damage_dice(match["dice"]), dice).total, 1) * (_number(match["times"]) or 1)
    worth = _number(match["worth"])
    copper = (
        within("What it is worth", worth, (0, limits.COIN[1])) * COINS[fold(match["coin"])] if worth else 0
    )
    return _Entry(match["name"], count, _number(match["charges"]), copper)


def _number(typed: str | None) -> int | None:
    return None if typed is None else int(typed.replace(",", ""))


def _spellings(name: str) -> list[str]:
    """What a name may stand for, the likeliest first."""
    bare, plus = split_plus(name.lower())
    metal = re.sub(r" (pieces?|coins?)$", "", bare)
    forms = [f"{form} {plus:+}" if plus else form for form in (bare, singular(bare), bare.removesuffix("s"))]
    words = {fold(word): meant for word, meant in (ITEM_WORDS | WEAPON_WORDS).items()}
    others = [METALS.get(metal, ""), *(words.get(fold(form), "") for form in forms)]
    return [name, *forms, *filter(None, others)]


def _known(names: Iterable[str], typed: str) -> str | None:
    """Only a whole name will do, since any other is a plain thing's."""
    folded = {fold(name): name for name in names}
    return next((folded[key] for key in map(fold, _spellings(typed)) if key in folded), None)


def _new(rules: Ruleset, entry: _Entry) -> list[Item]:
    """One item, or the pieces of a suit."""
    kinds = catalogue(rules)
    if coin := _known(COINS, entry.name):
        return [Coin(coin, 1)]
    kind = kinds.get(_known(kinds, entry.name) or "") or _scroll(rules, entry.name)
    if not kind and not entry.worth and entry.charges is None and (gear := _gear(rules, entry.name)):
        return gear
    if not kind:
        name = valid_name(entry.name)
        kind = ItemKind(valid_name(singular(name)) if (entry.count or 1) > 1 else name, charges=entry.charges)
    if entry.charges is not None and kind.charges is None:
        raise Refusal(f"The {kind.name} has no charges. Give a count before its name instead.")
    charges = kind.charges if entry.charges is None else within("Charges", entry.charges, limits.CHARGES)
    return [Thing(replace(kind, worth=entry.worth), charges=charges)]


def _gear(rules: Ruleset, typed: str) -> list[Item]:
    name, plus = split_plus(typed)
    weapons, armors = rules.weapons(), rules.armors() | rules.armors(shields=True)
    for bare in (name, SILVER.sub("", name)):
        if known := _known(weapons, bare):
            return [Weapon(weapons[known], plus, silver=bare != name)]
    name = rules.usual_shield if _known([SHIELD], name) else name
    material = re.sub(r"(?i)(?<=\w) ?(mail)? ?(armou?r)?$", "", name, count=1)
    if not (known := _known(armors, name) or _known(armors, material)) or armors[known].natural:
        return []
    kind = armors[known]
    places = [kind.place] if kind.place else rules.locations
    return [Piece(kind, place, kind.points, kind.points, plus, worn=False) for place in places]


def _scroll(rules: Ruleset, typed: str) -> ItemKind | None:
    """Of a spell on both lists, either kind of caster can read it."""
    named = (re.fullmatch(r"scrolls? of (.+)|(.+) scrolls?", form.lower()) for form in _spellings(typed))
    alike = next(filter(None, (spells_called(rules, name[1] or name[2]) for name in named if name)), None)
    if not alike:
        return None
    spell = min(alike, key=lambda one: (not one.does, one.spell_list != "wizard"))
    lists = tuple(sorted((one.spell_list for one in alike), reverse=True))
    name, level = valid_name(f"scroll of {spell.name}"), max(_least_level(spell), ITEM_LEVEL)
    return ItemKind(name, spell.does, level=level, spell_lists=lists, left=spell.left)


def _least_level(spell: Spell) -> int:
    caster = next(one for one in PROGRESSIONS.values() if one.spell_list == spell.spell_list)
    return next((level for level in range(1, 20) if len(caster.slots(level)) >= spell.level), 20)


def find_thing(owner: Combatant, typed: str) -> Thing:
    """Of several with one name, one that is not spent."""
    entry, *more = _entries(typed, None, tally(owner.things))
    if more or (entry.count or 1) > 1:
        raise Refusal("Things are used one at a time. Name one.")
    fresh_first = tuple(sorted(owner.things, key=lambda thing: not thing.uses))
    return cast(Thing, _find(fresh_first, entry, owner.name, {}))


def _find(items: Items, entry: _Entry, holder: str, aliases: Mapping[str, Item]) -> Item:
    """By its name or the beginning of it. Charges or a worth choose among those of one name."""
    named = {name: item for name, item in aliases.items() if item in items}
    for item in sorted(items, key=lambda one: (not _fits(one, entry), one.in_use)):
        named.setdefault(item.name, item)
    for item in items:
        named.setdefault(item.model, item)
    name = _known(named, entry.name)
    if name is None:
        begun = [
            form for form in _spellings(entry.name) if any(fold(n).startswith(fold(form)) for n in named)
        ]
        name = choose(begun[0] if begun else entry.name, named, f"item on {holder} called")
    if not _fits(named[name], entry):
        raise Refusal(f"{holder} has no such one, only {written(named[name])}.")
    return named[name]


def _fits(item: Item, entry: _Entry) -> bool:
    charges, worth = (item.charges, item.kind.worth) if isinstance(item, Thing) else (None, 0)
    return entry.charges in (None, charges) and entry.worth in (0, worth)
