"""Making, changing and reading characters."""

from typing import Annotated, TypedDict, Unpack, cast

from hauberk.cogs.joining import bring, join_as
from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report, announce, confide
from hauberk.commands.cog import About, Cog
from hauberk.files.characters import differences
from hauberk.markup import bold, escape, in_channel, lines, mention
from hauberk.reply import File, Message, Reply, private
from hauberk.storage.documents import Member
from hauberk.table import lookup, roster
from hauberk.table.elsewhere import require_peace
from hauberk.table.table import Table
from hauberk.views import sheet as view
from hauberk.views.vitals import figures, pools, unarmed
from hauberk_rules import limits
from hauberk_rules.combatants.creation import Figures, amend, new_character
from hauberk_rules.combatants.edits import adjusted, as_new, note_edit
from hauberk_rules.errors import Refusal
from hauberk_rules.gear.inventory import equip
from hauberk_rules.names import either, fold
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.tables.kits import KITS, Kit
from hauberk_rules.turns.hiding import rename_namesake
from hauberk_rules.turns.morale import worth

cog = Cog()

Name = Annotated[str, About("The character's name")]
Calling = Annotated[
    str,
    About(
        "Class or caste; fighter/mage, hireling and war dog work too", suggest=suggest.classes, name="class"
    ),
]
HitPoints = Annotated[int, About("Maximum hit points", limits.HIT_POINTS)]


class Scores(TypedDict, total=False):
    level: Annotated[str, About("Level, from 0 to 40; for several classes, such as 4/3")]
    strength: Annotated[str, About("Strength, such as 16 or 18/76", name="str")]
    dexterity: Annotated[int, About("Dexterity", limits.ABILITY, name="dex")]
    constitution: Annotated[int, About("Constitution", limits.ABILITY, name="con")]
    wisdom: Annotated[int, About("Wisdom", limits.ABILITY, name="wis")]
    race: Annotated[str, About("Race", suggest=suggest.races)]
    specialty: Annotated[str, About("The weapon that a fighter is specialised in", suggest=suggest.weapons)]
    abilities: o.Abilities
    damage: o.NaturalAttacks
    speed: o.Speed
    size: o.BodySize
    repair: Annotated[int, About("Repair skill: a job succeeds on a d20 of this or less", limits.MODIFIER)]


class FirstScores(Scores, total=False):
    ep: Annotated[int, About("Evasion points", limits.POINTS)]
    xp: Annotated[int, About("Experience points", limits.EXPERIENCE)]


class Amendments(Scores, total=False):
    name: Name
    calling: Calling


@cog.command("character create", by=access.ANYONE)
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
    kit: Annotated[bool, About("Start with the usual weapon and armor of the class")] = False,
    join: Annotated[bool, About("Join this channel's fight at once, under its ruleset")] = False,
    **scores: Unpack[FirstScores],
) -> Answer:
    """Make a character of your own."""
    named, me = o.ruleset_named(ruleset), table.caller.member
    rules = table.rules(named) if join else table.records.rules(named)
    _check_class(table, rules, calling, joining=join)
    who = new_character(
        rules, table.records.new_id(), me, Figures(name=name, calling=calling, hp=hp, **scores)
    )
    usual = KITS.get(next(iter(who.callings)), Kit()) if kit else Kit()
    shield = shield or (None if offhand else usual.shield)
    who = equip(
        rules, who, armor=armor or usual.armor, shield=shield, weapon=weapon or usual.weapon, offhand=offhand
    )
    table.put(as_new(who))
    roster.check_characters(table)
    table.records.members[me] = Member(active=who.id)
    if join:
        return bring(table, [table.records.combatants[who.id]])
    encounter = table.encounter
    buttons = (
        [join_as.button("Join", encounter.id, who.id)]
        if encounter and encounter.ruleset == rules.name
        else []
    )
    return announce(
        table,
        lines(
            f"{view.title(who)}, is ready",
            f"{pools(who)} · {figures(rules, who)} · {view.outfit(who)}",
            unarmed(who),
        ),
        *buttons,
    )


def _check_class(table: Table, rules: Ruleset, calling: str, *, joining: bool) -> None:
    """A class of another ruleset is more likely a forgotten option than a slip."""
    homes = [name for name, each in RULESETS.items() if fold(calling) in map(fold, each.classes)]
    if not homes or rules.name in homes:
        return
    here = table.rules()
    if joining and table.encounter and here.name not in homes:
        raise Refusal(f"{calling} is no class in this {here.title} fight. Choose {either(here.classes)}.")
    options = either(f"ruleset:{name}" for name in ([here.name] if here.name in homes else homes))
    raise Refusal(
        f"{calling} is no class in {rules.title}. Add {options}, or choose {either(rules.classes)}."
    )


@cog.command("character edit", by=access.keeper("character", "edit it"))
async def edit(
    table: Table,
    character: o.Anyone | None = None,
    hp: Annotated[str, About("Maximum hit points; +7 or -7 adds to them")] | None = None,
    ep: o.Evasion | None = None,
    xp: Annotated[str, About("Experience points; +500 or -500 adds to them")] | None = None,
    **amendments: Unpack[Amendments],
) -> Answer:
    """Change a character's figures. hp and ep are the maximums."""
    old = lookup.anyone(table, character)
    if old.monster and "calling" in amendments:
        raise Refusal("A monster has no class.")
    typed = cast(Figures, amendments)
    if hp is not None:
        typed["hp"] = adjusted("hp", old.max_hp, hp, limits.HIT_POINTS)
    if ep is not None:
        typed["ep"] = adjusted("ep", old.max_ep, ep, limits.POINTS)
    if xp is not None:
        typed["xp"] = adjusted("xp", worth(old) if old.monster else old.xp or 0, xp, limits.EXPERIENCE)
    new = amend(table.records.rules(old.ruleset), old, typed)
    # Current points only follow their maximums.
    if not (changed := [each for each in differences(old, new) if not each.what.startswith("current")]):
        raise Refusal("That changes nothing. Give a figure to change, such as level or hp.")
    for each in changed:
        new = note_edit(new, each.what, each.was, each.now)
    table.put(new if new.name == old.name else new.with_bout(provisional=False))
    roster.check_characters(table)
    if new.bout.channel:
        rename_namesake(table.fight, new)
    told = f"{bold(old.name)}: " + escape(", ".join(f"{it.what} {it.was} → {it.now}" for it in changed))
    table.note(f"The GM adjusts {bold(new.name)}", new, secret=lines(told, view.lost_lines(old, new)))
    return Report(private=new.monster)


@cog.command("character sheet", by=access.ANYONE)
async def sheet(
    table: Table,
    character: o.Anyone | None = None,
    show: Annotated[bool, About("Show it to the channel too")] = False,
) -> Answer:
    """See a character's figures, gear and wear."""
    from hauberk.views.figure import figure  # Pillow is loaded only if it is wanted

    who = lookup.anyone(table, character)
    if not table.authority.viewer.sees_numbers(who):
        raise Refusal("A monster's sheet is for the GM. /encounter status shows how it looks.")
    rules = table.records.rules(who.ruleset)
    drawn = rules.gear_wears and table.jobs.calculate(figure, rules, who, length="quick")
    picture = File("armor.png", drawn, "The wear on each piece of armor") if drawn else None
    return Reply((Message(view.sheet(rules, who), private=who.monster or not show, file=picture),))


@cog.command("character list", by=access.ANYONE)
async def list_characters(table: Table) -> Answer:
    """List the characters here, your own first."""
    mine = lookup.owned(table)
    others = sorted(
        (one for one in table.records.characters if one.owner != table.caller.member),
        key=lambda one: one.name,
    )
    rows = (
        f"{'⭐ ' * (one is next(iter(mine), None))}{view.title(one)} "
        f"· {pools(one)} · {mention(one.owner or '')}"
        + (f" · fighting in {in_channel(one.bout.channel)}" if one.bout.channel else "")
        for one in mine + others
    )
    return private(lines(*rows) or "There are no characters yet. Make one with `/character create`.")


@cog.command("character use", by=access.ANYONE)
async def use(table: Table, character: o.Character | None = None) -> Answer:
    """Choose which of your characters commands mean by default."""
    who = lookup.character(table, character)
    if who.owner != table.caller.member:
        raise Refusal(f"{who.name} is not yours. Name them in each command instead.")
    table.records.members[table.caller.member] = Member(active=who.id)
    # Undoable, it would stand in the way of the GM's /undo.
    return confide(f"You are playing {bold(who.name)}.", undoable=False)


@cog.command("character delete", by=access.owner("character"))
async def delete(table: Table, character: o.Character | None = None) -> Answer:
    """Delete a character."""
    who = lookup.character(table, character)
    require_peace(table, who, "be deleted")
    del table.records.combatants[who.id]
    return announce(table, f"{bold(who.name)} is deleted. `/undo` in this channel brings them back.")
