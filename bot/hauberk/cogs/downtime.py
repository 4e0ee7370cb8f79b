"""Between fights: repair and rest."""

from typing import Annotated

from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog
from hauberk.commands.report import note, report
from hauberk.markup import bold, plural
from hauberk.reply import Reply, private
from hauberk.table import lookup
from hauberk.table.permissions import require_control, require_typing
from hauberk.table.table import Table
from hauberk.views import repairs as view
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.gear import repair
from hauberk_rules.gear.inventory import find_item, items
from hauberk_rules.harm import health

cog = Cog()


@cog.command("repair")
async def repair_gear(
    table: Table,
    item: Annotated[
        str, About("A location, body, shield or weapon; leave out for a list", suggest=suggest.carried)
    ]
    | None = None,
    character: o.Character | None = None,
    smith: Annotated[str, About("Who does the work; by default the owner", suggest=suggest.characters)]
    | None = None,
    hours: Annotated[int, About("The most hours to spend", (1, 9_999))] | None = None,
    bonus: o.Bonus = 0,
    roll: o.TypedRoll | None = None,
) -> Reply:
    """Mend armor or a weapon, or list what needs it."""
    owner = lookup.character(table, character)
    worker = owner if smith is None else lookup.character(table, smith)
    if item is not None:
        return _mend(table, owner, worker, item, bonus, hours, roll)
    if (hours, roll) != (None, None):
        raise Refusal("hours and roll are for one job. Name the item too.")
    return _estimates(table, owner, worker, bonus)


@cog.button("/repair")
async def estimates(table: Table, owner: str) -> Reply:
    who = _character(table, owner)
    return _estimates(table, who, who, 0)


@cog.button("/repair", once=True)
async def mend(table: Table, owner: str, smith: str, bonus: str, item: str) -> Reply:
    who = _character(table, owner)
    if item not in items(who):
        raise Refusal(f"{who.name} no longer has that. /repair lists what there is to mend.")
    return _mend(table, who, _character(table, smith), item, int(bonus))


@cog.command("rest")
async def rest(
    table: Table,
    days: Annotated[int, About("Days of rest, at 1 hit point each; 0 is a breather", (0, 9_999))] = 1,
    character: o.Character | None = None,
) -> Reply:
    """Rest, regaining all evasion points and a hit point a day."""
    who = lookup.character(table, character)
    require_control(table, who)
    note(table, f"{bold(who.name)} rests for {plural(days, 'day') if days else 'a while'}")
    table.put(health.rest(table.scene(who), who, days))
    return report(table)


def _estimates(table: Table, owner: Combatant, smith: Combatant, bonus: int) -> Reply:
    jobs = repair.bill(table.rules(owner.ruleset), owner)
    buttons = (view.job_button(owner, smith, name, f"Repair {name}", bonus) for name in jobs)
    return private(view.estimates(owner, smith, jobs, bonus), *buttons)


def _mend(
    table: Table,
    owner: Combatant,
    smith: Combatant,
    name: str,
    bonus: int,
    hours: int | None = None,
    roll: int | None = None,
) -> Reply:
    require_control(table, owner)
    require_typing(table, owner, roll)
    item = find_item(owner, name)
    table.put(*repair.repair(table.scene(owner), owner, item, smith, hours=hours, bonus=bonus, typed=roll))
    failed = items(table.combatants[owner.id]) == items(owner)
    known_as = next(name for name, carried in items(owner).items() if carried == item)
    again = view.job_button(owner, smith, known_as, "Try again", bonus)
    return report(table, buttons=[again] if failed and not hours else [])


def _character(table: Table, id_: str) -> Combatant:
    if id_ not in table.combatants:
        raise Refusal("That character has been deleted.")
    return table.combatants[id_]
