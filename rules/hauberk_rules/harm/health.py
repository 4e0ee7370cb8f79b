"""Wounds, dying, healing and rest."""

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Bled, Healed, Wounded
from hauberk_rules.house.rules import DEATH_AT, House
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene


def death_point(house: House, combatant: Combatant) -> int:
    if combatant.monster:
        return 0
    con = combatant.constitution
    return {"-10": -10, "0": 0, "con": -con, "half-con": -(con // 2)}[house[DEATH_AT]]


def at_hp(house: House, combatant: Combatant, hp: int) -> Combatant:
    """Set hit points outright: one is then up, bleeding or dead, whatever one was before."""
    dead = hp <= 0 and hp <= death_point(house, combatant)
    bleeding = hp <= 0 and not dead and combatant.bout.channel is not None
    if bleeding != combatant.bout.bleeding:
        combatant = combatant.with_bout(bleeding=bleeding)
    return replace(combatant, hp=hp, dead=dead)


def wound(scene: Scene, target: Combatant, damage: int, *, past_evasion: bool = False) -> Combatant:
    """Take damage off evasion points first, and the excess off hit points."""
    evaded = 0 if past_evasion else min(damage, target.ep)
    after = replace(target, ep=target.ep - evaded) if evaded else target
    if damage > evaded and not target.dead:
        after = at_hp(scene.rules.house, after, target.hp - (damage - evaded))
    scene.tell(Wounded(after, target))
    return after


def bleed(scene: Scene, combatant: Combatant) -> Combatant:
    after = at_hp(scene.rules.house, combatant, combatant.hp - 1)
    scene.tell(Bled(after, combatant))
    return after


def heal(scene: Scene, target: Combatant, *, hp: int = 0, ep: int = 0, binds: bool = True) -> Combatant:
    """Restore points up to their maximum. Tending hit points binds wounds, even by 0."""
    if target.dead:
        raise Refusal(f"{target.name} is dead. Only the GM's /encounter set, with hp, brings anyone back.")
    after = replace(
        target.with_bout(bleeding=False) if binds else target,
        hp=min(target.hp + max(hp, 0), target.max_hp),
        ep=min(target.ep + max(ep, 0), target.max_ep),
    )
    scene.tell(Healed(after, target))
    return after


def rest(scene: Scene, character: Combatant, days: int) -> Combatant:
    """Restore a hit point a day, and all evasion points."""
    require_peace(character, "rest")
    rested = heal(scene, character, hp=days, ep=character.max_ep)
    return rested.with_downtime(days=character.downtime.days + days)


def require_peace(character: Combatant, deed: str) -> None:
    if character.bout.channel is not None:
        raise Refusal(f"{character.name} cannot {deed} during a fight. Wait for /encounter end.")
