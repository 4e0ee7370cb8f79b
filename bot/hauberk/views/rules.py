"""House rules, and the lists of gear and spells."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from hauberk.markup import bold, counted, escape, lines
from hauberk_rules.data.armor import SHIELD, ArmorKind
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.spells import A_ROUND, Spell
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.house import GM_ROLE, House, Rule
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS


def _value(house: House, rule: Rule[Any]) -> str:
    return f"<@&{house[rule]}>" if rule is GM_ROLE and house[rule] else escape(house.setting(rule))


def setting(house: House, rule: Rule[Any]) -> str:
    ruleset = f" ({RULESETS[rule.ruleset].title})" if rule.ruleset else ""
    return f"**{rule.name}**{ruleset}: {_value(house, rule)}"


def overview(playing: Ruleset, rules: Iterable[Rule[Any]]) -> str:
    """Those that bear on the ruleset in play, a line each."""
    house, changed, usual = playing.house, [], []
    for rule in rules:
        if rule.ruleset not in (None, playing.name):
            continue
        if house.setting(rule) == rule.default:
            usual.append(f"{rule.name}: {_value(house, rule)}")
        else:
            changed.append(f"**{rule.name}: {_value(house, rule)}** (changed)")
    hint = "-# `/rules show topic:death-at` explains a rule, and `/rules set` changes it."
    return lines(f"### House rules for {playing.title}", *changed, *usual, hint)


def rule_list(house: House, rules: Iterable[Rule[Any]]) -> str:
    rows = []
    for rule in rules:
        origin = "Default" if house.setting(rule) == rule.default else f"Changed from {rule.default},"
        about = f"{rule.about}. Takes {rule.values.allowed}. {origin} chosen by {rule.chosen_by}."
        rows.append(f"{setting(house, rule)}\n-# {about}")
    return lines(*rows)


def armor_line(kind: ArmorKind) -> str:
    only = f", {kind.place} only" if kind.place not in (None, SHIELD) else ""
    return f"{bold(kind.name)}: {kind}{only}"


def armor_list(rules: Ruleset) -> str:
    kinds = rules.armors() | rules.armors(shields=True)
    return lines(f"### {rules.title}", *(armor_line(kind) for kind in kinds.values()))


def weapon_line(kind: WeaponKind) -> str:
    damage = f"{escape(kind.damage)} ({escape(kind.against_large)} against large)"
    return f"{bold(kind.name)}: {damage}, size {kind.size}, speed {kind.speed}, {' or '.join(kind.uses)}"


def weapon_list(rules: Ruleset) -> str:
    return lines(*map(weapon_line, rules.weapons().values()))


def item_line(kind: ItemKind) -> str:
    spends = f", {kind.spends} a use" if kind.spends > 1 else ""
    charges = f" ({counted(kind.charges, 'charge')}{spends})" if kind.charges else ""
    carried = f"while carried, {'; '.join(kind.lines)}" if kind.lines else ""
    does = "; ".join(filter(None, (kind.does, carried)))
    return lines(
        bold(kind.name) + charges + (f": {escape(does)}" if does else ""),
        f"-# Left to the GM: {escape(kind.left)}" if kind.left else None,
    )


def spell_line(spell: Spell) -> str:
    time = "a round" if spell.time >= A_ROUND else spell.time
    does = escape(spell.does) or "announced, for the GM to apply"
    return f"{bold(spell.name)} ({_level(spell)}, time {time}): {does}"


def _level(spell: Spell) -> str:
    return f"{spell.priesthood or spell.spell_list} {spell.level}"


def spell_list(spells: list[Spell]) -> str:
    """Those that are played, and then the names of the rest."""
    ordered = sorted(spells, key=lambda one: (one.spell_list, one.level, _level(one), one.name))
    others = groupby((spell for spell in ordered if not spell.does), _level)
    return lines(
        *(spell_line(spell) for spell in ordered if spell.does),
        "**Announced, for the GM to apply**",
        *(f"{level.capitalize()}: {escape(', '.join(one.name for one in some))}" for level, some in others),
    )
