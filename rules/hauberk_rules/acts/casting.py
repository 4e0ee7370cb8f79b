"""What one could cast, and what it costs."""

from collections import Counter
from functools import lru_cache

from hauberk_rules.abilities.forms import Power, TurnUndead
from hauberk_rules.abilities.reading import read_deed
from hauberk_rules.abilities.traits import traits
from hauberk_rules.abilities.writing import write_deed
from hauberk_rules.acts.acts import Cast
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold, pick, valid_name
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.tables.slots import PRIEST, PROGRESSIONS, SpellList, with_wisdom
from hauberk_rules.tables.spells import SPELLS, Spell
from hauberk_rules.turns.encounter import Intent

TURN_UNDEAD = Power("turn undead", (TurnUndead(),), once_a_fight=True)
_TURNS_AS = {"cleric": 0, "paladin": -2}  # levels

# For each list that one casts from: the level that one casts at, and one's slots for a day.
_Spellcraft = dict[SpellList, tuple[int, list[int]]]


def spells(rules: Ruleset) -> list[Spell]:
    """The built-in spells, and the campaign's own in place of any of the same name and list."""
    return list({(one.spell_list, fold(one.name)): one for one in (*SPELLS, *rules.house.spells)}.values())


def slots_left(rules: Ruleset, who: Combatant) -> dict[SpellList, list[int]]:
    return {
        spell_list: [
            max(count - who.used.count(_slot(spell_list, level)), 0) for level, count in enumerate(counts, 1)
        ]
        for spell_list, (_, counts) in _spellcraft(rules, who).items()
    }


def uses_left(who: Combatant) -> dict[str, int]:
    return {one.name: max(one.uses - who.used.count(one.name), 0) for one in traits(who).powers if one.uses}


def repertoire(rules: Ruleset, who: Combatant) -> list[Cast]:
    """Their powers, then every spell of their lists, whether or not it can be paid for."""
    casts = [Cast(power, who.level) for power in traits(who).powers]
    if not (rules.has_class_powers and who.calling):
        return casts
    callings = who.callings
    level = max((callings[name] + lag for name, lag in _TURNS_AS.items() if name in callings), default=0)
    if level > 0:
        casts.append(Cast(TURN_UNDEAD, level))
    craft = _spellcraft(rules, who)
    known = (spell for spell in (spells(rules) if craft else ()) if spell.spell_list in craft)
    return casts + [Cast(read_deed(one.name, one.does), craft[one.spell_list][0], one) for one in known]


def cast_named(rules: Ruleset, who: Combatant, typed: str, level: int | None = None) -> Cast:
    """With a level, a spell that the bot does not know spends that slot and is left to the GM."""
    casts = sorted(repertoire(rules, who), key=lambda cast: cost_obstacle(rules, who, cast) is None)
    named = {cast.power.name: cast for cast in casts}  # of two with one name, one that can be paid for
    if level is None or fold(typed) in map(fold, named):
        if not named:
            raise Refusal(f"{who.name} has no spells or powers.")
        return pick(typed, named, f"spell or power of {who.name}'s called")
    name, craft = valid_name(typed), _spellcraft(rules, who)
    unknown = [
        Cast(Power(name, ()), casting_level, Spell(name, spell_list, level, level, "", "all that it does"))
        for spell_list, (casting_level, _) in craft.items()
    ]
    if not unknown:
        raise Refusal(f"{who.name} has no spell slots.")
    return min(unknown, key=lambda cast: cost_obstacle(rules, who, cast) is not None)


def cost_obstacle(rules: Ruleset, who: Combatant, cast: Cast) -> str | None:
    """Why they cannot cast it, in a fight or out of one."""
    name, spell = cast.power.name, cast.spell
    if not who.able:
        return f"{who.name} is in no state to {'cast' if spell else 'use'} {name}."
    if cast.power.once_a_fight and who.bout.channel is None:
        return f"{name.capitalize()} is for a fight."
    if name in who.bout.used:
        return f"{who.name} has used {name} in this fight, and it serves only once."
    if spell is None:
        return f"{who.name} has no use of {name} left." if uses_left(who).get(name) == 0 else None
    if gag := who.marked("no spells"):
        return f"{who.name} cannot cast while {gag.name}."
    _, counts = _spellcraft(rules, who).get(spell.spell_list, (0, []))
    if sum(counts[spell.level - 1 : spell.level]) <= who.used.count(_slot(spell.spell_list, spell.level)):
        return f"{who.name} has no {spell.spell_list} slot of level {spell.level} left for {name}."
    return None


def paid(who: Combatant, cast: Cast) -> Combatant:
    power, spell = cast.power, cast.spell
    if power.once_a_fight:
        who = who.with_bout(used=(*who.bout.used, power.name))
    cost = _slot(spell.spell_list, spell.level) if spell else power.name if power.uses else None
    return replace(who, used=(*who.used, cost)) if cost else who


def intent_of(cast: Cast, targets: list[Combatant], *, by_gm: bool) -> Intent:
    power, spell = cast.power, cast.spell
    ids = tuple(one.id for one in targets)
    left = spell.left if spell else ""
    return Intent(power.name, write_deed(power), cast.level, ids, spell is not None, left, by_gm)


def _slot(spell_list: SpellList, level: int) -> str:
    return f"{spell_list} {level}"  # no power's name holds a digit


def _spellcraft(rules: Ruleset, who: Combatant) -> _Spellcraft:
    return _combined(tuple(who.callings.items()), who.wisdom) if rules.has_class_powers else {}


@lru_cache(maxsize=256)
def _combined(callings: tuple[tuple[str, int], ...], wisdom: int) -> _Spellcraft:
    craft: _Spellcraft = {}
    for name, level in callings:
        if (progression := PROGRESSIONS.get(name)) and (counts := progression.slots(level)):
            casting_level, held = craft.get(progression.spell_list, (0, []))
            own = with_wisdom(counts, wisdom) if progression is PRIEST else counts
            summed = Counter(dict(enumerate(held))) + Counter(dict(enumerate(own)))
            craft[progression.spell_list] = (
                max(casting_level, progression.casting_level(level)),
                [summed[at] for at in range(len(summed))],
            )
    return craft
