"""A caster's list."""

from itertools import groupby

from hauberk.markup import escape, lines, listed
from hauberk_rules.characters import casters
from hauberk_rules.language.traits import traits
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import either
from hauberk_rules.ruleset import Ruleset


def spell_list(rules: Ruleset, who: Combatant) -> str:
    """A line for each level of what is memorized, and one for what `casts` lines have left."""

    def slot(one: casters.Ready) -> str:
        return f"{one.spell.spell_list.capitalize()} {one.spell.level}"

    levels = groupby(sorted(casters.memorized(rules, who), key=slot), slot)
    granted = casters.granted(rules, who)
    return lines(
        *(f"📖 {level}: {listed(map(_entry, ready))}" for level, ready in levels),
        f"📖 {listed(map(_entry, granted))}" if any(one.left < one.times for one in granted) else None,
    )


def _entry(one: casters.Ready) -> str:
    name = one.spell.name + (f" ×{one.times}" if one.times > 1 else "")
    return name if one.left == one.times else f"{name} ({one.left or 'none'} left)"


def empty_slots(rules: Ruleset, who: Combatant) -> str | None:
    empty = (f"{count} of {slot}" for slot, count in casters.empty_slots(rules, who).items())
    return f"-# Empty slots: {text}" if (text := ", ".join(empty)) else None


def unknown_spells(rules: Ruleset, who: Combatant) -> str:
    """Those of its `casts` lines, which may be slips."""

    def doubt(name: str) -> str:
        near = casters.nearest_spells(rules, name)
        hint = f" Did you mean {either(near)}?" if near else ""
        return "⚠️ " + escape(f"“{name}” is no spell that the bot knows, so it is only announced.{hint}")

    names = dict.fromkeys(one.name for line in traits(who).casts for one in line.spells)
    return lines(*(doubt(name) for name in names if not casters.spells_called(rules, name)))
