"""Spells and powers, written out."""

from hauberk.markup import bold, escape, lines
from hauberk_rules.tables.spells import A_ROUND, Spell


def spell_line(spell: Spell) -> str:
    time = "a round" if spell.time >= A_ROUND else spell.time
    return f"{bold(spell.name)} ({spell.spell_list} {spell.level}, time {time}): {escape(spell.does)}"


def spell_list(spells: list[Spell]) -> str:
    ordered = sorted(spells, key=lambda spell: (spell.spell_list, spell.level, spell.name))
    return lines(*map(spell_line, ordered))
