"""Spells and powers: what one could cast, what it costs, and how it goes off."""

from collections.abc import Iterable
from functools import lru_cache

from hauberk_rules import limits
from hauberk_rules.characters import casters
from hauberk_rules.characters.things import find_thing
from hauberk_rules.combat.attack import attack_roll, situation
from hauberk_rules.combat.effects import add_effect, condition, has_room
from hauberk_rules.combat.ground import can_move
from hauberk_rules.combat.health import slay
from hauberk_rules.combat.pvp import helps, is_bare_name, is_harmless, is_protected
from hauberk_rules.combat.saves import resists
from hauberk_rules.combat.steps import Interpreter, defence_against
from hauberk_rules.combat.wards import after_using, intercept
from hauberk_rules.data.classes import thac0
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.spell_names import spell_key
from hauberk_rules.data.spells import PROGRESSIONS, STAPLES, Spell
from hauberk_rules.data.turning import DESTROYED, DESTROYED_WITH_MORE, turning
from hauberk_rules.data.weapons import natural
from hauberk_rules.errors import Refusal
from hauberk_rules.events import AmountRolled, Befell, Fled, NoEffect, TurningRolled, Used
from hauberk_rules.language.parse import read_power
from hauberk_rules.language.spell_lists import split_list
from hauberk_rules.language.traits import MIND, traits
from hauberk_rules.language.write import write_power
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Blow, Cast
from hauberk_rules.model.combatant import Combatant, Cost, DailyUse, FromItem, OnceAFight, SpellSlot
from hauberk_rules.model.encounter import Intent
from hauberk_rules.model.items import Thing, Weapon
from hauberk_rules.names import choose, either, fold, valid_name
from hauberk_rules.ruleset import Ruleset, Scene

TURN_UNDEAD = f.Power("turn undead", (f.TurnUndead(),), once_a_fight=True)
_TURNED = condition("turned", ["no attacks"], "")  # for those who cannot flee
_TURNS_AS = {"cleric": 0, "paladin": -2}  # levels


def uses_left(who: Combatant) -> dict[str, int]:
    return {
        one.name: max(one.uses - who.used.count(DailyUse(one.name)), 0)
        for one in traits(who).powers
        if one.uses
    }


def repertoire(rules: Ruleset, who: Combatant, *, staples: bool = False) -> list[Cast]:
    """Their powers, then their list or else every spell of their class, whether or not it can be paid for.

    With `staples`, the class gives only those and the campaign's own.
    """
    own = traits(who)
    casts = [Cast(power, own.granted.get(power, who.level)) for power in own.powers]
    if own.casts:
        casts += (_cast(one.spell, one.level, granted=True) for one in casters.granted(rules, who))
    if not (rules.has_class_powers and who.character_class):
        return casts
    class_levels = who.class_levels
    level = max(
        (class_levels[name] + lag for name, lag in _TURNS_AS.items() if name in class_levels), default=0
    )
    if level > 0:
        casts.append(Cast(TURN_UNDEAD, level))
    if who.memorized:
        return casts + [_cast(one.spell, one.level) for one in casters.memorized(rules, who)]
    lists = casters.spellcasting(rules, who)
    return [*casts, *_class_casts(rules.house.spells, tuple(lists.items()), staples)]


@lru_cache(maxsize=256)
def _class_casts(own: tuple[Spell, ...], lists: casters.Lists, staples: bool) -> tuple[Cast, ...]:
    spells = (
        one for one in casters.spells_of(own, lists) if not staples or one.name in STAPLES or one in own
    )
    return tuple(_cast(one, dict(lists)[one.spell_list].level) for one in spells)


def _cast(spell: Spell, level: int, *, granted: bool = False) -> Cast:
    return Cast(read_power(spell.name, spell.does), level, spell, granted=granted)


def likeliest_first(rules: Ruleset, casts: Iterable[Cast]) -> list[Cast]:
    """Powers come before spells."""
    rank = casters.likelihood(rules)
    return sorted(casts, key=lambda cast: rank(cast.spell) if cast.spell else ())


def casts_named(rules: Ruleset, who: Combatant, typed: str, level: int | None = None) -> list[Cast]:
    """All that a name could be, the likeliest first. With a level, a spell of any name can be announced."""
    name, said = split_list(typed)
    lists, casts = casters.spellcasting(rules, who), repertoire(rules, who)
    known = casters.spells_called(rules, name)
    # A spell that is too high for them, or is not memorized, is left for its cost to refuse.
    found = [cast for cast in casts if spell_key(cast.power.name) == spell_key(name)] or [
        _cast(one, lists[one.spell_list].level) for one in known if casters.is_of_class(lists, one)
    ]
    if not found and level is not None:
        casters.require_slots(rules, who)
        found = [_cast(Spell(valid_name(name), each, level, level, ""), lists[each].level) for each in lists]
    found = found or _begun(who, casts, name, known, any_level=bool(lists) and not who.memorized)
    if not (found := [one for one in found if not said or (one.spell and one.spell.spell_list == said)]):
        raise Refusal(f"{who.name} has no {said}'s spell of that name.")

    def rank(cast: Cast) -> tuple[bool, bool, bool]:
        return cost_obstacle(rules, who, cast) is not None, not cast.power.steps, cast.spell is None

    return sorted(found, key=rank)


def _begun(
    who: Combatant, casts: list[Cast], name: str, known: list[Spell], *, any_level: bool
) -> list[Cast]:
    """By the beginning of a name. The whole name of a spell is never the beginning of another spell's."""
    if not casts:
        raise Refusal(f"{who.name} has no spells or powers.")
    names = dict.fromkeys(cast.power.name for cast in casts if not (known and cast.spell))
    begins = any(fold(each).startswith(fold(name)) for each in names)
    if known and not begins:
        whose = f", which is {casters.whose(known)}" if any_level else ""
        raise Refusal(f"{who.name} has no spell or power called {known[0].name}{whose}.")
    try:
        meant = choose(name, names, f"spell or power of {who.name}'s called")
    except Refusal as refusal:
        hint = " To cast one that the bot does not know, give its level." if any_level and not begins else ""
        raise Refusal(f"{refusal}{hint}") from None
    return [cast for cast in casts if cast.power.name == meant]


def item_uses(who: Combatant) -> list[Cast]:
    """One for each kind of thing that can be used, whether or not they could use it now."""
    kinds = dict.fromkeys(thing.kind for thing in who.things if thing.kind.has_use)
    return [Cast(_power_of(kind), kind.level, item=kind) for kind in kinds]


def item_named(who: Combatant, typed: str) -> Cast:
    if not who.things:
        raise Refusal(f"{who.name} carries nothing to use. /character equip item: adds things.")
    kind = find_thing(who, typed).kind
    if not kind.has_use:
        why = "works while it is carried" if kind.lines else "does nothing that the bot can roll"
        raise Refusal(f"The {kind.name} {why}. /character drop is rid of it.")
    return Cast(_power_of(kind), kind.level, item=kind)


def is_potion(cast: Cast) -> bool:
    """Whether it is used up on one who is glad of it, and needs no reading."""
    item, power = cast.item, cast.power
    if item is None or item.charges is not None or item.spell_lists or most_targets(power, cast.level) > 1:
        return False
    return is_helpful(power) or (power.by_touch and not power.aim and is_left_to_the_gm(power))


def _power_of(kind: ItemKind) -> f.Power:
    power = read_power(kind.name, kind.does)
    return replace(power, spell=True) if kind.spell_lists and power.steps else power


def item_to_use(who: Combatant, kind: ItemKind) -> Thing | None:
    """Of two wands, the one that is nearer its end."""
    usable = (thing for thing in who.things if thing.kind == kind and thing.uses)
    return min(usable, key=lambda thing: thing.uses, default=None)


def cost_obstacle(rules: Ruleset, who: Combatant, cast: Cast) -> str | None:
    """Why they cannot cast it, in a fight or out of one."""
    name = cast.power.name
    if not who.able:
        return f"{who.name} is in no state to {'cast' if cast.spell else 'use'} {name}."
    if cast.spell and (gag := who.marked("no spells")):
        return f"{who.name} cannot cast while {gag.name}."
    for cost in _costs(who, cast):
        if why := _cannot_pay(rules, who, cost, cast):
            return why
    return None


def paid(who: Combatant, cast: Cast) -> Combatant:
    for cost in _costs(who, cast):
        if isinstance(cost, OnceAFight):
            who = who.with_state(used=(*who.state.used, cost))
        elif isinstance(cost, FromItem):
            if thing := item_to_use(who, cost.kind):
                who = who.swap(thing, thing.used())
        else:
            who = replace(who, used=(*who.used, cost))
    return who


def _costs(who: Combatant, cast: Cast) -> list[Cost]:
    power, spell = cast.power, cast.spell
    costs: list[Cost] = [OnceAFight(power.name)] if power.once_a_fight else []
    if power.every and not costs:
        costs.append(OnceAFight(power.name, power.every))
    if spell and cast.granted:
        costs.append(casters.daily_use(spell))
    elif spell:
        name = casters.listable(spell.name) if who.memorized else ""
        costs.append(SpellSlot(spell.spell_list, spell.level, name))
    elif cast.item:
        costs.append(FromItem(cast.item))
    elif power.uses:
        costs.append(DailyUse(power.name))
    return costs


def _cannot_pay(rules: Ruleset, who: Combatant, cost: Cost, cast: Cast) -> str | None:
    name, spell = cast.power.name, cast.spell
    match cost:
        case SpellSlot() if spell and who.memorized:
            return _not_ready(who, spell, casters.memorized(rules, who))
        case SpellSlot() if spell and not casters.has_slot(rules, who, spell):
            return f"{who.name} has no {cost.spell_list} slot of level {cost.level} left for {name}."
        case DailyUse() if spell:
            return _not_ready(who, spell, casters.granted(rules, who))
        case FromItem(kind) if not item_to_use(who, kind):
            return f"{who.name}'s {name} has too few charges left."
        case FromItem(kind) if kind.spell_lists:
            lists = {PROGRESSIONS[each].spell_list for each in who.class_levels if each in PROGRESSIONS}
            if not (who.monster or lists.intersection(kind.spell_lists)):
                return f"{who.name} cannot read the {name}, which is for a {either(kind.spell_lists)}."
            if gag := who.marked("no spells"):
                return f"{who.name} cannot read a scroll while {gag.name}."
        case DailyUse() if uses_left(who).get(name) == 0:
            return f"{who.name} has no use of {name} left."
        case OnceAFight() if who.state.channel is None:
            return f"{name.capitalize()} is for a fight."
        case OnceAFight(_, rounds) if rounds and any(one.power == name for one in who.state.used):
            return f"{who.name} can use {name} only once in {rounds} rounds."
        case OnceAFight() if cost in who.state.used:
            return f"{who.name} has used {name} in this fight, and it serves only once."
    return None


def _not_ready(who: Combatant, spell: Spell, ready: list[casters.Ready]) -> str | None:
    left = next((one.left for one in ready if one.spell == spell), None)
    if left is None:
        return f"{who.name} has not memorized {spell.name}. /memorize changes the list between fights."
    return None if left else f"{who.name} has no {spell.name} left until after a day's rest."


def intent_of(cast: Cast, targets: list[Combatant], *, by_gm: bool) -> Intent:
    power, spell = cast.power, cast.spell
    ids = tuple(one.id for one in targets)
    left = spell.left if spell else cast.item.left if cast.item else ""
    return Intent(power.name, write_power(power), cast.level, ids, spell is not None, left, by_gm)


def split_step(power: f.Power) -> f.DealDamage | None:
    """The step whose lots are dealt out, so that a target may be named more than once."""
    return next((step for step in power.steps if isinstance(step, f.DealDamage) and step.split), None)


def most_targets(power: f.Power, level: int) -> int:
    if power.targets:
        return max(power.targets.greatest(level), 1)
    if split := split_step(power):
        return max(split.amount.lots(level), 1)
    pooled = power.hit_dice or power.hit_points
    crowd = power.has_area or power.reach == "everyone" or pooled or f.TurnUndead() in power.steps
    return limits.COMBATANTS if crowd else 1


@lru_cache(maxsize=1_024)
def is_helpful(power: f.Power) -> bool:
    """Whether it does nothing but good, to friends at least. What is saved against is no good."""
    for_friends = [
        helps(step) or is_bare_name(step)
        for step in power.steps
        if isinstance(step, f.TurnUndead)
        or any("friends" not in one.spares for one in f.simple_steps((step,)))
    ]
    return bool(for_friends) and all(for_friends) and not is_for_anyone(power)


@lru_cache(maxsize=1_024)
def is_for_anyone(power: f.Power) -> bool:
    """Whether friend and foe are alike fit targets."""
    anyone = all(isinstance(step, f.Simple) and step.for_anyone for step in power.steps)
    return anyone or is_left_to_the_gm(power) or has_two_uses(power)


def has_two_uses(power: f.Power) -> bool:
    """Whether it lays a bare name on a friend and does something else to a foe, as light does."""
    named = [step for step in f.simple_steps(power.steps) if "friends" not in step.spares]
    return (
        bool(named) and not power.reach and all(is_bare_name(one) and "foes" in one.spares for one in named)
    )


def is_left_to_the_gm(power: f.Power) -> bool:
    """Whether it does no more than lay names that mean nothing to the bot, be they good or ill."""
    return all(map(is_bare_name, power.steps))


def is_attack(caster: Combatant, intent: Intent) -> bool:
    """Whether it is known to be meant to harm another."""
    power = read_power(intent.name, intent.power_text or "")
    others = any(id_ != caster.id for id_ in intent.targets)
    return others and not (is_helpful(power) or is_left_to_the_gm(power))


def can_affect(power: f.Power, source: Combatant, target: Combatant, *, spell: bool = False) -> bool:
    return not _proof(power, target) and any(
        not defence_against(step, source, target, spell=spell) for step in power.steps
    )


def release(scene: Scene, caster: Combatant, intent: Intent, targets: list[Combatant]) -> list[Combatant]:
    """Let a power or a spell go off, on those of its targets who are still there."""
    scene.tell(Used(caster, intent.name, intent.spell, intent.left, announced=not intent.power_text))
    return befall(scene, caster, intent, targets)


def befall(scene: Scene, caster: Combatant, intent: Intent, targets: list[Combatant]) -> list[Combatant]:
    """Return all whom it changes, as it leaves them."""
    power = read_power(intent.name, intent.power_text or "")
    power = replace(power, spell=power.spell or intent.spell)
    reached = []
    for target in (one for one in targets if not one.gone or (one.dead and power.for_the_dead)):
        # Sides, effects and house rules may have changed while it waited.
        protected = not intent.by_gm and is_protected(scene.rules.house, caster, target)
        if protected and not is_harmless(power, caster, target, spell=intent.spell):
            scene.tell(NoEffect(target, "is another player's character"))
        else:
            reached.append(target)
    return _take_effect(scene, caster, power, intent, reached) if reached else []


def _take_effect(
    scene: Scene, source: Combatant, power: f.Power, intent: Intent, targets: list[Combatant]
) -> list[Combatant]:
    """Return the targets as it leaves them."""
    level, area = intent.level, power.has_area
    if power.targets and "d" in (dice := power.targets.notation(level)):
        targets = targets[: max(_count(scene, dice, targets, "targets"), 1)]
    interpreter = Interpreter(
        scene, source, level, len(targets), area, mind=power.mind, spell=intent.spell, spell_like=power.spell
    )
    if f.TurnUndead() in power.steps:
        targets = turn_undead(scene, source, level, targets)
    for step in () if power.aim else power.steps:  # what serves all is told first
        if isinstance(step, f.Heal | f.DealDamage) and _serves_all(step):
            interpreter.roll(step, targets)
    caught = _weakest_first(scene, source, power, level, targets)
    after = {target.id: target for target in targets}
    for id_ in dict.fromkeys(one.id for one in caught):
        target, interpreter.dealt = after[id_], 0
        interpreter.places = tuple(place for place, one in enumerate(caught) if one.id == id_)
        if power.aim and target.state.channel and not is_harmless(power, source, target, spell=False):
            target = after[target.id] = target.with_activity(was_attacked=True)
        if why := _proof(power, target) or _spell_proof(scene.rules, power, source, target):
            scene.tell(NoEffect(target, why))
            continue
        if not _hits(scene, source, power, level, target):
            continue
        if power.aim and not is_helpful(power):
            after[id_], stopped = intercept(scene, target, weapon=False)
            if stopped:
                continue
        if _is_reflected(power, source, target):
            scene.tell(Befell(target, "turns it back"))
            after[source.id] = interpreter.run(power.steps, after.get(source.id, source))
        elif not _resists_magic(scene, source, power, target):
            after[id_] = interpreter.run(power.steps, target)
    user = after.get(source.id, source)
    if (changed := after_using(scene, interpreter.fed_source(user), power.name)) is not user:
        after[source.id] = changed
    return list(after.values())


def _serves_all(step: f.Heal | f.DealDamage) -> bool:
    split = isinstance(step, f.DealDamage) and step.split
    return not (split or step.only or step.limit or step.amount.own == "dealt")


def _weakest_first(
    scene: Scene, source: Combatant, power: f.Power, level: int, targets: list[Combatant]
) -> list[Combatant]:
    """Those whom its hit dice or hit points cover, if it has any. The immune and helpless take up none."""
    if not (pool := power.hit_dice or power.hit_points):
        return targets
    unit = "hit dice" if power.hit_dice else "hit points"
    left, caught = float(_count(scene, pool.notation(level), targets, unit)), []
    for target in sorted(targets, key=lambda one: one.might if power.hit_dice else (one.hp, 0)):
        size = (target.level or 0.5) if power.hit_dice else target.hp
        cost = size if can_affect(power, source, target) else 0
        if target.helpless:
            scene.tell(NoEffect(target, "is out of action already"))
        elif cost <= left:
            left -= cost
            caught.append(target)
        else:
            scene.tell(NoEffect(target, f"has more {unit} than are left"))
    return caught


def _proof(power: f.Power, target: Combatant) -> str | None:
    """Why the whole of it can do nothing to them, if it cannot."""
    has = traits(target)
    if power.up_to and target.might > HitDice.read(power.up_to).might:
        return f"has over {power.up_to} hit dice"
    if power.mind and MIND in has.immune:
        return "is immune to what works on the mind"
    return f"ignores {power.name}" if has.ignores and fold(power.name) in map(fold, has.ignores) else None


def _spell_proof(rules: Ruleset, power: f.Power, source: Combatant, target: Combatant) -> str | None:
    """A power that is like a spell, but has no spell's name, counts as one of the highest level."""
    highest = traits(target).ignores_spells
    if not (highest and power.spell) or target.id == source.id:
        return None
    levels = (spell.level for spell in casters.all_spells(rules) if fold(spell.name) == fold(power.name))
    return "is immune to that spell" if min(levels, default=f.IgnoresSpells().level) <= highest else None


def _is_reflected(power: f.Power, source: Combatant, target: Combatant) -> bool:
    """Of spells in general, only those that are aimed at it from a distance."""
    names = traits(target).reflects
    if not names or target.id == source.id:
        return False
    aimed = power.spell and not (power.has_area or power.by_touch or power.reach)
    return fold(power.name) in map(fold, names) or (aimed and "spells" in names)


def _hits(scene: Scene, source: Combatant, power: f.Power, level: int, target: Combatant) -> bool:
    if not power.aim:
        return True
    touch = power.aim == "attack roll"  # any other is shot, as by a warrior of the caster's level
    own = scene.rules.thac0(source) if touch else thac0("warrior", level)
    weapon = Weapon(natural("0", power.name))
    blow = Blow(PLAIN, situation(PLAIN), weapon, "melee" if touch else "missile", False, target.status)
    return attack_roll(scene, source, target, blow, own).success


def _resists_magic(scene: Scene, source: Combatant, power: f.Power, target: Combatant) -> bool:
    return power.spell and target.id != source.id and resists(scene, target, traits(target).magic_resistance)


def turn_undead(scene: Scene, priest: Combatant, level: int, targets: list[Combatant]) -> list[Combatant]:
    """One d20 serves every kind. Then 2d6 are affected, the weakest first."""
    d20 = scene.dice(20)
    scene.tell(TurningRolled(priest, d20))
    after, beaten = {one.id: one for one in targets}, []
    for target in sorted(targets, key=lambda one: one.might):
        turned_as = traits(target).turned_as
        needed = turning("" if turned_as else target.kind or target.name, turned_as or target.level, level)
        if not traits(target).undead:
            scene.tell(NoEffect(target, "is not undead"))
        elif needed is None or d20 < needed:
            scene.tell(NoEffect(target, f"needs {needed}" if needed else "is beyond turning"))
        elif target.status == "up":
            beaten.append((target, needed))
    if beaten:
        count = _count(scene, "2d6", targets, "undead at most")
        feeble = [one for one in beaten[count:] if one[1] == DESTROYED_WITH_MORE]
        more = feeble[: _count(scene, "2d4", targets, "more of the weakest")] if feeble else []
        for target, needed in beaten[:count] + more:
            if needed <= DESTROYED:
                after[target.id] = slay(scene, target)
            elif can_move(target):
                after[target.id] = target.with_state(out="fled")
                scene.tell(Fled(after[target.id]))
            elif has_room(target, _TURNED):
                after[target.id] = add_effect(scene, target, _TURNED, None)
    return list(after.values())


def _count(scene: Scene, dice: str, targets: list[Combatant], unit: str) -> int:
    rolled = scene.roll(dice)
    scene.tell(AmountRolled(targets, "", rolled, unit))
    return rolled.total
