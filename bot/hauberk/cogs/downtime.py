"""Between fights: repair and rest."""

from typing import Annotated, Literal, NamedTuple

from hauberk.campaign import lookup
from hauberk.campaign.roster import require_peace
from hauberk.cogs.memorize import memorize_buttons
from hauberk.commands import Answer, Cog, Context, Help, Report, access, suggest
from hauberk.commands import options as o
from hauberk.commands.access import key_for, named
from hauberk.markup import bold, counted, escape, mention
from hauberk.reply import Button, Message, Reply, private
from hauberk.storage.records import PERSONAL
from hauberk.views import repairs as view
from hauberk_rules.characters import repair
from hauberk_rules.characters.inventory import by_name, find_item
from hauberk_rules.combat import health
from hauberk_rules.combat.downtime import spend_days
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Item, price, purse

cog = Cog(log=PERSONAL)

_MOST_JOB_BUTTONS = 10
_HIRED = "+"


Skill = Annotated[int, Help("For the GM: a hired smith's repair skill, in place of their own", (1, 20))]


class _Order(NamedTuple):
    owner: Combatant
    smith: Combatant
    item: str
    bonus: int
    hours: int | None = None
    roll: int | None = None


def _hired(ctx: Context, skill: int) -> Combatant:
    """A smith who is in no record. The id holds the skill, for buttons."""
    ctx.permissions.require_campaign_gm("hire out a smith")
    return Combatant(id=f"{_HIRED}{skill}", name="A hired smith", ruleset="", hp=1, max_hp=1, repair=skill)


def _smith(ctx: Context, id_: str) -> Combatant:
    return (
        _hired(ctx, int(id_.removeprefix(_HIRED)))
        if id_.startswith(_HIRED)
        else lookup.stored_character(ctx, id_)
    )


@cog.command("repair", by=access.MENDER)
async def repair_gear(
    ctx: Context,
    item: Annotated[
        str, Help("A location, body, shield or weapon; leave out for a list", suggest=suggest.carried)
    ]
    | None = None,
    character: o.Character | None = None,
    smith: Annotated[str, Help("Who does the work; by default the owner", suggest=suggest.characters)]
    | None = None,
    hours: Annotated[int, Help("The most hours to spend", (1, 9_999))] | None = None,
    bonus: o.Bonus = 0,
    roll: o.TypedRoll | None = None,
    skill: Skill | None = None,
) -> Answer:
    """Mend armor or a weapon, or list what needs it."""
    if smith is not None and skill is not None:
        raise Refusal("Name a smith or give a hired one's skill, not both.")
    owner = lookup.character(ctx, character)
    worker = _hired(ctx, skill) if skill else owner if smith is None else lookup.character(ctx, smith)
    if item is not None:
        return _place(ctx, _Order(owner, worker, item, bonus, hours, roll))
    if (hours, roll) != (None, None):
        raise Refusal("hours and roll are for one job. Name the item too.")
    return _estimates(ctx, owner, worker, bonus)


@cog.button("estimates", "/repair", by=access.ANYONE)
async def estimates(ctx: Context, owner: str) -> Answer:
    who = lookup.stored_character(ctx, owner)
    return _estimates(ctx, who, who, 0)


@cog.button("mend", "/repair", by=access.owner("owner", lookup.stored_character), once=True)
async def mend(ctx: Context, owner: str, smith: str, bonus: str, item: str) -> Answer:
    who = lookup.stored_character(ctx, owner)
    return _place(ctx, _Order(who, _smith(ctx, smith), _still_carried(who, item), int(bonus)))


@cog.button("ask", "/repair", by=access.owner("owner", lookup.stored_character), style="primary")
async def ask(ctx: Context, owner: str, smith: str, terms: str, item: str) -> Answer:
    who, worker = lookup.stored_character(ctx, owner), lookup.stored_character(ctx, smith)
    text = f"{bold(who.name)} asks {bold(worker.name)} to mend the {escape(_still_carried(who, item))}."
    text += f" {mention(worker.owner or '')}"
    offer = accept.button("Take the job", owner, smith, terms, item)
    return Reply((Message(text, buttons=(offer,), pings=tuple(filter(None, [worker.owner]))),))


@cog.button("job", "/repair", by=access.owner("smith", lookup.stored_character), style="primary", once=True)
async def accept(ctx: Context, owner: str, smith: str, terms: str, item: str) -> Answer:
    who, (bonus, hours) = lookup.stored_character(ctx, owner), map(int, terms.split("/"))
    return _mend(
        ctx, _Order(who, lookup.stored_character(ctx, smith), _still_carried(who, item), bonus, hours or None)
    )


def _still_carried(owner: Combatant, key: str) -> str:
    if not (item := named(key, by_name(owner))):
        raise Refusal(f"{owner.name} no longer has that. /repair lists what there is to mend.")
    return item


def _party(ctx: Context, typed: str | None) -> list[Combatant]:
    """By default or by `all`, those who are alive and in no fight: a player's own, or for a GM everyone's."""
    pool = ctx.records.characters if ctx.permissions.is_campaign_gm else lookup.owned(ctx)
    free = [one for one in pool if not one.dead and one.state.channel is None]
    if typed is None and (free or ctx.permissions.is_campaign_gm):
        typed = "all"
    if not (party := lookup.party(ctx, typed, free)):
        raise Refusal("Nobody is free to rest: all leaves out the dead, and those who are in a fight.")
    return party


def _resting(ctx: Context, typed: str | None) -> list[Combatant]:
    return _party(ctx, typed) if typed or ctx.permissions.is_campaign_gm else [lookup.active(ctx)]


@cog.command("rest", by=access.owners("character", _resting))
async def rest(
    ctx: Context,
    days: Annotated[int, Help("Days of rest, at 1 hit point each; 0 is a breather", (0, 9_999))] = 1,
    character: o.Characters | None = None,
) -> Answer:
    """Rest, regaining all evasion points and a hit point a day."""
    party = _resting(ctx, character)
    for who in party:
        require_peace(ctx, who, "rest")
        ctx.note(f"{bold(who.name)} rests for {counted(days, 'day') if days else 'a while'}")
        ctx.put(health.rest(ctx.scene(who), who, days))
    return Report(buttons=memorize_buttons(ctx, party) if days else ())


def _may_rest(ctx: Context, values: access.Values) -> None:
    for who in _party(ctx, values.get("characters")):
        if not ctx.permissions.is_campaign_gm:
            ctx.permissions.require_control(who)
        require_peace(ctx, who, "rest")


@cog.command("downtime", by=access.Access(f"their player, or {access.CAMPAIGN_GM}", _may_rest))
async def downtime(
    ctx: Context,
    days: Annotated[int, Help("Days of rest, with 8 hours of repairs in each", (1, 9_999))],
    characters: o.Characters | None = None,
    skill: Skill | None = None,
    jobs: Annotated[
        Literal["worn", "all"],
        Help("Mend what is badly worn, or all that gains more than it costs", name="repair"),
    ] = "worn",
) -> Answer:
    """Rest for some days, with the healers' cures, and mend what is worth mending."""
    smith, party = _hired(ctx, skill) if skill else None, _party(ctx, characters)
    accounts = spend_days(
        ctx.rules, ctx.dice, ctx.budget, party, days, hired_skill=skill, scratches=jobs == "all"
    )
    ctx.put(*(account.after for account in accounts))
    ctx.note(view.downtime_heading(days, smith, accounts))
    for account in accounts:
        ctx.note(view.downtime(account, smith))
    return Report(buttons=memorize_buttons(ctx, party))


def bill_buttons(bills: list[tuple[Combatant, dict[str, repair.Estimate]]]) -> list[Button]:
    """One for each job, or if that would fill a phone's screen, one for each character."""
    each_job = [
        mend.button(f"Repair {view.job_name(name)} ({one.name})", one.id, one.id, "0", key_for(name))
        for one, jobs in bills
        for name in jobs
    ]
    if len(each_job) <= _MOST_JOB_BUTTONS:
        return each_job
    return [estimates.button(f"Repairs for {one.name}", one.id) for one, jobs in bills if jobs]


def _estimates(ctx: Context, owner: Combatant, smith: Combatant, bonus: int) -> Answer:
    rules = ctx.rules(owner.ruleset)
    repair.require_wear(rules)
    jobs = repair.bill(rules, owner)
    buttons = (
        mend.button(f"Repair {view.job_name(name)}", owner.id, smith.id, str(bonus), key_for(name))
        for name in jobs
    )
    return private(view.estimates(owner, smith, jobs, bonus), *buttons)


def _place(ctx: Context, order: _Order) -> Answer:
    """A job on the owner's word, which is not enough for a smith who is another player's."""
    owner, smith = order.owner, order.smith
    ctx.permissions.require_typing(owner, order.roll)
    require_peace(ctx, owner, "have gear repaired")
    require_peace(ctx, smith, "repair")
    if smith.owner is None or ctx.permissions.controls(smith):
        return _mend(ctx, order)
    item = _key_of(owner, find_item(owner, order.item))
    request = ask.button(f"Ask {smith.name}", owner.id, smith.id, f"{order.bonus}/{order.hours or 0}", item)
    why = f"{escape(smith.name)} is another player's character, and takes a job at their word or the GM's."
    return Reply((Message(why, private=True, buttons=(request,)),), ok=False)


def _mend(ctx: Context, order: _Order) -> Answer:
    owner, smith, name, bonus, hours, roll = order
    item = find_item(owner, name)
    changed = repair.repair(ctx.scene(owner), owner, item, smith, hours=hours, bonus=bonus, typed=roll)
    ctx.put(*(one for one in changed if one.owner))
    after = ctx.records.combatants[owner.id]
    if paid := purse(owner.items) - purse(after.items):
        ctx.note(f"-# {escape(owner.name)} pays the smith {price(paid)}.")
    failed = after.items.count(item) == owner.items.count(item)
    again = mend.button("Try again", owner.id, smith.id, str(bonus), _key_of(owner, item))
    return Report(buttons=(again,) if failed and not hours else ())


def _key_of(owner: Combatant, item: Item) -> str:
    return next(key_for(name) for name, carried in by_name(owner).items() if carried == item)
