"""Wounds, dying, healing and rest."""

from hauberk_rules.characters.levels import lose_level
from hauberk_rules.characters.repair import require_no_fight
from hauberk_rules.combat.effects import end_effects
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Bled, Drained, Healed, NoEffect, Regenerated, Slain, Wounded
from hauberk_rules.house import DEATH_AT, House
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Damage
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Scene


def death_point(house: House, combatant: Combatant) -> int:
    if combatant.monster:
        return 0
    con = combatant.constitution
    return {"-10": -10, "0": 0, "con": -con, "half-con": -(con // 2)}[house[DEATH_AT]]


def at_hp(house: House, combatant: Combatant, hp: int) -> Combatant:
    """Set hit points outright: one is then up, down or dead, whatever one was before."""
    regrows = hp <= 0 and combatant.monster and bool(_bane(combatant))
    dead = hp <= 0 and hp <= death_point(house, combatant) and not regrows
    bleeding = hp <= 0 and not (dead or regrows) and combatant.state.channel is not None
    if bleeding != combatant.state.bleeding:
        combatant = combatant.with_state(bleeding=bleeding)
    return replace(combatant, hp=hp, dead=dead)


def set_hp(house: House, combatant: Combatant, hp: int) -> Combatant:
    """For the GM, who can undo burns as well."""
    return at_hp(
        house, combatant.with_state(burns=min(combatant.state.burns, combatant.max_hp - max(hp, 1))), hp
    )


def wound(scene: Scene, target: Combatant, damage: Damage, *, past_evasion: bool = False) -> Combatant:
    """Take damage off evasion points first, and the excess off hit points."""
    if target.state.burns > target.max_hp - target.hp:  # its sheet has been edited since
        target = target.with_state(burns=target.max_hp - target.hp)
    evaded = 0 if past_evasion else min(damage.amount, target.ep)
    after = replace(target, ep=target.ep - evaded) if evaded else target
    if (lost := damage.amount - evaded) and not target.dead:
        after = at_hp(scene.rules.house, after, target.hp - lost)
        if after.state.channel and not after.activity.wounded:
            after = after.with_activity(wounded=True)
        if (bane := _bane(after)) and not set(bane).isdisjoint(damage.types):
            after = after.with_state(burns=after.state.burns + lost)
            after = killed(after) if after.monster and after.hp <= 0 else after
    scene.tell(Wounded(after, target))
    return _roused(scene, after) if damage.amount else after


def killed(who: Combatant) -> Combatant:
    return replace(who, hp=min(who.hp, 0), dead=True).with_state(bleeding=False)


def slay(scene: Scene, target: Combatant) -> Combatant:
    after = killed(target)
    scene.tell(Slain(after))
    return after


def drain(scene: Scene, target: Combatant, levels: int) -> Combatant:
    """Take levels one at a time. To be drained at level 0 is to die."""
    after = target
    for _ in range(levels):
        if after.level == 0:
            after = killed(after)
            break
        after = lose_level(scene.rules, after)
        after = at_hp(scene.rules.house, after, after.hp)
    scene.tell(Drained(after, target))
    return _roused(scene, after.with_activity(wounded=True) if after.state.channel else after)


def regenerate(scene: Scene, who: Combatant, rounds: int = 1) -> Combatant:
    """It never restores what its bane has taken. Like any healing, it stops bleeding."""
    line = traits(who).regenerates
    if not line or who.dead or who.marked("not alive"):
        return who
    hp = min(who.hp + line.points * rounds, who.max_hp - who.state.burns)
    if hp <= who.hp:
        return who
    after = replace(who, hp=hp).with_state(bleeding=False)
    scene.tell(Regenerated(after, who))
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
        target.with_state(bleeding=False) if binds else target,
        hp=min(target.hp + max(hp, 0), target.max_hp),
        ep=min(target.ep + max(ep, 0), target.max_ep),
    )
    if after.state.burns > after.max_hp - after.hp:
        after = after.with_state(burns=after.max_hp - after.hp)
    scene.tell(Healed(after, target))
    return after


def cure(scene: Scene, target: Combatant, *, hp: int = 0, ep: int = 0, binds: bool = True) -> Combatant:
    """Heal one who is alive."""
    if traits(target).alive:
        return heal(scene, target, hp=hp, ep=ep, binds=binds)
    scene.tell(NoEffect(target, "is not alive"))
    return target


def rest(scene: Scene, character: Combatant, days: int) -> Combatant:
    """Any rest ends spells, restores all evasion points, and is time enough to regenerate.

    A day gives a hit point, spell slots and uses, and outlasts any rounds.
    """
    require_no_fight(character, "rest")
    spells = [effect for effect in character.state.effects if effect.spell and not effect.lasting]
    rested = end_effects(scene, character, spells)
    rested = regenerate(scene, rested, rounds=rested.max_hp - rested.hp)
    rested = heal(scene, rested, hp=0 if rested.marked("not alive") else days, ep=rested.max_ep)
    if days:
        timed = [effect for effect in rested.state.effects if effect.until is not None]
        rested = end_effects(scene, replace(rested, used=()), timed)
    return rested.with_downtime(days=character.downtime.days + days)


def _roused(scene: Scene, hurt: Combatant) -> Combatant:
    if hurt.dead or not hurt.state.effects:
        return hurt
    return end_effects(scene, hurt, [one for one in hurt.state.effects if "ends when hurt" in one.lines])


def _bane(who: Combatant) -> tuple[str, ...]:
    """The types of damage that it does not regenerate. A monster that has some dies of nothing else."""
    line = traits(who).regenerates
    return line.unless if line else ()
