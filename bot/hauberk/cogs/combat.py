"""What a combatant does: attack, change stance, use a Touch, save and heal."""

from typing import Annotated, Literal

from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog
from hauberk.commands.report import headline, report
from hauberk.reply import Reply
from hauberk.table import lookup
from hauberk.table.permissions import require_attack, require_control, require_turn, require_typing
from hauberk.table.roster import by_hand
from hauberk.table.table import Table
from hauberk.views import turn, working
from hauberk_rules import limits
from hauberk_rules.acts import actions
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import roll as roll_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.harm import health, saves
from hauberk_rules.ruleset import Attack
from hauberk_rules.tables.saves import Save

cog = Cog()


@cog.command("attack")
async def attack(
    table: Table,
    target: o.Target,
    attacker: o.Attackers | None = None,
    weapon: o.OwnWeapon | None = None,
    bonus: o.Bonus = 0,
    damage_bonus: Annotated[int, About("A bonus to damage", limits.MODIFIER)] = 0,
    facing: o.Side = "front",
    aim: o.Aim | None = None,
    thrown: Annotated[bool, About("Throw the weapon")] = False,
    roll: o.TypedRoll | None = None,
    damage: Annotated[int, About("What real damage dice showed, before modifiers", limits.POINTS)]
    | None = None,
    end_turn: Annotated[bool, About("End the attacker's turn as well")] = False,
) -> Reply:
    """Attack someone."""
    attackers = (
        lookup.group(table, attacker, spare_hidden=True)
        if attacker and table.is_gm
        else [lookup.actor(table, attacker)]
    )
    targets = lookup.group(table, target) if table.is_gm else [lookup.combatant(table, target)]
    if len(targets) > 1 and len(attackers) == 1:
        raise Refusal("One attacker has one target. Name one, or name several attackers.")
    require_typing(table, attackers[0], roll, damage)
    how = Attack(
        weapon=weapon,
        bonus=bonus,
        damage_bonus=damage_bonus,
        facing=facing,
        aim=aim,
        thrown=thrown,
        roll=roll,
        damage=damage,
    )
    return make_attack(table, attackers, targets, how, end_turn=end_turn)


def make_attack(
    table: Table, attackers: list[Combatant], targets: list[Combatant], how: Attack, *, end_turn: bool
) -> Reply:
    fight, first = table.fight, attackers[0]
    require_attack(table, first, targets[0])
    slots = {attacker.id: fight.next_slot(attacker) for attacker in attackers}
    if len(attackers) == 1:
        actions.attack(fight, first, targets[0], how)
        struck = [first.id]
    else:
        struck = actions.group_attack(fight, attackers, targets, how)
    if end_turn:
        fight.end_slots([slot for id_ in struck if (slot := slots[id_])])
    now = fight.encounter.slot
    buttons = [turn.end_turn(fight, now)] if now and now.who in struck else []
    return report(table, compact=len(attackers) > 1, buttons=buttons)


@cog.command("stance")
async def stance(
    table: Table,
    mode: Annotated[str, About("The stance to take", suggest=suggest.stances)],
    who: o.Actor | None = None,
) -> Reply:
    """Take a stance, which holds until you change it."""
    return take_stance(table, lookup.actor(table, who), mode)


def take_stance(table: Table, who: Combatant, mode: str) -> Reply:
    require_control(table, who)
    fight = table.fight
    actions.take_stance(fight, who, mode)
    slot = fight.encounter.slot
    return report(table, buttons=turn.buttons(fight, slot) if slot and slot.who == who.id else ())


@cog.command("touch")
async def touch(
    table: Table,
    use: Annotated[str, About("What the Touch is used for", suggest=suggest.touches)],
    who: o.Actor | None = None,
) -> Reply:
    """Use a Touch this round in place of attacking (HiveWorld)."""
    return use_touch(table, lookup.actor(table, who), use)


def use_touch(table: Table, who: Combatant, use: str) -> Reply:
    require_control(table, who)
    actions.use_touch(table.fight, who, use)
    return report(table)


@cog.command("save")
async def save(
    table: Table,
    against: Annotated[Save, About("What to save against")],
    who: o.Actor | None = None,
    bonus: o.Bonus = 0,
) -> Reply:
    """Roll a saving throw."""
    saver = lookup.subject(table, who)
    require_control(table, saver)
    saves.save(table.scene(saver), saver, against, bonus)
    return report(table)


@cog.command("heal")
async def heal(
    table: Table,
    targets: o.Targets,
    amount: o.Amount,
    pool: Annotated[Literal["hp", "ep"], About("Hit points or evasion points; by default hp")] = "hp",
) -> Reply:
    """Restore hit points or evasion points. Healing by 0 binds wounds."""
    patients = _patients(table, targets)
    rolled = roll_dice(o.not_a_range(amount), table.dice)
    headline(table, f"Healing {working.amount(rolled, pool)}", patients)
    for patient in patients:
        hp, ep = (rolled.total, 0) if pool == "hp" else (0, rolled.total)
        healed = health.heal(table.scene(patient), patient, hp=hp, ep=ep, binds=pool == "hp")
        table.put(by_hand(healed, f"healed {pool}", str(getattr(patient, pool)), str(getattr(healed, pool))))
    return report(table)


def _patients(table: Table, targets: str) -> list[Combatant]:
    """In a fight, anyone there, on the healer's turn. Between fights, the caller's own characters."""
    if table.encounter:
        if not table.is_gm:
            healer = lookup.actor(table, None)
            if not healer.able:
                raise Refusal(f"{healer.name} is in no state to heal anyone.")
            require_turn(table, healer)
        return lookup.group(table, targets)
    patients = lookup.group(table, targets, table.characters)
    for patient in patients:
        require_control(table, patient)
    return patients
