"""Creatures that are called into a fight, and leave it with their spell."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from hauberk_rules import limits
from hauberk_rules.characters.create import for_ruleset, hit_point_dice, new_monster
from hauberk_rules.combat.effects import timed
from hauberk_rules.combat.roster import join, name_monsters
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.events import NoEffect, Summoned
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.names import fold, singular
from hauberk_rules.ruleset import Scene

if TYPE_CHECKING:  # a fight carries out steps, and so imports this
    from hauberk_rules.combat.turns import Fight

SUMMONED = "summoned"
_STARTERS = {fold(monster.name): monster for monster in STARTERS}


def in_fight(scene: Scene) -> "Fight | None":
    return cast("Fight", scene) if scene.is_fight else None


def called_by(powers: Iterable[f.Power]) -> Iterator[str]:
    """The names of what they summon, and of what the powers that they grant do."""
    for step in (step for power in powers for step in f.simple_steps(power.steps)):
        if isinstance(step, f.Summon):
            yield step.kind
        elif isinstance(step, f.ApplyEffect):
            yield from called_by(term for term in step.terms if isinstance(term, f.Power))


def summons_obstacle(scene: Scene, who: Combatant, power: f.Power, *, spell: bool) -> str | None:
    for step in f.simple_steps(power.steps) if power.reach == "self" else ():
        if not isinstance(step, f.Summon):
            continue
        if not (fight := in_fight(scene)):
            return f"{power.name.capitalize()} is for a fight."
        if who.state.summoner:
            return f"{who.name} was summoned, and cannot summon others."
        if not _entry(fight, who, step.kind, spell=spell):
            return f"{power.name.capitalize()} calls for “{step.kind}”, which this fight's bestiary lacks."
    return None


def summon(
    fight: "Fight", who: Combatant, kind: str, number: int, effect: Effect, rounds: int | None, *, spell: bool
) -> None:
    """As many as the fight has room for appear where their summoner stands, on auto and with no morale."""
    number = min(number, limits.COMBATANTS - len(fight.encounter.roster))
    entry = _entry(fight, who, kind, spell=spell)
    try:
        pattern = entry and new_monster(fight.rules, for_ruleset(fight.rules, entry))
    except Refusal:  # it is armed for another ruleset
        pattern = None
    if not (entry and pattern and number > 0) or who.state.summoner:
        fight.tell(NoEffect(who, "calls, and nothing comes"))
        return
    pattern = replace(pattern, morale=None).with_state(
        side=who.state.side, auto=True, summoner=who.id, master=who.owner, effects=(effect,)
    )
    newcomers = []
    for seat, name in enumerate(
        name_monsters(fight, pattern.kind, number, hidden=False), fight.encounter.seats
    ):
        hp = min(max(fight.roll(hit_point_dice(entry)).total, 1), limits.HIT_POINTS[1])
        newcomers.append(replace(pattern, id=f"{fight.encounter.id}.s{seat}", name=name, hp=hp, max_hp=hp))
    fight.tell(Summoned(who, pattern.kind, number, rounds))
    join(fight, *newcomers)
    for one in (fight.combatants[newcomer.id] for newcomer in newcomers):
        fight.update(fight.with_room(one.with_state(at=who.at, effects=(timed(fight, one, effect, rounds),))))
    fight.status_changes += 1


def is_dismissed(who: Combatant) -> bool:
    """Whether one who was summoned is still there, though its spell is not."""
    return not who.gone and all(effect.name != SUMMONED for effect in who.state.effects)


def _entry(fight: "Fight", who: Combatant, kind: str, *, spell: bool) -> Monster | None:
    """A player's own power has only the starter set to call on, since the GM's entries are secret."""
    sources = (fight.encounter.summonable, _STARTERS) if who.monster or spell else (_STARTERS,)
    keys = fold(kind), fold(singular(kind))
    return next((source[key] for source in sources for key in keys if key in source), None)
