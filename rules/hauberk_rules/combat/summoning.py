"""Creatures that are called into a fight, and leave it with their spell."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, cast

from hauberk_rules import limits
from hauberk_rules.characters.create import for_ruleset
from hauberk_rules.combat.effects import timed
from hauberk_rules.combat.roster import join
from hauberk_rules.combat.spawning import newcomers, spawn
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.events import NoEffect, Summoned
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect, FightState
from hauberk_rules.names import fold, kind_key
from hauberk_rules.ruleset import Scene

if TYPE_CHECKING:  # a fight carries out steps, and so imports this
    from hauberk_rules.combat.turns import Fight

SUMMONED = "summoned"
_STARTERS = {fold(monster.name): monster for monster in STARTERS}


def in_fight(scene: Scene) -> "Fight | None":
    return cast("Fight", scene) if scene.is_fight else None


def called_by(powers: Iterable[f.Power | f.Rider]) -> Iterator[str]:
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
    entry, ids = _entry(fight, who, kind, spell=spell), count(fight.encounter.seats)
    made: list[Combatant] = []
    if entry and number > 0 and not who.state.summoner:
        with suppress(Refusal):  # it may be armed for another ruleset
            coming = newcomers(fight.rules, for_ruleset(fight.rules, entry), str(number))
            made = [one for one, _ in spawn(fight, coming, lambda: f"{fight.encounter.id}.s{next(ids)}")[1]]
    if not made:
        fight.tell(NoEffect(who, "calls, and nothing comes"))
        return
    fight.tell(Summoned(who, made[0].kind, number, rounds))
    bound = FightState(side=who.state.side, auto=True, summoner=who.id, master=who.owner, effects=(effect,))
    join(fight, *(replace(one, morale=None, state=bound) for one in made))
    for one in (fight.combatants[newcomer.id] for newcomer in made):
        fight.update(fight.with_room(one.with_state(at=who.at, effects=(timed(fight, one, effect, rounds),))))
    fight.status_changes += 1


def is_dismissed(who: Combatant) -> bool:
    """Whether one who was summoned is still there, though its spell is not."""
    return not who.gone and all(effect.name != SUMMONED for effect in who.state.effects)


def _entry(fight: "Fight", who: Combatant, kind: str, *, spell: bool) -> Monster | None:
    """A player's own power has only the starter set to call on, since the GM's entries are secret."""
    sources = (fight.encounter.summonable, _STARTERS) if who.monster or spell else (_STARTERS,)
    keys = fold(kind), kind_key(kind)
    return next((source[key] for source in sources for key in keys if key in source), None)
