"""A combatant in a line or a word, and several by their names."""

import re
from collections.abc import Iterable
from itertools import groupby
from textwrap import shorten

from hauberk.markup import counted, escape, lines
from hauberk.views.dice import signed
from hauberk.visibility import HEALTH, Known, PublicMonster, health_of
from hauberk_rules.characters.casters import slots_left
from hauberk_rules.combat.attack import ready_blows
from hauberk_rules.combat.spells import uses_left
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Attack
from hauberk_rules.model.combatant import IDLE, Combatant, DailyUse, Effect
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.model.items import Piece, Weapon, written
from hauberk_rules.ruleset import Ruleset

_LONGEST_NOTE = 300


def vitals(rules: Ruleset, who: Known, round_: int = 0) -> str:
    """Health, armor, stance and effects."""
    if who.gone:
        return who.status
    state, slots = who.state, None
    if isinstance(who, PublicMonster):
        parts, stance = [health(who)], who.stance
        armor = [f"{piece.name} {piece.soundness}" for piece in who.worn if piece.soundness != "sound"]
    else:
        parts, stance, armor = [pools(who)], rules.stance(who), _armor(who)
        slots = who.character_class and spell_slots(rules, who)
    if rules.gear_wears:
        parts += armor
    if stance != "standard" or state.next_stance:
        parts.append(stance + (f", then {state.next_stance}" if state.next_stance else ""))
    if slots:
        parts.append(f"slots {slots}")
    parts += [escape(effect.name) + rounds_left(effect, round_) for effect in state.effects]
    if state.auto:
        parts.append("auto")
    if state.hidden:
        parts.append("hidden")
    return " · ".join(parts)


def pools(combatant: Combatant) -> str:
    text = f"{combatant.hp}/{combatant.max_hp} hp"
    if combatant.max_ep:
        text += f", {combatant.ep}/{combatant.max_ep} EP"
    if combatant.status != "up":
        text += f", **{'bleeding' if combatant.state.bleeding else combatant.status}**"
    return text


def carried_over(effects: Iterable[Effect]) -> str:
    """The effects that someone has between fights."""
    return "".join(f" · **{escape(effect.name)}**{rounds_left(effect)}" for effect in effects)


def figures(rules: Ruleset, combatant: Combatant) -> str:
    """What it takes to hit and be hit. A monster's are for the GM."""
    return f"THAC0 {rules.thac0(combatant)}, {rules.defense_name} {rules.defense(combatant)}"


def weapons_in_use(rules: Ruleset, combatant: Combatant) -> list[Weapon]:
    """One for each blow of a fresh attack."""
    return [weapon for weapon, _, _ in ready_blows(rules, replace(combatant, activity=IDLE), Attack())]


def attacks(rules: Ruleset, combatant: Combatant) -> str:
    return " / ".join(
        escape(f"{arm.name} {arm.kind.damage}".strip()) for arm in weapons_in_use(rules, combatant)
    )


def secrets(monster: Combatant) -> str | None:
    """Its lines, and what is left to the GM."""
    uses = {name: left for name, left in uses_left(monster).items() if DailyUse(name) in monster.used}
    facts = [*monster.abilities, *(f"{name}: {left} left" for name, left in uses.items())]
    facts += map(written, monster.things)
    if monster.morale is not None:
        facts.append(f"morale {monster.morale}")
    return lines(f"-# {escape('; '.join(facts))}" if facts else None, reminder(monster)) or None


def reminder(monster: Combatant) -> str | None:
    return f"-# 📝 {escape(shorten(monster.note, _LONGEST_NOTE, placeholder='…'))}" if monster.note else None


def unarmed(who: Combatant) -> str | None:
    armed = who.holding() or who.natural_attacks
    return None if armed else "-# ⚠️ Unarmed, so fights with fists. `/character equip` gives a weapon."


def spell_slots(rules: Ruleset, who: Combatant) -> str | None:
    slots = (f"{name} {'/'.join(map(str, counts))}" for name, counts in slots_left(rules, who).items())
    return ", ".join(slots) or None


def weapon_wear(weapon: Weapon) -> list[str]:
    wear = (
        (weapon.broken, "**broken**"),
        (weapon.hit, f"{signed(weapon.hit)} to hit"),
        (weapon.damage, f"{signed(weapon.damage)} damage"),
        (weapon.fumbles, counted(weapon.fumbles, "fumble")),
    )
    return [text for present, text in wear if present]


def _armor(who: Combatant) -> list[str]:
    suit = [piece for piece in who.worn if piece.place != SHIELD]
    shield = [piece for piece in who.worn if piece.place == SHIELD]
    return [f"{what} {_points(pieces)}" for what, pieces in (("armor", suit), (SHIELD, shield)) if pieces]


def _points(pieces: list[Piece]) -> str:
    """Of several pieces, the one that is nearest to failing."""
    worst = min(pieces, key=lambda piece: piece.points / piece.kind.points)
    points = f"{worst.points}/{worst.max}"
    if len(pieces) == 1:
        return points
    if worst.points == worst.kind.points:
        return "whole"
    return f"weakest on {worst.place.replace('-', ' ')}, {points}"


def rounds_left(effect: Effect, round_: int = 1) -> str:
    return "" if effect.until is None else f" ({counted(effect.until - max(round_, 1) + 1, 'round')})"


def health(who: Known) -> str:
    if who.status != "up":
        return who.status
    return who.health if isinstance(who, PublicMonster) else health_of(who)


def health_left(who: Known) -> float:
    """From 0 to 1, to sort by. The order must tell no more of a monster than its word does."""
    return HEALTH.index(who.health) / 4 if isinstance(who, PublicMonster) else who.hp / who.max_hp


def label(who: Known) -> str:
    """A choice in autocomplete, which `lookup` reads back."""
    return f"{who.name} ({health(who) if isinstance(who, PublicMonster) else f'{who.hp}/{who.max_hp} hp'})"


def choice(who: Known) -> str:
    """A button in a list of targets: what anyone can see of them."""
    return f"{who.name} ({', '.join([health(who), *(effect.name for effect in who.state.effects)])})"


def stage(fight: Encounter) -> str:
    return f"round {fight.round}" if fight.round else "gathering"


# Several, by name

MARK = re.compile("0|[1-9][0-9]*|[A-Z]{1,2}")  # the hidden have letters


def kind_of(name: str) -> str:
    """`Orc`, of `Orc 3`."""
    stem, _, mark = name.rpartition(" ")
    return stem if stem and MARK.fullmatch(mark) else name


def ranged(names: Iterable[str], most: int = 12) -> str:
    """`Orc 1–3, 7, Goblin A–H, Troll`. A list that is cut says so."""
    kinds: dict[tuple[str, bool], set[str]] = {}
    for name in names:
        stem, _, mark = name.rpartition(" ")
        if stem and MARK.fullmatch(mark):
            kinds.setdefault((f"{stem} ", mark.isdecimal()), set()).add(mark)
        else:
            kinds[name, False] = set()
    written = [_kind(escape(stem), sorted(marks, key=_place)) for (stem, _), marks in kinds.items()]
    rest = sum(len(marks) or 1 for marks in list(kinds.values())[most:])
    return ", ".join(written[:most]) + (f" and {rest} more" if rest else "")


def _kind(stem: str, marks: list[str]) -> str:
    if len(marks) == 2:
        return ", ".join(stem + mark for mark in marks)
    unbroken = groupby(enumerate(marks), lambda at: _place(at[1]) - at[0])
    runs = ([mark for _, mark in run] for _, run in unbroken)
    return stem + ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def _place(mark: str) -> int:
    """Letters count as a spreadsheet's columns do: Z, then AA."""
    if mark.isdecimal():
        return int(mark)
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(mark)))
