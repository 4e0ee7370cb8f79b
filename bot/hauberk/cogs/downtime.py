"""Between fights: repair and rest."""

from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, plural
from hauberk.reply import Button, private
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views import repairs as view
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.gear import repair
from hauberk_rules.gear.inventory import find_item, items
from hauberk_rules.harm import health

cog = Cog()

_MOST_JOB_BUTTONS = 10


def _character(table: Table, id_: str | None) -> Combatant:
    if id_ is None or id_ not in table.records.combatants:
        raise Refusal("That character has been deleted.")
    return table.records.combatants[id_]


@cog.command("repair", by=access.MENDER)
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
) -> Answer:
    """Mend armor or a weapon, or list what needs it."""
    owner = lookup.character(table, character)
    worker = owner if smith is None else lookup.character(table, smith)
    if item is not None:
        return _mend(table, owner, worker, item, bonus, hours, roll)
    if (hours, roll) != (None, None):
        raise Refusal("hours and roll are for one job. Name the item too.")
    return _estimates(table, owner, worker, bonus)


@cog.button("estimates", "/repair", by=access.ANYONE)
async def estimates(table: Table, owner: str) -> Answer:
    who = _character(table, owner)
    return _estimates(table, who, who, 0)


@cog.button("mend", "/repair", by=access.owner("owner", _character), once=True)
async def mend(table: Table, owner: str, smith: str, bonus: str, item: str) -> Answer:
    who = _character(table, owner)
    if item not in items(who):
        raise Refusal(f"{who.name} no longer has that. /repair lists what there is to mend.")
    return _mend(table, who, _character(table, smith), item, int(bonus))


@cog.command("rest", by=access.owner("character"))
async def rest(
    table: Table,
    days: Annotated[int, About("Days of rest, at 1 hit point each; 0 is a breather", (0, 9_999))] = 1,
    character: o.Character | None = None,
) -> Answer:
    """Rest, regaining all evasion points and a hit point a day."""
    who = lookup.character(table, character)
    table.note(f"{bold(who.name)} rests for {plural(days, 'day') if days else 'a while'}")
    table.put(health.rest(table.scene(who), who, days))
    return Report()


def bill_buttons(bills: list[tuple[Combatant, dict[str, repair.Job]]]) -> list[Button]:
    """One for each job, or if that would fill a phone's screen, one for each character."""
    each_job = [
        mend.button(f"Repair {name} ({one.name})", one.id, one.id, "0", name)
        for one, jobs in bills
        for name in jobs
    ]
    if len(each_job) <= _MOST_JOB_BUTTONS:
        return each_job
    return [estimates.button(f"Repairs for {one.name}", one.id) for one, jobs in bills if jobs]


def _estimates(table: Table, owner: Combatant, smith: Combatant, bonus: int) -> Answer:
    repair.require_wear(rules := table.rules(owner.ruleset))
    jobs = repair.bill(rules, owner)
    buttons = (mend.button(f"Repair {name}", owner.id, smith.id, str(bonus), name) for name in jobs)
    return private(view.estimates(owner, smith, jobs, bonus), *buttons)


def _mend(
    table: Table,
    owner: Combatant,
    smith: Combatant,
    name: str,
    bonus: int,
    hours: int | None = None,
    roll: int | None = None,
) -> Answer:
    table.authority.require_typing(owner, roll)
    item = find_item(owner, name)
    table.put(*repair.repair(table.scene(owner), owner, item, smith, hours=hours, bonus=bonus, typed=roll))
    failed = items(table.records.combatants[owner.id]) == items(owner)
    known_as = next(name for name, carried in items(owner).items() if carried == item)
    again = mend.button("Try again", owner.id, smith.id, str(bonus), known_as)
    return Report(buttons=(again,) if failed and not hours else ())
