"""What a combatant does: attack, change stance, use a Touch, save and heal."""

from typing import Annotated, Literal

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk_rules import limits
from hauberk_rules.acts.acts import Attack, Heal, TakeStance, Touch
from hauberk_rules.acts.perform import perform, tend
from hauberk_rules.acts.together import attack_together, ready_to_attack
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.edits import note_edit
from hauberk_rules.errors import Refusal
from hauberk_rules.harm import saves
from hauberk_rules.names import choose
from hauberk_rules.tables.saves import SaveName

cog = Cog()


@cog.command("attack", by=access.actor("attacker"))
async def attack(
    table: Table,
    target: o.Target,
    attacker: o.Attackers | None = None,
    weapon: o.OwnWeapon | None = None,
    bonus: o.Bonus = 0,
    damage_bonus: Annotated[int, About("A bonus to damage", limits.MODIFIER)] = 0,
    facing: o.TargetSide = "front",
    aim: o.Aim | None = None,
    thrown: Annotated[bool, About("Throw the weapon")] = False,
    roll: o.TypedRoll | None = None,
    damage: Annotated[int, About("What real damage dice showed, before modifiers", limits.POINTS)]
    | None = None,
    backstab: o.Backstab = False,
    range_: o.Distance = "short",
    charge: o.Charge = False,
    end_turn: Annotated[bool, About("End the attacker's turn as well")] = False,
) -> Answer:
    """Attack someone."""
    by_gm = table.authority.is_gm
    attackers = _attackers(table, attacker) if attacker and by_gm else [lookup.actor(table, attacker)]
    targets = lookup.group(table, target, spare_hidden=True) if by_gm else [lookup.combatant(table, target)]
    if len(targets) > 1 and len(attackers) == 1 and not (attacker and lookup.is_group(table, attacker)):
        raise Refusal("One attacker has one target. Name one, or name several attackers.")
    table.authority.require_typing(attackers[0], roll, damage)
    how = Attack(
        weapon=weapon,
        bonus=bonus,
        damage_bonus=damage_bonus,
        facing=facing,
        aim=aim,
        thrown=thrown,
        backstab=backstab,
        range=range_,
        charge=charge,
        roll=roll,
        damage=damage,
    )
    return make_attack(table, attackers, targets, how, end_turn=end_turn, by_gm=by_gm)


def _attackers(table: Table, typed: str) -> list[Combatant]:
    """A side leaves out its hidden. On one of its own turns, it leaves out those with no slot left too."""
    fight, named = table.fight, lookup.group(table, typed, spare_hidden=True)
    if len(named) > 1 and fight.current in named and lookup.is_group(table, typed):
        return ready_to_attack(fight, named) or named
    return named


def make_attack(
    table: Table,
    attackers: list[Combatant],
    targets: list[Combatant],
    how: Attack,
    *,
    end_turn: bool,
    by_gm: bool,
) -> Report:
    fight = table.fight
    if len(attackers) == 1:
        perform(fight, attackers[0], how, targets[:1], by_gm=by_gm, end_turn=end_turn)
    else:
        attack_together(fight, attackers, targets, how, end_turn=end_turn)
    return Report()


@cog.command("stance", by=access.actor("who"))
async def stance(
    table: Table,
    mode: Annotated[str, About("The stance to take", suggest=suggest.stances)],
    who: o.Actor | None = None,
) -> Answer:
    """Take a stance, which holds until you change it."""
    act = TakeStance(choose(mode, table.fight.rules.stances(), "stance"))
    perform(table.fight, lookup.actor(table, who), act, by_gm=table.authority.is_gm)
    return Report()


@cog.command("touch", by=access.actor("who"))
async def touch(
    table: Table,
    use: Annotated[str, About("What the Touch is used for", suggest=suggest.touches)],
    who: o.Actor | None = None,
) -> Answer:
    """Use a Touch this round in place of attacking (HiveWorld)."""
    perform(table.fight, lookup.actor(table, who), Touch(use))
    return Report()


def _savers(table: Table, who: str | None) -> list[Combatant]:
    if who is None:
        return [lookup.subject(table, None)]
    # A side is one of this fight's, and a name may be any character's.
    return lookup.group(
        table, who, None if table.encounter and lookup.is_group(table, who) else lookup.known(table)
    )


@cog.command("save", by=access.owners("who", _savers))
async def save(
    table: Table,
    against: Annotated[SaveName, About("What to save against")],
    who: Annotated[
        str, About("Who; by default yours. The GM may list several", suggest=suggest.attackers, longest=6_000)
    ]
    | None = None,
    bonus: o.Bonus = 0,
) -> Answer:
    """Roll a saving throw."""
    for saver in _savers(table, who):
        saves.save(table.scene(saver), saver, against, bonus)
    return Report()


@cog.command("heal", by=access.HEALER)
async def heal(
    table: Table,
    targets: o.Targets,
    amount: o.Amount,
    pool: Annotated[Literal["hp", "ep"], About("Hit points or evasion points; by default hp")] = "hp",
) -> Answer:
    """Restore hit points or evasion points. Healing by 0 binds wounds."""
    act = Heal(amount, pool)
    if table.encounter and not table.authority.is_gm:
        perform(table.fight, lookup.actor(table, None), act, lookup.group(table, targets))
        return Report()
    patients = lookup.group(table, targets, None if table.encounter else table.records.characters)
    for was, now in zip(patients, tend(table.scene(patients[0]), patients, act), strict=True):
        table.put(note_edit(now, f"healed {pool}", str(getattr(was, pool)), str(getattr(now, pool))))
    return Report()
