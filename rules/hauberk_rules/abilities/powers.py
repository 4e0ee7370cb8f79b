"""Bringing a power or a spell to bear on its targets."""

from functools import lru_cache

from hauberk_rules import limits
from hauberk_rules.abilities import forms as f
from hauberk_rules.abilities.pvp import helps, is_bare_name, is_harmless, is_protected
from hauberk_rules.abilities.reading import read_deed
from hauberk_rules.abilities.steps import Interpreter, defence_against
from hauberk_rules.abilities.traits import traits
from hauberk_rules.abilities.turning import turn_undead
from hauberk_rules.acts.acts import Attack, Blow
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import AmountRolled, Attacked, NoEffect, Used, nonzero
from hauberk_rules.gear.items import Weapon
from hauberk_rules.harm.saves import resists
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene
from hauberk_rules.tables.classes import thac0
from hauberk_rules.tables.monsters import HitDice
from hauberk_rules.tables.weapons import natural
from hauberk_rules.turns.encounter import Intent


def most_targets(power: f.Power, level: int) -> int:
    if power.targets:
        return max(power.targets.number(level), 1)
    if split := next((step for step in power.steps if isinstance(step, f.Hurt) and step.split), None):
        return max(split.amount.lots(level), 1)
    crowd = power.reach in ("area", "everyone") or power.hit_dice or f.TurnUndead() in power.steps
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
    return bool(for_friends) and all(for_friends) and not is_left_to_the_gm(power)


def is_left_to_the_gm(power: f.Power) -> bool:
    """Whether it does no more than lay names that mean nothing to the bot, be they good or ill."""
    return all(map(is_bare_name, power.steps))


def can_affect(power: f.Power, source: Combatant, target: Combatant) -> bool:
    return not _too_strong(power, target) and any(
        not defence_against(step, source, target) for step in power.steps
    )


def release(scene: Scene, caster: Combatant, intent: Intent, targets: list[Combatant]) -> list[Combatant]:
    """Let a power or a spell go off, on those of its targets who are still there."""
    power = read_deed(intent.name, intent.deed or "")
    power = replace(power, spell=power.spell or intent.spell)
    scene.tell(Used(caster, intent.name, intent.spell, intent.left))
    reached = []
    for target in (one for one in targets if not one.gone):
        # Sides, effects and house rules may have changed while it waited.
        protected = not intent.by_gm and is_protected(scene.rules.house, caster, target)
        if protected and not is_harmless(power, caster, target, spell=intent.spell):
            scene.tell(NoEffect(target, "is another player's character"))
        else:
            reached.append(target)
    return _unleash(scene, caster, power, intent.level, reached) if reached else []


def _unleash(
    scene: Scene, source: Combatant, power: f.Power, level: int, targets: list[Combatant]
) -> list[Combatant]:
    """Return the targets as it leaves them."""
    interpreter = Interpreter(scene, source, level, len(targets), area=power.reach == "area", mind=power.mind)
    if f.TurnUndead() in power.steps:
        targets = turn_undead(scene, source, level, targets)
    for step in () if power.aim else power.steps:  # what serves all is told first
        if isinstance(step, f.Cure) or (isinstance(step, f.Hurt) and not step.split):
            interpreter.roll(step, targets)
    caught = _weakest_first(scene, source, power, targets) if power.hit_dice else targets
    after = {target.id: target for target in targets}
    for place, target in enumerate(caught):
        interpreter.place = place
        if power.aim and target.bout.channel and not is_harmless(power, source, target, spell=False):
            target = after[target.id] = target.with_activity(was_attacked=True)
        if _too_strong(power, target):
            scene.tell(NoEffect(target, f"has over {power.up_to} hit dice"))
        elif _hits(scene, source, power, level, target) and not _resists_magic(scene, source, power, target):
            after[target.id] = interpreter.run(power.steps, target)
    return list(after.values())


def _weakest_first(
    scene: Scene, source: Combatant, power: f.Power, targets: list[Combatant]
) -> list[Combatant]:
    """Those whom the hit dice rolled will cover. The immune and the helpless take up none."""
    rolled = scene.roll(power.hit_dice)
    scene.tell(AmountRolled(targets, "", rolled, "hit dice"))
    left, caught = float(rolled.total), []
    for target in sorted(targets, key=lambda one: one.might):
        cost = (target.level or 0.5) if can_affect(power, source, target) else 0
        if target.status == "down" or target.marked("helpless"):
            scene.tell(NoEffect(target, "is out of action already"))
        elif cost <= left:
            left -= cost
            caught.append(target)
        else:
            scene.tell(NoEffect(target, "has more hit dice than are left"))
    return caught


def _too_strong(power: f.Power, target: Combatant) -> bool:
    return bool(power.up_to) and target.might > HitDice.read(power.up_to).might


def _hits(scene: Scene, source: Combatant, power: f.Power, level: int, target: Combatant) -> bool:
    if not power.aim:
        return True
    own = scene.rules.thac0(source) if power.aim == "attack roll" else thac0("warrior", level)
    blow = Blow(Attack(), Weapon(natural("0", power.name)), "melee", False, target.status)
    modifiers = nonzero(*scene.rules.roll_modifiers(source, target, blow))
    check = scene.check(modifiers, own - scene.rules.defense(target), as_attack=True)
    if power.aim == "attack roll" and target.marked("helpless"):  # a touch, and so a melee blow
        check = replace(check, success=True)
    scene.tell(Attacked(source, target, blow.weapon, False, "front", check))
    return check.success


def _resists_magic(scene: Scene, source: Combatant, power: f.Power, target: Combatant) -> bool:
    return power.spell and target.id != source.id and resists(scene, target, traits(target).magic_resistance)
