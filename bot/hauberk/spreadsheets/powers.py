"""Cells that hold natural attacks, abilities, what has been spent, and lasting effects."""

import re
from contextlib import suppress
from typing import get_args

from msgspec import DecodeError, convert, json

from hauberk.spreadsheets.cells import figure, numeral
from hauberk_rules import limits
from hauberk_rules.combat.effects import condition
from hauberk_rules.data.spells import SpellList
from hauberk_rules.data.weapons import DamageType, WeaponKind, damage_dice, natural
from hauberk_rules.errors import Refusal, within
from hauberk_rules.language.parse import read_abilities, read_power
from hauberk_rules.language.traits import traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES, Combatant, Effect
from hauberk_rules.names import choose, valid_name
from hauberk_rules.statblocks import read_routine, write_routine
from hauberk_rules.statblocks.memo import remembered

_SLOTS = [f"{spell_list} {level}" for spell_list in get_args(SpellList) for level in range(1, 10)]
_LAST_ROUND = (-99_999, limits.ROUNDS[1] + 1)  # those of the dead do not run out, and so fall behind


@remembered
def attacks(typed: str) -> tuple[WeaponKind, ...]:
    """Read it as a module prints it, or as JSON: a name, dice and perhaps a type for each blow."""
    try:
        blows = tuple(map(_blow, json.decode(typed, type=list[list[str]])))
    except DecodeError:
        blows = read_routine(figure(typed))
    within("The number of attacks", len(blows), (0, limits.BLOWS))
    return tuple(replace(blow, name=blow.name and valid_name(blow.name)) for blow in blows)


def _blow(parts: list[str]) -> WeaponKind:
    within("The number of parts in a blow", len(parts), (2, 3))
    blow = natural(damage_dice(parts[1]), parts[0])
    types: dict[str, DamageType] = {type_: type_ for type_ in get_args(DamageType)}
    return replace(blow, type=types[choose(parts[2], types, "damage type")]) if parts[2:] else blow


def written_attacks(blows: tuple[WeaponKind, ...]) -> object:
    """Write the routine as a module would, unless that reads back as something else, as 1/1/10 does."""
    with suppress(Refusal):
        if attacks(written := write_routine(blows)) == blows:
            return numeral(written)
    return [(blow.name, blow.damage, *filter(None, [blow.type])) for blow in blows]


def abilities(typed: str, *, exported: bool) -> tuple[str, ...]:
    """Read every line or none. In someone's own sheet, `Climb walls: 85` is no power that does 85 damage."""
    if exported:
        return read_abilities(typed)
    with suppress(Refusal):
        lines = read_abilities(typed)
        if not any(re.fullmatch(r"(?!on )[^(]*: \d+", line) for line in lines):
            return lines
    raise Refusal("It is not all in the words that /help topic:abilities shows.")


def spent(who: Combatant, typed: str, *, exported: bool) -> tuple[str, ...]:
    """Read `wizard 1, wizard 1, breath`. An export may name a power that has since been lost."""
    names = [name for name in re.split("[,;]", typed) if name.strip()]
    within("The number of slots and uses", len(names), limits.POINTS)
    if exported:
        return tuple(valid_name(name).lower() for name in names)
    known = [*_SLOTS, *(power.name for power in traits(who).powers)]
    return tuple(choose(name, known, "slot or power") for name in names)


def effects(typed: str) -> tuple[Effect, ...]:
    """Read JSON as an export writes it, or words such as `blinded; cursed (-1 hit)`."""
    try:
        found = (
            convert(json.decode(typed), list[Effect], strict=False)
            if typed.startswith("[")
            else [_worded(words) for words in typed.split(";", limits.EFFECTS) if words.strip()]
        )
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"These are not effects as an export writes them ({str(error)[:100]}).") from None
    within("The number of effects", len(found), (0, limits.EFFECTS))
    return tuple(map(_lasting, found))


def _worded(words: str) -> Effect:
    with suppress(Refusal):
        match read_power("effect", words).steps:
            case [f.ApplyEffect(name, terms, None)]:
                return condition(name, terms, FOES)
    raise Refusal("Write each like “blinded” or “cursed (-1 hit)”, with ; between.")


def _lasting(effect: Effect) -> Effect:
    if effect.each_round or effect.source:
        raise Refusal("Damage each round does not outlast a fight.")
    for modifier in ("hit", "damage", "defense", "saves"):
        within(modifier, getattr(effect, modifier), limits.MODIFIER)
    within("until", effect.until or 0, _LAST_ROUND)
    return replace(
        effect, name=valid_name(effect.name), spares=effect.spares and valid_name(effect.spares), lasting=True
    )
