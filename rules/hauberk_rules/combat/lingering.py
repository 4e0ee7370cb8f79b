"""Areas that stay where they were laid, and befall whoever is in them as each round begins."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from hauberk_rules import limits
from hauberk_rules.events import Lingered
from hauberk_rules.language.parse import read_power
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import Power
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Intent, Lingering

if TYPE_CHECKING:  # a fight keeps these, and so imports this
    from hauberk_rules.combat.turns import Fight


def linger(fight: Fight, caster: Combatant, intent: Intent, targets: list[Combatant]) -> None:
    """It stays at the places of those whom it caught, and between. Past the limit, the oldest ends."""
    lingers, places = _power(intent).lingers, [one.at for one in targets if not one.state.hidden]
    if not (lingers and places):
        return
    more = min(fight.roll(lingers.notation(intent.level)).total, limits.ROUNDS[1]) - 1
    if more <= 0:
        return
    if len(fight.encounter.lingering) == limits.LINGERING:
        end_area(fight, fight.encounter.lingering[0])
    area = Lingering(intent, caster.id, min(places), max(places), fight.encounter.round + more)
    fight.encounter = replace(fight.encounter, lingering=(*fight.encounter.lingering, area))
    fight.tell(Lingered(caster, intent.name, more))


def caught_in(fight: Fight, area: Lingering) -> list[Combatant]:
    """Its first targets before any others, and no more from a place than it took when it was laid."""
    first = area.intent.targets
    there = [one for one in fight.in_view if _covers(fight, area, one) and not one.gone]
    most = max(len(first), _power(area.intent).from_each_place(area.intent.level))
    taken, caught = Counter[int](), []
    for one in sorted(there, key=lambda one: one.id not in first):
        taken[one.at] += 1
        if taken[one.at] <= most:
            caught.append(one)
    return caught


def areas_over(fight: Fight, who: Combatant) -> list[Lingering]:
    """Those that are magic."""
    magic = (one for one in fight.encounter.lingering if one.intent.spell or _power(one.intent).spell)
    return [area for area in magic if _covers(fight, area, who)]


def end_area(fight: Fight, area: Lingering) -> None:
    areas = list(fight.encounter.lingering)
    areas.remove(area)
    fight.encounter = replace(fight.encounter, lingering=tuple(areas))
    if area.caster in fight.encounter.roster:
        fight.tell(Lingered(fight.combatants[area.caster], area.intent.name, None))


def _covers(fight: Fight, area: Lingering, who: Combatant) -> bool:
    return area.covers(who.id, who.at, ground=fight.ground.on)


def _power(intent: Intent) -> Power:
    return read_power(intent.name, intent.power_text or "")
