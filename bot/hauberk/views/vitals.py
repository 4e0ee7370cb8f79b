"""A combatant in one line."""

from textwrap import shorten

from hauberk.markup import counted, escape, lines
from hauberk.viewer.glimpse import Glimpse
from hauberk.views.words import health, soundness
from hauberk.views.working import signed
from hauberk_rules.acts.acts import Attack
from hauberk_rules.acts.attack import ready_blows
from hauberk_rules.acts.casting import slots_left, uses_left
from hauberk_rules.combatants.combatant import IDLE, Combatant, Effect
from hauberk_rules.gear.armor import SHIELD
from hauberk_rules.gear.items import Piece, Weapon
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset

_LONGEST_NOTE = 300


def vitals(rules: Ruleset, combatant: Combatant, round_: int = 0) -> str:
    """Health, armor, stance and effects."""
    if combatant.gone:
        return combatant.status
    in_words, bout = isinstance(combatant, Glimpse), combatant.bout
    parts = [health(combatant) if in_words else pools(combatant)]
    for what in ("armor", SHIELD) if rules.gear_wears else ():
        if pieces := [piece for piece in combatant.worn if (piece.place == SHIELD) == (what == SHIELD)]:
            parts.append(f"{what} {soundness(pieces[0]) if in_words else _points(pieces)}")
    if (stance := rules.stance(combatant)) != "standard" or bout.next_stance:
        parts.append(stance + (f", then {bout.next_stance}" if bout.next_stance else ""))
    if not in_words and combatant.calling and (slots := spell_slots(rules, combatant)):
        parts.append(f"slots {slots}")
    parts += [_effect(effect, round_) for effect in bout.effects]
    if bout.auto:
        parts.append("auto")
    if bout.hidden:
        parts.append("hidden")
    return " · ".join(parts)


def pools(combatant: Combatant) -> str:
    text = f"{combatant.hp}/{combatant.max_hp} hp"
    if combatant.max_ep:
        text += f", {combatant.ep}/{combatant.max_ep} EP"
    if combatant.status != "up":
        text += f", **{'bleeding' if combatant.bout.bleeding else combatant.status}**"
    return text


def carried_over(character: Combatant) -> str:
    """The effects that someone brings into a fight, or takes out of one."""
    effects = (effect for effect in character.bout.effects if effect.lasting or not character.bout.channel)
    return "".join(f" · **{escape(effect.name)}**" for effect in effects)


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
    """Its lines, and what is left to the GM. A glimpse has none of either."""
    uses = {name: left for name, left in uses_left(monster).items() if name in monster.used}
    facts = [*monster.abilities, *(f"{name}: {left} left" for name, left in uses.items())]
    facts += [f"morale {monster.morale}"] * (monster.morale is not None)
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
    return [
        text
        for present, text in (
            (weapon.broken, "**broken**"),
            (weapon.hit, f"{signed(weapon.hit)} to hit"),
            (weapon.damage, f"{signed(weapon.damage)} damage"),
            (weapon.fumbles, counted(weapon.fumbles, "fumble")),
        )
        if present
    ]


def _points(pieces: list[Piece]) -> str:
    """Of several pieces, the one that is nearest to failing."""
    worst = min(pieces, key=lambda piece: piece.points / piece.kind.points)
    points = f"{worst.points}/{worst.max}"
    if len(pieces) == 1:
        return points
    if worst.points == worst.kind.points:
        return "whole"
    return f"weakest on {worst.place.replace('-', ' ')}, {points}"


def _effect(effect: Effect, round_: int) -> str:
    left = "" if effect.until is None else f" ({counted(effect.until - max(round_, 1) + 1, 'round')})"
    return escape(effect.name) + left
