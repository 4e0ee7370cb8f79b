"""Making, changing and reading characters."""

import asyncio
from typing import Annotated, TypedDict, Unpack

from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog
from hauberk.commands.report import announce, confide, note, note_renaming, report
from hauberk.markup import bold, escape, lines, mention
from hauberk.reply import Button, File, Message, Reply, private
from hauberk.storage.documents import Member
from hauberk.table import lookup, roster
from hauberk.table.permissions import require_control, require_free_hand, sees_numbers
from hauberk.table.table import Table
from hauberk.views import sheet as view
from hauberk.views.vitals import figures, pools
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.creation import Figures, amend, new_character
from hauberk_rules.errors import Refusal
from hauberk_rules.gear.inventory import equip
from hauberk_rules.harm.health import require_peace
from hauberk_rules.names import either, fold
from hauberk_rules.rulesets import RULESETS

cog = Cog()

Name = Annotated[str, About("The character's name")]
Calling = Annotated[str, About("Class or caste", suggest=suggest.classes, name="class")]
HitPoints = Annotated[int, About("Maximum hit points", limits.HIT_POINTS)]


class Scores(TypedDict, total=False):
    level: Annotated[int, About("Level", limits.LEVEL)]
    ep: o.Evasion
    strength: Annotated[str, About("Strength, such as 16 or 18/76", name="str")]
    dexterity: Annotated[int, About("Dexterity", limits.ABILITY, name="dex")]
    constitution: Annotated[int, About("Constitution", limits.ABILITY, name="con")]
    speed: o.Speed
    size: o.BodySize
    repair: Annotated[int, About("Repair skill: a job succeeds on a d20 of this or less", limits.MODIFIER)]


class Amendments(Scores, total=False):
    name: Name
    calling: Calling
    hp: HitPoints


@cog.command("character create")
async def create(
    table: Table,
    name: Name,
    calling: Calling,
    hp: HitPoints,
    armor: o.Armor | None = None,
    shield: o.Shield | None = None,
    weapon: o.Weapon | None = None,
    offhand: o.Offhand | None = None,
    ruleset: o.RulesetName | None = None,
    **scores: Unpack[Scores],
) -> Reply:
    """Make a character of your own."""
    rules, me = table.rules(o.ruleset_named(ruleset)), table.caller.member
    for other in RULESETS.values():
        if fold(calling) in set(map(fold, other.classes)) - set(map(fold, rules.classes)):
            raise Refusal(
                f"{calling} is a {other.title} class. "
                f"Add ruleset:{other.name}, or choose {either(rules.classes)}."
            )
    who = new_character(rules, table.new_id(), me, Figures(name=name, calling=calling, hp=hp, **scores))
    who = equip(rules, who, armor=armor, shield=shield, weapon=weapon, offhand=offhand)
    table.put(who)
    roster.check_characters(table)
    table.members[me] = Member(active=who.id)
    encounter = table.encounter
    join = (
        [Button("Join", "join", (encounter.id,), "primary")]
        if encounter and encounter.ruleset == rules.name
        else []
    )
    return announce(
        table,
        f"{view.title(who)}, is ready\n{pools(who)} · {figures(rules, who)} · {view.outfit(who)}",
        *join,
    )


@cog.command("character edit")
async def edit(table: Table, character: o.Anyone | None = None, **amendments: Unpack[Amendments]) -> Reply:
    """Change a character's figures. hp and ep are the maximums."""
    old = lookup.anyone(table, character)
    require_free_hand(table, old, "edit it")
    if old.monster and "calling" in amendments:
        raise Refusal("A monster has no class.")
    new = amend(table.rules(old.ruleset), old, amendments)
    was, now = _written(old), _written(new)
    if not (changed := [what for what in now if now[what] != was[what]]):
        raise Refusal("That changes nothing. Give a figure to change, such as level or hp.")
    for what in changed:
        new = roster.by_hand(new, what, was[what], now[what])
    table.put(new)
    roster.check_characters(table)
    if new.bout.channel:
        note_renaming(table, roster.make_way(table, new))
    told = f"{bold(old.name)}: " + escape(", ".join(f"{what} {was[what]} → {now[what]}" for what in changed))
    note(table, f"The GM adjusts {bold(new.name)}", secret=told, about=new)
    return report(table, private=new.monster)


@cog.command("character sheet")
async def sheet(
    table: Table,
    character: o.Anyone | None = None,
    show: Annotated[bool, About("Show it to the channel too")] = False,
) -> Reply:
    """See a character's figures, gear and wear."""
    from hauberk.views.figure import figure  # Pillow is loaded only if it is wanted

    who = lookup.anyone(table, character)
    if not sees_numbers(table, who):
        raise Refusal("A monster's sheet is for the GM. /encounter status shows how it looks.")
    rules = table.rules(who.ruleset)
    async with table.aside():
        picture = File(
            "armor.png", await asyncio.to_thread(figure, rules, who), "The wear on each piece of armor"
        )
    return Reply((Message(view.sheet(rules, who), private=who.monster or not show, file=picture),))


@cog.command("character list")
async def list_characters(table: Table) -> Reply:
    """List this server's characters, your own first."""
    mine = lookup.owned(table)
    others = sorted(
        (one for one in table.characters if one.owner != table.caller.member), key=lambda one: one.name
    )
    rows = (
        f"{'⭐ ' * (one is next(iter(mine), None))}{view.title(one)} "
        f"· {pools(one)} · {mention(one.owner or '')}" + (" · in a fight" if one.bout.channel else "")
        for one in mine + others
    )
    return private(lines(*rows) or "There are no characters yet. Make one with `/character create`.")


@cog.command("character use")
async def use(table: Table, character: o.Character | None = None) -> Reply:
    """Choose which of your characters commands mean by default."""
    who = lookup.character(table, character)
    if who.owner != table.caller.member:
        raise Refusal(f"{who.name} is not yours. Name them in each command instead.")
    table.members[table.caller.member] = Member(active=who.id)
    table.undoable = False  # or it would stand in the way of the GM's /undo
    return confide(table, f"You are playing {bold(who.name)}.")


@cog.command("character delete")
async def delete(table: Table, character: o.Character | None = None) -> Reply:
    """Delete a character."""
    who = lookup.character(table, character)
    require_control(table, who)
    require_peace(who, "be deleted")
    del table.combatants[who.id]
    return announce(table, f"{bold(who.name)} is deleted. `/undo` in this channel brings them back.")


def _written(who: Combatant) -> dict[str, str]:
    """The figures, by the names of their options."""
    written = {
        "name": who.name, "class": who.calling, "level": who.level, "hp": who.max_hp, "ep": who.max_ep,
        "str": who.strength, "dex": who.dexterity, "con": who.constitution,
        "speed": who.speed, "size": who.size, "repair": who.repair,
    }  # fmt: skip
    return {what: str(value) for what, value in written.items()}
