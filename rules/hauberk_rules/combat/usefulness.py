"""Which spells and powers automatic play has a use for, and on whom. Each step declares when it suits."""

from functools import lru_cache

from hauberk_rules.combat.effects import condition
from hauberk_rules.combat.pvp import is_gift
from hauberk_rules.combat.spells import can_affect, is_helpful
from hauberk_rules.combat.turns import Fight
from hauberk_rules.language.parse import read_power
from hauberk_rules.language.traits import more_of
from hauberk_rules.model import abilities as f
from hauberk_rules.model.actions import Cast
from hauberk_rules.model.combatant import Combatant


@lru_cache(maxsize=1_024)
def worth_a_turn(power: f.Power) -> bool:
    """Whether it does more than change figures. A ward is worth it only if it is for oneself alone."""

    def counts(step: f.Simple) -> bool:
        if not isinstance(step, f.ApplyEffect):
            return True
        effect = condition(step.name, step.terms, "")
        if is_helpful(power):
            return bool(more_of(effect)) and power.reach == "self"
        acts = any(
            isinstance(term, f.Rider) and term.when in ("each round", "at the end") for term in step.terms
        )
        return acts or "no turns" in effect.lines or "no attacks" in effect.lines

    if power.reach == "self" and not is_helpful(power):
        return False
    return f.TurnUndead() in power.steps or any(map(counts, f.simple_steps(power.steps)))


@lru_cache(maxsize=1_024)
def is_ward(power: f.Power) -> bool:
    return is_helpful(power) and all(isinstance(step, f.ApplyEffect) for step in power.steps)


def precedence(cast: Cast) -> tuple[int, int]:
    """Cures first, and wards last. Within each come powers, then spells, the highest first."""
    power = cast.power
    cures = is_helpful(power) and not any(step.summons for step in f.simple_steps(power.steps))
    return 2 if is_ward(power) else 0 if cures else 1, -(cast.spell.level if cast.spell else 99)


def is_perilous(fight: Fight, who: Combatant, place: int) -> bool:
    """Whether an area there would harm them as the next round begins."""
    for area in fight.encounter.lingering:
        if area.low <= place <= area.high and area.until > fight.encounter.round:
            power = read_power(area.intent.name, area.intent.power_text or "")
            caster = fight.combatants.get(area.caster)
            if caster and not is_helpful(power) and can_affect(power, caster, who):
                return True
    return False


def suits(fight: Fight, power: f.Power, user: Combatant, target: Combatant) -> bool:
    """Help suits by what it mends, and not by any effect that comes with that. One ward is enough."""
    steps = f.simple_steps(power.steps)
    if is_ward(power):
        warded = any(more_of(effect) and is_gift(effect) for effect in target.state.effects)
        return not warded and all(step.suits(user, target, ()) for step in steps)
    if is_helpful(power):
        steps = [step for step in steps if not isinstance(step, f.ApplyEffect)]
    present = map(fight.combatants.__getitem__, fight.encounter.roster)
    return not steps or any(step.suits(user, target, present) for step in steps)
