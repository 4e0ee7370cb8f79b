"""Those to offer as an act's targets, and those who are meant when none are named."""

from hauberk_rules.abilities.powers import is_left_to_the_gm
from hauberk_rules.acts.acts import Act, Cast
from hauberk_rules.acts.casting import TURN_UNDEAD
from hauberk_rules.acts.checks import is_help, target_obstacle
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.turns.fight import Fight


def targets(fight: Fight, who: Combatant, act: Act) -> list[Combatant]:
    """Those in view whom the act would be for: allies for help, else enemies. Those standing come first."""
    helps, either = is_help(act), isinstance(act, Cast) and is_left_to_the_gm(act.power)
    meant = (one for one in fight.in_view if either or (one.bout.side == who.bout.side) == helps)
    return sorted(
        (one for one in meant if not target_obstacle(fight.rules, who, act, one)),
        key=lambda one: one.status != "up",
    )


def bleeding_friends(fight: Fight, who: Combatant) -> list[Combatant]:
    return [
        one for one in fight.in_view if one.bout.bleeding and one.bout.side == who.bout.side and not one.gone
    ]


def obvious_targets(fight: Fight, who: Combatant, act: Cast) -> list[Combatant] | None:
    """Whom it is for, where there is nothing to choose."""
    power, candidates = act.power, targets(fight, who, act)
    if not power.steps:
        return []
    if power.reach == "everyone":
        return [one for one in fight.in_view if not one.gone]
    if power == TURN_UNDEAD:
        return candidates or None
    return [who] if power.reach == "self" else candidates if len(candidates) == 1 else None


def default_targets(fight: Fight, who: Combatant, act: Cast) -> list[Combatant]:
    """Failing the obvious, help is for the caster, or over an area, for all their side."""
    if (obvious := obvious_targets(fight, who, act)) is not None:
        return obvious
    if not is_help(act):
        raise Refusal(f"Say whom {act.power.name} is for, with targets.")
    return targets(fight, who, act) if act.power.reach == "area" else [who]
