"""Turns that play themselves, by plain tactics and through the real actions."""

from collections.abc import Callable, Hashable

from hauberk_rules.combat.actions import (
    bleeding_friends,
    carry_out,
    is_help,
    obstacle,
    placements,
    target_obstacle,
    targets,
)
from hauberk_rules.combat.areas import is_placed
from hauberk_rules.combat.effects import condition
from hauberk_rules.combat.health import death_point
from hauberk_rules.combat.morale import check_morale, due_to_check
from hauberk_rules.combat.spells import can_affect, is_potion, item_uses, most_targets, repertoire
from hauberk_rules.combat.turns import Fight
from hauberk_rules.model import abilities as f
from hauberk_rules.model.actions import BIND, PLAIN, Act, Cast
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset

STATED = (
    "Everyone attacks a standing enemy chosen at random, from the front, with the weapon in hand, and keeps "
    "their stance unless it allows no attack. A friend is bound when 3 rounds from bleeding to death. "
    "Monsters check morale when their side is at half."
)
STATED_FOR_POWERS = (
    "Healers cure whoever is down or at half. Otherwise casters use their highest spell that wounds or "
    "disables, and an area goes where it catches most foes and no friends. "
    "A power with no limit is used on half of its turns."
)
STATED_FOR_THINGS = "Characters use their healing potions, and no other item. Monsters use what they carry."

_LAST_ROUNDS = 3


def play_on(fight: Fight) -> None:
    """Play until the turn is someone's to take by hand, or it has beaten a side.

    With nobody to play by hand, that is one round. It also pauses once the command's budget is spent.
    """
    if not can_play_on(fight):
        return
    on_auto = (one for one in fight.in_view if one.state.auto)
    round_, decided = fight.encounter.round, fight.decided

    def goes_on() -> bool:
        if not can_play_on(fight) or (fight.decided and not decided):
            return False
        if fight.encounter.round > round_ + 1 or (fight.encounter.round > round_ and not _by_hand(fight)):
            return False
        return not fight.budget.pauses()

    play(fight, {one.id: worth_casting(fight.rules, one, magic=one.monster) for one in on_auto}, goes_on)


def play(fight: Fight, repertoires: dict[str, list[Cast]], goes_on: Callable[[], bool]) -> None:
    """The one loop, for auto and the forecast. It plays those who have a repertoire, even an empty one."""
    tactics = _Tactics(fight, repertoires)
    with fight.budget.automatic():
        while goes_on():
            was = fight.encounter
            if who := fight.current:
                tactics.take_turn(who)
            if not fight.can_go_on():
                return
            now = fight.encounter  # in which a spell may have taken the slot's place
            if now is was or (now.round, now.slot) == (was.round, was.slot):
                fight.pass_turn()


def can_play_on(fight: Fight) -> bool:
    """Whether it is the turn of someone on auto."""
    who = fight.current
    return bool(who and who.state.auto and fight.can_go_on())


def worth_casting(rules: Ruleset, who: Combatant, *, magic: bool) -> list[Cast]:
    """Cures, then powers, then spells, the highest first. Without magic, only a monster's own powers."""
    casts = (cast for cast in repertoire(rules, who) if magic or (who.monster and not cast.spell))
    things = (cast for cast in item_uses(who) if magic and (who.monster or is_healing_potion(cast)))
    useful = (cast for cast in (*casts, *things) if cast.power.reach != "self" and _worth_a_turn(cast.power))
    return sorted(useful, key=lambda cast: (not is_help(cast), -(cast.spell.level if cast.spell else 99)))


def is_healing_potion(cast: Cast) -> bool:
    """The one thing that a forecast lets a character use up."""
    return is_potion(cast) and all(isinstance(step, f.Heal) for step in cast.power.steps)


def _by_hand(fight: Fight) -> bool:
    return any(one.able and not one.state.auto for one in fight.in_view)


class _Tactics:
    """For one fight. It remembers which enemies stand until someone falls or rises, from whatever cause."""

    def __init__(self, fight: Fight, repertoires: dict[str, list[Cast]]) -> None:
        self._fight, self._repertoires = fight, repertoires
        self._enemies: dict[Hashable, list[str]] = {}  # by all that decides whom one may attack
        self._status_changes, self._standing = -1, dict[Hashable, list[str]]()
        self._fallen = False
        self._steady: dict[str, int] = {}  # by side, the status change after which it had no check to make

    def take_turn(self, who: Combatant) -> None:
        fight, side = self._fight, who.state.side
        if self._steady.get(side) != fight.status_changes:
            if due := [one for one in due_to_check(fight, side) if one.id in self._repertoires]:
                check_morale(fight, due)
                who = fight.combatants[who.id]
            else:
                self._steady[side] = fight.status_changes
        if choice := self._choose(who):
            carry_out(fight, who, *choice)

    def _choose(self, who: Combatant) -> tuple[Act, list[Combatant]] | None:
        fight = self._fight
        if self._status_changes != fight.status_changes:
            self._status_changes, self._standing = fight.status_changes, {}
            self._fallen = any(one.hp <= 0 and not one.dead for one in fight.roster)
        patient = self._patient(who) if self._fallen and not who.monster else None
        for cast in self._repertoires.get(who.id, ()):
            if patient and not is_help(cast):
                break
            if not obstacle(fight, who, cast) and (chosen := self._targets_for(who, cast)):
                return cast, chosen
        if patient:
            return BIND, [patient]
        if obstacle(fight, who, PLAIN) or not (enemies := self._standing_enemies(who)):
            return None
        return PLAIN, [fight.combatants[enemies[self._first(who, enemies)]]]

    def _patient(self, who: Combatant) -> Combatant | None:
        """The friend who is nearest to bleeding to death, once that can wait no longer."""
        fight = self._fight

        def rounds_left(one: Combatant) -> int:
            return one.hp - death_point(fight.rules.house, one)

        if not (bleeding := bleeding_friends(fight, who)):
            return None
        bleeding.sort(key=rounds_left)  # and each waits a round for every one before them
        urgent = any(rounds_left(one) - wait <= _LAST_ROUNDS for wait, one in enumerate(bleeding))
        if (urgent or not self._standing_enemies(who)) and not obstacle(fight, who, BIND):
            return bleeding[0]
        return None

    def _first(self, who: Combatant, ids: list[str]) -> int:
        """Their target while it stands, else anyone."""
        target = who.state.target
        return ids.index(target) if target and target in ids else self._fight.dice(len(ids)) - 1

    def _standing_enemies(self, who: Combatant) -> list[str]:
        fight = self._fight
        spared = who.state.effects and frozenset(effect.spares for effect in who.state.effects)
        outlook = who.state.side, who.owner, spared
        if outlook not in self._standing:
            if outlook not in self._enemies:
                self._enemies[outlook] = [one.id for one in targets(fight, who, PLAIN)]
            everyone = fight.combatants
            self._standing[outlook] = [id_ for id_ in self._enemies[outlook] if everyone[id_].status == "up"]
        return self._standing[outlook]

    def _targets_for(self, who: Combatant, cast: Cast) -> list[Combatant]:
        fight, power = self._fight, cast.power
        if is_help(cast):
            hurt = [one for one in targets(fight, who, cast) if 2 * one.hp <= one.max_hp]
            return sorted(hurt, key=lambda one: one.hp)[:1]
        if not (cast.spell or cast.item or power.uses or power.once_a_fight) and fight.dice(2) == 1:
            return []
        standing = (fight.combatants[id_] for id_ in self._standing_enemies(who))
        exposed = [one for one in standing if one.able and can_affect(power, who, one)]
        if exposed and is_placed(fight, cast):
            return self._best_catch(who, cast, {one.id for one in exposed})
        exposed = [one for one in exposed if not target_obstacle(fight, who, cast, one)]
        if not exposed:
            return []
        reach = -(-len(exposed) // 2) if power.has_area else most_targets(power, cast.level)
        first = self._first(who, [one.id for one in exposed])
        return (exposed[first:] + exposed[:first])[:reach]

    def _best_catch(self, who: Combatant, cast: Cast, exposed: set[str]) -> list[Combatant]:
        """The most foes, and nobody who has given up. A friend may be in it only if it cannot harm them."""

        def is_fair(one: Combatant) -> bool:
            spared = one.state.side == who.state.side or one.status == "surrendered"
            return not (spared and can_affect(cast.power, who, one))

        def worth(caught: list[Combatant]) -> int:
            return sum(one.id in exposed for one in caught)

        catches = (way.caught for way in placements(self._fight, who, cast) if all(map(is_fair, way.caught)))
        return max(filter(worth, catches), key=worth, default=[])


def _worth_a_turn(power: f.Power) -> bool:
    """Whether it heals, wounds or disables."""

    def disables(step: f.ApplyEffect) -> bool:
        effect = condition(step.name, step.terms, "")
        return "no turns" in effect.lines or "no attacks" in effect.lines

    steps = f.simple_steps(power.steps)
    return f.TurnUndead() in power.steps or any(
        not isinstance(step, f.ApplyEffect) or disables(step) for step in steps
    )
