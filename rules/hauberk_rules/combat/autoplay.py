"""Turns that play themselves, by plain tactics and through the real actions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse, islice, takewhile
from operator import attrgetter

from hauberk_rules.characters.casters import slots_left
from hauberk_rules.combat import reach
from hauberk_rules.combat.actions import (
    bleeding_friends,
    carry_out,
    close_in,
    enemies,
    is_enemy,
    is_help,
    no_attack,
    obstacle,
    placements,
    target_obstacle,
)
from hauberk_rules.combat.areas import is_placed
from hauberk_rules.combat.attack import ready_blows
from hauberk_rules.combat.ground import STEP, distance, is_wizard, rank_of, room_around, takes_room, toward
from hauberk_rules.combat.health import death_point
from hauberk_rules.combat.morale import check_morale, due_to_check
from hauberk_rules.combat.spells import (
    can_affect,
    cost_obstacle,
    is_potion,
    item_uses,
    most_targets,
    repertoire,
)
from hauberk_rules.combat.turns import Fight
from hauberk_rules.combat.usefulness import is_perilous, precedence, suits, worth_a_turn
from hauberk_rules.data.weapons import LONG_WEAPONS, WeaponKind, ranges
from hauberk_rules.events import FoundNoRoom
from hauberk_rules.language.traits import traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model.actions import BIND, CLOSE_IN, PLAIN, Act, Attack, Burn, Cast
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset

_LAST_ROUNDS = 3
_MOST_PLACES, _MOST_WEIGHED = 4, 8  # places shot at, and enemies in each: a choice takes no longer in a horde
_MOST_SOUGHT = 32  # enemies looked at in one turn, for one on whom a spell would tell

Choice = tuple[Act, list[Combatant]]


def play_on(fight: Fight) -> None:
    """Play until the turn is someone's to take by hand, or it has beaten a side.

    With nobody to play by hand, that is one round. It also pauses once the command's budget is spent.
    """
    if not _plays_itself(fight):
        return
    on_auto = (one for one in fight.in_view if one.state.auto)
    round_, decided = fight.encounter.round, fight.decided

    def goes_on() -> bool:
        if not _plays_itself(fight) or (fight.decided and not decided):
            return False
        if fight.encounter.round > round_ + 1 or (fight.encounter.round > round_ and not _by_hand(fight)):
            return False
        return not fight.budget.pauses()

    play(fight, {one.id: worth_casting(fight.rules, one, magic=one.monster) for one in on_auto}, goes_on)


def play(fight: Fight, repertoires: dict[str, list[Cast]], goes_on: Callable[[], bool]) -> None:
    """The one loop, for auto and the forecast. It plays those who have a repertoire, even an empty one.

    Anyone else whose turn it is given is passed over.
    """
    repertoires = dict(repertoires)  # to which the summoned are added
    tactics = _Tactics(fight, repertoires)
    with fight.budget.automatic():
        while goes_on():
            was = fight.encounter
            who = fight.current
            if who and who.state.summoner and who.state.auto and who.id not in repertoires:
                repertoires[who.id] = worth_casting(fight.rules, who, magic=True)
            if who and who.id in repertoires:
                tactics.take_turn(who)
            elif who:
                _pass_over(fight, who)
            if not fight.can_go_on():
                return
            now = fight.encounter  # in which a spell may have taken the slot's place
            if now is was or (now.round, now.slot) == (was.round, was.slot):
                fight.pass_turn()


def _pass_over(fight: Fight, who: Combatant) -> None:
    """The front rank comes up as far as it can, to be ready for a gap."""
    if rank_of(who) == "front" and (enemy := fight.ground.nearest_enemy(who)):
        close_in(fight, who, enemy)
    else:
        fight.tell(FoundNoRoom(who))


def can_play_on(fight: Fight) -> bool:
    """Whether it is the turn of someone on auto."""
    who = fight.current
    return bool(who and who.state.auto and fight.can_go_on())


def _plays_itself(fight: Fight) -> bool:
    who = fight.current
    return can_play_on(fight) or bool(who and fight.encounter.abreast and _has_nothing_to_do(fight, who))


def _has_nothing_to_do(fight: Fight, who: Combatant) -> bool:
    """Whether full places keep a character from every foe, with no launcher, spell or thing to use."""
    rules, ground = fight.rules, fight.ground
    if who.monster or no_attack(fight, who) or not reach.is_crowded_out(ground, who):
        return False
    if any("melee" not in weapon.kind.uses and weapon.usable for weapon in who.weapons) or any(
        item_uses(who)
    ):
        return False
    if bleeding_friends(fight, who) or any(
        not cost_obstacle(rules, who, cast) for cast in repertoire(rules, who)
    ):
        return False
    if rules.touch_obstacle(who) is None:
        return False
    blows = [Attack(weapon=weapon.name) for weapon in who.weapons if weapon.usable] or [PLAIN]
    return all(target_obstacle(fight, who, blow, one) for one in enemies(fight, who) for blow in blows)


def worth_casting(rules: Ruleset, who: Combatant, *, magic: bool) -> list[Cast]:
    """In the order in which they are tried. Without magic, only a monster's own powers."""
    known = repertoire(rules, who, staples=True)
    casts = (cast for cast in known if magic or (who.monster and not cast.spell))
    casts = (cast for cast in casts if cast.power not in traits(who).granted)
    things = (cast for cast in item_uses(who) if magic and (who.monster or is_healing_potion(cast)))
    useful = (cast for cast in (*casts, *things) if worth_a_turn(cast.power))
    return sorted(useful, key=precedence)


def is_healing_potion(cast: Cast) -> bool:
    """The one thing that a forecast lets a character use up."""
    return is_potion(cast) and all(isinstance(step, f.Heal) for step in cast.power.steps)


def _with_slots_left(rules: Ruleset, who: Combatant, casts: list[Cast]) -> list[Cast]:
    """No slot comes back in a fight, so the spells of a level that is spent need not be tried again."""
    left = slots_left(rules, who)
    spent = {(name, level) for name in left for level, slots in enumerate(left[name], 1) if not slots}
    return [
        cast
        for cast in casts
        if cast.granted or not cast.spell or (cast.spell.spell_list, cast.spell.level) not in spent
    ]


@lru_cache(maxsize=8)  # every friend asks in turn
def _most_urgent(rules: Ruleset, *bleeding: Combatant) -> tuple[Combatant, bool]:
    """Who is nearest to death, and whether it is time. Each waits a round for every one before them."""
    rounds_left = [one.hp - death_point(rules.house, one) for one in bleeding]
    urgent = any(rounds - wait <= _LAST_ROUNDS for wait, rounds in enumerate(sorted(rounds_left)))
    return bleeding[rounds_left.index(min(rounds_left))], urgent


def _by_hand(fight: Fight) -> bool:
    return any(one.able and not one.state.auto for one in fight.in_view)


class _Tactics:
    """For one fight. It remembers which enemies stand until someone falls or rises, from whatever cause."""

    def __init__(self, fight: Fight, repertoires: dict[str, list[Cast]]) -> None:
        self._fight, self._repertoires = fight, repertoires
        self._enemies: dict[Hashable, list[str]] = {}  # by all that decides whom one may attack
        self._status_changes, self._standing = -1, dict[Hashable, list[str]]()
        self._fronts: dict[tuple[str, bool], str] = {}  # the last one found to stay behind
        self._frontless: dict[tuple[str, bool], int] = {}  # the round in which none was
        # The fewer the characters, the more each may weigh, for the same work in a round.
        characters = sum(not fight.combatants[id_].monster for id_ in repertoires)
        self._most_weighed = _MOST_WEIGHED * max(len(fight.encounter.roster) // (2 * characters or 1), 1)
        self._used: dict[str, object] = {}  # what each had spent when their repertoire was last cut down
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

    def _choose(self, who: Combatant) -> Choice | None:
        fight = self._fight
        if self._status_changes != fight.status_changes:
            self._status_changes, self._standing = fight.status_changes, {}
        heads = fight.ground.heads
        patient = self._patient(who) if heads.bleeding.get(who.state.side) and not who.monster else None
        for cast in self._casts(who):
            if patient and precedence(cast)[0]:
                break
            if not obstacle(fight, who, cast) and (chosen := self._targets_for(who, cast)):
                return cast, chosen
        if patient and (
            tending := self._if_open(who, BIND, patient) or self._if_open(who, CLOSE_IN, patient)
        ):
            return tending
        if heads.felled and (burning := self._burning(who)):
            return burning
        choice = self._fighting(who)
        if choice and fight.encounter.lingering and self._walks_into_harm(who, *choice):
            return None
        return (
            (self._rearmed(who, *choice) or choice) if choice and choice[1][0].state.unharmed_by else choice
        )

    def _walks_into_harm(self, who: Combatant, act: Act, chosen: list[Combatant]) -> bool:
        """They wait outside a lingering area, unless they are being hurt where they are."""
        fight, target = self._fight, chosen[0]
        if not fight.ground.on or who.activity.wounded or distance(who, target) <= STEP:
            return False
        if not isinstance(act, Attack):
            place = reach.closing_in(fight.ground, who, target)
        elif reach.weapon_of(who, act)[1] == "melee":
            place = target.at - toward(who.at, target.at)
        else:
            return False
        return (
            isinstance(place, int) and is_perilous(fight, who, place) and not is_perilous(fight, who, who.at)
        )

    def _is_futile(self, who: Combatant, way: Attack, target: Combatant) -> bool:
        """Going only by what has been seen, since what harms a monster is secret."""
        useless = target.state.unharmed_by
        return bool(useless) and all(
            arm.model in useless for arm, *_ in ready_blows(self._fight.rules, who, way)
        )

    def _rearmed(self, who: Combatant, act: Act, chosen: list[Combatant]) -> Choice | None:
        """In place of a futile attack, one with a magic or silver weapon that has yet to be tried."""
        if not (isinstance(act, Attack) and self._is_futile(who, act, chosen[0])):
            return None
        spare = (arm for arm in who.weapons if not arm.hand and arm.model not in chosen[0].state.unharmed_by)
        hopeful = sorted((arm for arm in spare if arm.plus > 0 or arm.silver), key=lambda arm: -arm.plus)
        tries = (self._if_open(who, Attack(weapon=arm.name, draws=True), chosen[0]) for arm in hopeful)
        return next(filter(None, tries), None)

    def _casts(self, who: Combatant) -> list[Cast]:
        """Whoever uses any magic also uses what an effect grants, for as long as it does."""
        casts = self._repertoires.get(who.id, [])
        if casts and who.used and who.used is not self._used.get(who.id):
            self._used[who.id] = who.used
            casts = self._repertoires[who.id] = _with_slots_left(self._fight.rules, who, casts)
        if not (who.state.effects and (casts or who.monster)):
            return casts
        granted = [Cast(one, level) for one, level in traits(who).granted.items() if isinstance(one, f.Power)]
        attacks = [cast for cast in casts if precedence(cast)[0] < 2]
        return [*attacks, *(cast for cast in granted if worth_a_turn(cast.power)), *casts[len(attacks) :]]

    def _if_open(self, who: Combatant, act: Act, target: Combatant) -> Choice | None:
        fight = self._fight
        return (
            None if obstacle(fight, who, act) or target_obstacle(fight, who, act, target) else (act, [target])
        )

    def _burning(self, who: Combatant) -> Choice | None:
        for one in map(self._fight.combatants.__getitem__, self._fight.ground.heads.felled):
            line = traits(one).regenerates
            is_due = line and "fire" in line.unless and one.state.side != who.state.side
            if is_due and (burning := self._if_open(who, Burn(), one)):
                return burning
        return None

    def _fighting(self, who: Combatant) -> Choice | None:
        """Their target or their opponent, else the best in reach, else they close in."""
        fight, ground = self._fight, self._fight.ground
        if no_attack(fight, who):
            return None
        named = (
            fight.combatants[who.state.target]
            if who.state.target and fight.stands(who.state.target)
            else None
        )
        if named and (named.state.hidden or not is_enemy(fight, who, named)):
            named = None
        if named and (attack := self._attack_on(who, named)):
            return attack
        opponent = ground.opponent(who)
        if (
            opponent
            and takes_room(opponent)
            and is_enemy(fight, who, opponent)
            and not self._is_futile(who, PLAIN, opponent)
        ):
            held = who.holding()
            if held is None or "melee" in held.kind.uses:  # the usual case, which needs no more thought
                return PLAIN, [opponent]
            if attack := self._attack_on(who, opponent):
                return attack
        for way in reach.ways(fight.rules, ground, who):
            if in_reach := self._in_reach(who, way):
                return way, [self._best(who, way, in_reach)]
        goal = named or ground.nearest_enemy(who)
        if goal is None or not is_enemy(fight, who, goal):  # the sleeping and the charmed are left till last
            others = [fight.combatants[id_] for id_ in self._standing_enemies(who)]
            goal = min(others, key=lambda one: (not takes_room(one), distance(who, one)), default=None)
            if goal and (attack := self._attack_on(who, goal)):
                return attack
        return self._if_open(who, CLOSE_IN, goal) if goal and not self._stays_back(who) else None

    def _attack_on(self, who: Combatant, target: Combatant) -> Choice | None:
        fight = self._fight
        best = is_enemy(fight, who, target) and reach.best_way(fight.rules, fight.ground, who, target)
        if not best or (best[1].at not in (None, who.at) and self._stays_back(who)):
            return None
        return best[0], [target]

    def _stays_back(self, who: Combatant) -> bool:
        """The back rank does, while a friend of the front rank can act. A wizard, behind an archer too."""
        fight, round_ = self._fight, self._fight.encounter.round
        if not fight.ground.on or rank_of(who) == "front":
            return False
        key = side, wizard = who.state.side, is_wizard(who)

        def goes_first(one: Combatant) -> bool:
            ahead = one.state.side == side and (rank_of(one) == "front" or (wizard and not is_wizard(one)))
            return ahead and one.able and takes_room(one)

        if key in self._fronts and goes_first(fight.combatants[self._fronts[key]]):
            return True
        if self._frontless.get(key) != round_ and (front := next(filter(goes_first, fight.roster), None)):
            self._fronts[key] = front.id
            return True
        self._frontless[key] = round_
        return False

    def _in_reach(self, who: Combatant, way: Attack) -> list[Combatant]:
        """Enemies whom that attack could be made on, with some from every place."""
        kind, use = reach.weapon_of(who, way)
        places = self._struck_places(who, kind) if use == "melee" else self._shot_places(who, kind)
        return [one for place in places for one in self._worth_weighing(who, place, in_melee=use == "melee")]

    def _shot_places(self, who: Combatant, kind: WeaponKind) -> list[int]:
        ground, at, farthest = self._fight.ground, who.at, ranges(kind)[-1]
        if reach.moved_too_far(who):
            return []
        near = takewhile(lambda place: abs(place - at) <= farthest or not ground.on, ground.enemy_places(who))
        return list(islice(near, _MOST_PLACES))

    def _struck_places(self, who: Combatant, kind: WeaponKind) -> Iterator[int]:
        """Only what flies gets beyond the first that is out of reach, in either direction."""
        fight, ground, at = self._fight, self._fight.ground, who.at
        feet = 0 if self._stays_back(who) else reach.charge_feet(who) or reach.feet_left(who, half=True)
        shut = set()
        for place in ground.enemy_places(who):
            if ground.on and abs(place - at) > feet + 2 * STEP:
                return
            if (place > at) in shut:
                continue
            enemy = fight.combatants[next(ground.enemies_at(who, place))]
            if isinstance(reach.within_reach(ground, who, enemy, feet, long=kind.name in LONG_WEAPONS), int):
                yield place
            elif not traits(who).flies:
                shut.add(place > at)

    def _worth_weighing(self, who: Combatant, place: int, *, in_melee: bool) -> list[Combatant]:
        """A monster weighs those with whom someone is engaged only if it must."""
        fight, engaged = self._fight, self._fight.ground.engaged
        ids: Iterable[str] = fight.ground.enemies_at(who, place)
        if who.monster and not who.state.effects:
            free = list(islice(filterfalse(engaged.__contains__, ids), _MOST_WEIGHED))
            ids = free or fight.ground.enemies_at(who, place)
        found, most = [], _MOST_WEIGHED if who.monster else self._most_weighed
        for one in map(fight.combatants.__getitem__, ids):
            if in_melee and one.id in engaged and len(engaged[one.id]) >= room_around(one):
                continue
            if not (who.state.effects or (who.owner and one.owner)) or is_enemy(fight, who, one):
                found.append(one)
                if len(found) == most:
                    break
        return found

    def _best(self, who: Combatant, way: Attack, among: list[Combatant]) -> Combatant:
        """Of those who are as good as each other, any."""
        ground, at, monster = self._fight.ground, who.at, who.monster

        def order(one: Combatant) -> tuple[int, ...]:
            feet = abs(one.at - at) if ground.on else 0
            futile = self._is_futile(who, way, one) if one.state.unharmed_by else False
            if monster:
                return futile, one.id in ground.engaged, feet
            struck = one.state.engaged and ground.opponent(one)
            if not struck:
                return futile, True, one.health, True, feet
            return futile, rank_of(struck) != "back", one.health, struck.id != who.id, feet

        orders = [*map(order, among)]
        least = min(orders)
        best = [one for one, own in zip(among, orders, strict=True) if own == least]
        return best[self._fight.dice(len(best)) - 1]

    def _patient(self, who: Combatant) -> Combatant | None:
        """The friend who is nearest to bleeding to death, once that can wait no longer."""
        fight = self._fight
        ids = islice(fight.ground.heads.bleeding[who.state.side], _MOST_WEIGHED)
        patient, urgent = _most_urgent(fight.rules, *map(fight.combatants.__getitem__, ids))
        return patient if (urgent or not self._has_enemies(who)) and not obstacle(fight, who, BIND) else None

    def _has_enemies(self, who: Combatant) -> bool:
        nearest = self._fight.ground.nearest_enemy(who)
        return bool((nearest and is_enemy(self._fight, who, nearest)) or self._standing_enemies(who))

    def _enemies_in_turn(self, who: Combatant) -> list[str]:
        """Those who stand, beginning with their target, or in a horde the nearest, or else with anyone."""
        if not (ids := self._standing_enemies(who)):
            return []
        fight, target = self._fight, who.state.target
        if target not in ids and len(ids) > _MOST_SOUGHT and (nearest := fight.ground.nearest_enemy(who)):
            target = nearest.id
        first = ids.index(target) if target and target in ids else fight.dice(len(ids)) - 1
        return ids[first:] + ids[:first]

    def _standing_enemies(self, who: Combatant) -> list[str]:
        fight = self._fight
        spared = who.state.effects and frozenset(
            (effect.spares, effect.source) for effect in who.state.effects
        )
        outlook = who.state.side, who.owner or who.state.master, spared, fight.encounter.seats
        if outlook not in self._standing:
            if outlook not in self._enemies:
                self._enemies[outlook] = [one.id for one in enemies(fight, who)]
            everyone = fight.combatants
            self._standing[outlook] = [id_ for id_ in self._enemies[outlook] if everyone[id_].status == "up"]
        return self._standing[outlook]

    def _targets_for(self, who: Combatant, cast: Cast) -> list[Combatant]:
        fight, power = self._fight, cast.power
        if power.often and fight.dice(100) > power.often:
            return []
        if is_help(cast):
            return self._neediest(who, cast)
        limited = cast.spell or cast.item or power.uses or power.once_a_fight or power.every or power.often
        if not (limited or power in traits(who).granted) and fight.dice(2) == 1:
            return []
        only_disables = all(isinstance(step, f.ApplyEffect) for step in f.simple_steps(power.steps))
        stays_back = power.by_touch and self._stays_back(who)

        def is_exposed(one: Combatant) -> bool:
            if not one.able or (only_disables and one.marked("no attacks")):
                return False
            if (stays_back and distance(who, one) > STEP) or not can_affect(power, who, one):
                return False
            return suits(fight, power, who, one) and not target_obstacle(fight, who, cast, one)

        enemies_ = map(fight.combatants.__getitem__, self._enemies_in_turn(who))
        if not (first := next(filter(is_exposed, islice(enemies_, _MOST_SOUGHT)), None)):
            return []
        if is_placed(fight, cast):
            return self._best_catch(who, cast, is_exposed)
        others = filter(is_exposed, enemies_)
        if power.has_area:  # with no ground to lay it on, it takes half
            return [first, *(rest := list(others))[: len(rest) // 2]]
        return [first, *islice(others, max(most_targets(power, cast.level) - 1, 0))]

    def _neediest(self, who: Combatant, cast: Cast) -> list[Combatant]:
        """Of themselves and any friends who are hurt or affected, the weakest whom it would help."""
        fight, power, side = self._fight, cast.power, who.state.side
        friends = [who] if power.reach == "self" else [one for one in fight.in_view if one.state.side == side]
        needy = [one for one in friends if one.hp < one.max_hp or one.state.effects or one.id == who.id]
        for one in sorted(needy, key=attrgetter("hp")):
            helped = suits(fight, power, who, one) and can_affect(power, who, one, spell=bool(cast.spell))
            if helped and not target_obstacle(fight, who, cast, one):
                return [one]
        return []

    def _best_catch(
        self, who: Combatant, cast: Cast, is_exposed: Callable[[Combatant], bool]
    ) -> list[Combatant]:
        """The most foes, and nobody who has given up. A friend may be in it only if it cannot harm them."""
        fight = self._fight

        def is_fair(one: Combatant) -> bool:
            spared = one.state.side == who.state.side or one.status == "surrendered"
            return not (spared and can_affect(cast.power, who, one))

        catches = [way.caught for way in placements(fight, who, cast) if all(map(is_fair, way.caught))]
        anyone = {one.id: one for caught in catches for one in caught}
        exposed = {id_ for id_, one in anyone.items() if is_enemy(fight, who, one) and is_exposed(one)}

        def worth(caught: list[Combatant]) -> int:
            return sum(one.id in exposed for one in caught)

        return max(filter(worth, catches), key=worth, default=[])
