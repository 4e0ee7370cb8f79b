"""What is shot and thrown, and what of it is picked up when the fight ends."""

from hauberk_rules.characters.inventory import receive, stow
from hauberk_rules.data.items import AMMUNITION
from hauberk_rules.data.weapons import Use
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Hand, Item, Thing, Weapon, put, take
from hauberk_rules.names import plural


def quiver(who: Combatant, weapon: Weapon) -> Thing | None:
    """What it shoots, if its owner counts that."""
    shot = AMMUNITION.get(weapon.kind.name)
    stacks = [thing for thing in who.things if thing.name == shot] if shot else ()
    return max(stacks, key=lambda stack: stack.quantity, default=None)


def run_out(who: Combatant, weapon: Weapon | None) -> str | None:
    if weapon and (stack := quiver(who, weapon)) and not stack.quantity:
        return f"{who.name} has no {plural(stack.name)} left. Use another weapon."
    return None


def at_hand(who: Combatant, weapon: Weapon) -> bool:
    """Whether an earlier blow of the routine has left it fit to be shot or thrown."""
    return weapon.natural or bool((now := _now(who, weapon)) and now.usable and not run_out(who, now))


def spend(who: Combatant, weapon: Weapon, use: Use) -> Combatant:
    """After one shot or throw. Darts that nobody counts never run out."""
    if use == "missile" and (stack := quiver(who, weapon)):
        return _loose(who.swap(stack, stack.times(stack.quantity - 1)), stack.times(1))
    held = _now(who, weapon) if use == "thrown" else None
    if held is None or (held.count is None and "melee" not in held.kind.uses):
        return who
    items, thrown = take(who.items, held, 1)
    who = _loose(replace(who, items=items), thrown)
    if held.hand and held.quantity == 1 and (spare := next_weapon(who, like=held)):
        return _draw(who, spare, held.hand)
    return who


def next_weapon(who: Combatant, like: Weapon) -> Weapon | None:
    """From the pack: another of the kind if that will serve, or else one for melee."""
    spare = [arm for arm in who.weapons if arm.usable and not arm.hand and not run_out(who, arm)]
    fit = [arm for arm in spare if arm.kind == like.kind or "melee" in arm.kind.uses]
    return min(fit, key=lambda arm: arm.kind != like.kind, default=None)


def recovered(who: Combatant) -> Combatant:
    """With all that was thrown, and half of what was shot. What first left a hand goes back to it."""
    for item in reversed(who.state.loosed):
        who = receive(who, item.stowed() if isinstance(item, Weapon) else item.times(item.quantity // 2))
        if isinstance(item, Weapon) and item.hand and item.usable:
            alike = [arm for arm in who.weapons if arm.model == item.model and arm.usable]
            free = [arm for arm in alike if arm.hand is None]
            if free and all(arm.hand != item.hand for arm in alike):
                who = _draw(who, free[0], item.hand)
    return who.with_state(loosed=())


def _now(who: Combatant, weapon: Weapon) -> Weapon | None:
    if weapon in who.items:
        return weapon
    return next((arm for arm in who.weapons if arm.name == weapon.name), None)


def _loose(who: Combatant, item: Item) -> Combatant:
    return who.with_state(loosed=put(who.state.loosed, item, holder="The ground"))


def _draw(who: Combatant, weapon: Weapon, hand: Hand) -> Combatant:
    if held := next((arm for arm in who.weapons if arm.hand == hand), None):
        who = stow(who, held)
    return who.swap(weapon, replace(weapon, hand=hand))
