"""What a caster has ready: the spells of their class, their slots, and the list that they have memorized."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from hauberk_rules.data.spell_names import spell_key
from hauberk_rules.data.spells import PROGRESSIONS, SPELLS, STAPLES, Priesthood, Spell, SpellList, with_wisdom
from hauberk_rules.errors import Refusal
from hauberk_rules.language.spell_lists import read_spells, write_spells
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import Listed
from hauberk_rules.model.combatant import Combatant, DailyUse, SpellSlot
from hauberk_rules.names import choose, either, fold, nearest
from hauberk_rules.ruleset import Ruleset

ANY = "any"  # in place of a list
_MOST_FAULTS = 5
_OWN_RANK = 5  # where a campaign's own spells come among the staples


# The campaign's spells


def all_spells(rules: Ruleset) -> list[Spell]:
    """The built-in spells, and the campaign's own in place of any of the same name and list."""
    return [spell for alike in _by_key(rules.house.spells).values() for spell in alike]


def spells_called(rules: Ruleset, name: str) -> list[Spell]:
    """One for each list that has it: those that are played first, and then the lower."""
    return _by_key(rules.house.spells).get(spell_key(name), [])


def nearest_spells(rules: Ruleset, name: str) -> list[str]:
    known = _by_key(rules.house.spells)
    return [known[key][0].name for key in nearest(spell_key(name), known, 0.75)]


@lru_cache(maxsize=64)
def _by_key(own: tuple[Spell, ...]) -> dict[str, list[Spell]]:
    alike: dict[str, dict[SpellList, Spell]] = {}
    for spell in (*SPELLS, *own):
        alike.setdefault(spell_key(spell.name), {})[spell.spell_list] = spell
    return {
        key: sorted(each.values(), key=lambda one: (not one.does, one.level)) for key, each in alike.items()
    }


def likelihood(rules: Ruleset) -> Callable[[Spell], tuple[int, ...]]:
    """A key to sort by: the staples and the campaign's own, then the highest. The announced come last."""
    ranks = dict.fromkeys((spell.name for spell in rules.house.spells), _OWN_RANK)
    ranks |= {name: rank for rank, name in enumerate(STAPLES)}
    return lambda one: (
        not one.does,
        ranks.get(one.name, len(STAPLES)),
        -one.level if one.does else one.level,
    )


def whose(spells: Iterable[Spell]) -> str:
    """Who has them: `a wizard's or a druid's`."""
    return either(f"a {spell.priesthood or spell.spell_list}'s" for spell in spells)


# Slots


class Casting(NamedTuple):
    """How one casts from one list."""

    level: int = 0
    slots: tuple[int, ...] = ()  # for a day
    priesthoods: tuple[Priesthood | None, ...] = (None,)

    def slots_of(self, level: int) -> int:
        return sum(self.slots[level - 1 : level])


Lists = tuple[tuple[SpellList, Casting], ...]


def spellcasting(rules: Ruleset, who: Combatant) -> dict[SpellList, Casting]:
    """A monster with a list of its own has no slots, whatever its class."""
    if who.monster and who.character_class and traits(who).casts:
        return {}
    return _by_class(rules, who)


def _by_class(rules: Ruleset, who: Combatant) -> dict[SpellList, Casting]:
    if not (rules.has_class_powers and who.character_class):
        return {}
    return _combined(tuple(who.class_levels.items()), who.wisdom)


@lru_cache(maxsize=256)
def _combined(class_levels: tuple[tuple[str, int], ...], wisdom: int) -> dict[SpellList, Casting]:
    lists: dict[SpellList, Casting] = {}
    for name, level in class_levels:
        if (progression := PROGRESSIONS.get(name)) and (counts := progression.slots(level)):
            held = lists.get(progression.spell_list, Casting())
            own = with_wisdom(counts, wisdom) if progression.by_wisdom else counts
            lists[progression.spell_list] = Casting(
                max(held.level, progression.casting_level(level)),
                tuple(first + second for first, second in zip_longest(held.slots, own, fillvalue=0)),
                (*held.priesthoods, progression.priesthood),
            )
    return lists


def slots_left(rules: Ruleset, who: Combatant) -> dict[SpellList, list[int]]:
    return {
        spell_list: [_unspent(who, casting, spell_list, level + 1) for level in range(len(casting.slots))]
        for spell_list, casting in spellcasting(rules, who).items()
    }


def has_slot(rules: Ruleset, who: Combatant, spell: Spell) -> bool:
    casting = spellcasting(rules, who).get(spell.spell_list, Casting())
    return _unspent(who, casting, spell.spell_list, spell.level) > 0


def _unspent(who: Combatant, casting: Casting, spell_list: SpellList, level: int) -> int:
    spent = sum(
        type(cost) is SpellSlot and cost.level == level and cost.spell_list == spell_list for cost in who.used
    )
    return max(casting.slots_of(level) - spent, 0)


def is_of_class(lists: dict[SpellList, Casting], spell: Spell) -> bool:
    return spell.spell_list in lists and spell.priesthood in lists[spell.spell_list].priesthoods


def class_spells(rules: Ruleset, who: Combatant) -> tuple[Spell, ...]:
    """All that they could memorize."""
    lists = spellcasting(rules, who)
    return spells_of(rules.house.spells, tuple(lists.items())) if lists else ()


@lru_cache(maxsize=256)
def spells_of(own: tuple[Spell, ...], each: Lists) -> tuple[Spell, ...]:
    lists = dict(each)
    spells = (spell for alike in _by_key(own).values() for spell in alike if is_of_class(lists, spell))
    return tuple(spell for spell in spells if lists[spell.spell_list].slots_of(spell.level))


# Lists


class Ready(NamedTuple):
    """A spell of someone's list."""

    spell: Spell
    level: int  # the caster's
    times: int  # a day
    left: int


def memorized(rules: Ruleset, who: Combatant) -> list[Ready]:
    """Where there are fewer slots unspent than spells uncast, the spells that were listed first have them."""
    lists, ready = spellcasting(rules, who), []
    cast = Counter((one.spell_list, spell_key(one.spell)) for one in who.used if type(one) is SpellSlot)
    free = slots_left(rules, who)
    for name, times, spell_list in who.memorized:
        spell = next((one for one in spells_called(rules, name) if one.spell_list == spell_list), None)
        if spell and is_of_class(lists, spell) and lists[spell.spell_list].slots_of(spell.level):
            slots = free[spell.spell_list]
            left = min(max(times - cast[spell.spell_list, spell_key(name)], 0), slots[spell.level - 1])
            slots[spell.level - 1] -= left
            ready.append(Ready(spell, lists[spell.spell_list].level, times, left))
    return ready


def granted(rules: Ruleset, who: Combatant) -> list[Ready]:
    """The spells of their `casts` lines. One that is on both lists goes with the rest of its line."""
    ready: dict[str, Ready] = {}
    for line in traits(who).casts:
        known = [spells_called(rules, one.name) for one in line.spells]
        by_class = _by_class(rules, who)
        lean = Counter([*by_class, *(alike[0].spell_list for alike in known if len(alike) == 1)])
        for (name, times, said), alike in zip(line.spells, known, strict=True):
            spell = max(
                alike,
                key=lambda one: (one.spell_list == said, bool(one.does), lean[one.spell_list]),
                default=Spell(name, said or "wizard", 1, 1, ""),
            )
            level = line.level or by_class.get(spell.spell_list, Casting()).level or max(who.level, 1)
            spell, level, earlier, _ = ready.get(spell.name, (spell, level, 0, 0))
            left = max(earlier + times - who.used.count(daily_use(spell)), 0)
            ready[spell.name] = Ready(spell, level, earlier + times, left)
    return list(ready.values())


def daily_use(spell: Spell) -> DailyUse:
    return DailyUse(listable(spell.name))


def listable(name: str) -> str:
    """A name without what would part it in a list."""
    return name.replace(",", "").replace(";", "")


def spells_left(rules: Ruleset, who: Combatant) -> dict[str, int] | None:
    """By name, or None for one who has no list."""
    if not (who.memorized or traits(who).casts):
        return None
    counts: dict[str, int] = {}
    for one in (*memorized(rules, who), *granted(rules, who)):
        counts[one.spell.name] = counts.get(one.spell.name, 0) + one.left
    return counts


def empty_slots(rules: Ruleset, who: Combatant) -> Counter[SpellSlot]:
    """Those for which nothing is memorized."""
    filled = Counter(_slot(one.spell) for one in memorized(rules, who) for _ in range(one.times))
    return _all_slots(rules, who) - filled


def _all_slots(rules: Ruleset, who: Combatant) -> Counter[SpellSlot]:
    return Counter({
        SpellSlot(spell_list, level): count
        for spell_list, casting in spellcasting(rules, who).items()
        for level, count in enumerate(casting.slots, 1)
    })  # fmt: skip


def _slot(spell: Spell) -> SpellSlot:
    return SpellSlot(spell.spell_list, spell.level)


# Memorizing


def memorize(rules: Ruleset, who: Combatant, typed: str) -> Combatant:
    if fold(typed).rstrip(".") == ANY:
        return replace(who, memorized=())
    require_slots(rules, who)
    wanted: list[list[Spell]] = []
    faults = []
    for one in read_spells(typed):
        try:
            wanted += [_meant(rules, who, one)] * one.times
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal(" ".join(faults[:_MOST_FAULTS]))
    return replace(who, memorized=_listed(_fitted(who, wanted, _all_slots(rules, who))))


def require_slots(rules: Ruleset, who: Combatant) -> None:
    if not spellcasting(rules, who):
        raise Refusal(
            f"{who.name} has no spell slots" + ("." if rules.has_class_powers else f" in {rules.title}.")
        )


def _meant(rules: Ruleset, who: Combatant, typed: Listed) -> list[Spell]:
    """The spell of that name on each of their lists."""
    lists = spellcasting(rules, who)
    if not (alike := spells_called(rules, typed.name)):
        names = dict.fromkeys(spell.name for spell in class_spells(rules, who))
        alike = spells_called(rules, choose(typed.name, names, f"spell of {who.name}'s called"))
    name = alike[0].name.capitalize()
    if not (said := [one for one in alike if typed.spell_list in (None, one.spell_list)]):
        raise Refusal(f"{name} is not on the {typed.spell_list}'s list.")
    if not (theirs := [one for one in said if is_of_class(lists, one)]):
        raise Refusal(f"{name} is {whose(said)} spell, and not {who.name}'s.")
    if not (low := [one for one in theirs if lists[one.spell_list].slots_of(one.level)]):
        raise Refusal(
            f"{who.name} has no {theirs[0].spell_list} slot of level {theirs[0].level} for {name.lower()}."
        )
    return low


def _fitted(who: Combatant, wanted: Sequence[Sequence[Spell]], slots: Counter[SpellSlot]) -> list[Spell]:
    """Give each a slot. A spell of both lists moves to its other slot if that makes room for another."""
    chosen: dict[int, Spell] = {}

    def holders(slot: SpellSlot) -> list[int]:
        return [nth for nth, spell in chosen.items() if _slot(spell) == slot]

    def place(nth: int, tried: set[SpellSlot]) -> bool:
        for spell in sorted(wanted[nth], key=lambda one: len(holders(_slot(one))) >= slots[_slot(one)]):
            if (slot := _slot(spell)) not in tried:
                tried.add(slot)
                if len(holders(slot)) < slots[slot] or any(place(other, tried) for other in holders(slot)):
                    chosen[nth] = spell
                    return True
        return False

    for nth, (spell, *_) in enumerate(wanted):
        if not place(nth, set()):
            slot = _slot(spell)
            later = [alike[0] for alike in wanted[nth:] if _slot(alike[0]) == slot]
            rivals = [*(chosen[other] for other in holders(slot)), *later]
            names = write_spells(one._replace(spell_list=None) for one in _listed(rivals))
            raise Refusal(
                f"{who.name} can memorize {slots[slot]} of {spell.spell_list} level {spell.level}, "
                f"and that is {len(rivals):,}: {names}."
            )
    return list(chosen.values())


def _listed(spells: Iterable[Spell]) -> tuple[Listed, ...]:
    return tuple(Listed(listable(one.name), times, one.spell_list) for one, times in Counter(spells).items())


def write_memorized(who: Combatant) -> str:
    """As it would be typed. A spell's list is said only where it could not be told."""
    return write_spells(
        one._replace(spell_list=None) if one.spell_list == _evident_list(who, one.name) else one
        for one in who.memorized
    )


def read_memorized(who: Combatant, written: str) -> tuple[Listed, ...]:
    """Take a list as an export has it: it may hold another campaign's spells, or slots since drained."""
    return tuple(
        one._replace(spell_list=one.spell_list or _evident_list(who, one.name) or "wizard")
        for one in read_spells(written)
    )


def _evident_list(who: Combatant, name: str) -> SpellList | None:
    """With no house rules, so that an export reads alike in every campaign."""
    lists = {PROGRESSIONS[each].spell_list for each in who.class_levels if each in PROGRESSIONS}
    if len(lists) > 1:
        lists &= {spell.spell_list for spell in _by_key(()).get(spell_key(name), [])}
    return lists.pop() if len(lists) == 1 else None
