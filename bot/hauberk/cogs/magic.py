"""Casting spells and using powers, by command, and adding spells to the lists."""

from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report, announce
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.spells import spell_line
from hauberk_rules import limits
from hauberk_rules.abilities.reading import read_spell
from hauberk_rules.acts import casting
from hauberk_rules.acts.checks import obstacle
from hauberk_rules.acts.perform import cast_in_peace, perform
from hauberk_rules.acts.targets import default_targets
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import choose, fold, valid_name
from hauberk_rules.records import replace
from hauberk_rules.tables.slots import SpellList
from hauberk_rules.tables.spells import A_ROUND, Spell

cog = Cog()

_SPELL_LEVEL = (1, 9)


def _castable(table: Table, options: suggest.Options) -> list[str]:
    """Only what there is a slot or a use for."""
    who = table.authority.viewer.combatant(lookup.subject(table, options.get("who") or None))
    rules = table.rules(who.ruleset)
    return [
        cast.power.name
        for cast in casting.repertoire(rules, who)
        if not casting.cost_obstacle(rules, who, cast)
    ]


@cog.command("cast", by=access.owner("who", lookup.subject))
async def cast(
    table: Table,
    spell: Annotated[str, About("A spell or a power", suggest=suggest.names(_castable))],
    targets: o.Targets | None = None,
    who: o.Actor | None = None,
    level: Annotated[int, About("For a spell that the bot does not know: its level", _SPELL_LEVEL)]
    | None = None,
) -> Answer:
    """Cast a spell, use a power, or turn undead."""
    caster = lookup.subject(table, who)
    act = casting.cast_named(table.rules(caster.ruleset), caster, spell, level)
    if caster.bout.channel != table.caller.channel:
        named = lookup.group(table, targets, table.records.characters) if targets else [caster]
        if fighter := next((one for one in named if one.bout.channel != caster.bout.channel), None):
            raise Refusal(f"{fighter.name} and {caster.name} are not in the same fight.")
        by_gm = table.authority.governs(caster)
        table.put(*cast_in_peace(table.scene(caster), caster, act, named, by_gm=by_gm))
        return Report()
    fight, by_gm = table.fight, table.authority.is_gm
    if why := obstacle(fight, caster, act, by_gm=by_gm):  # which says more than a want of targets would
        raise Refusal(why)
    chosen = (
        lookup.group(table, targets, spare_hidden=True) if targets else default_targets(fight, caster, act)
    )
    perform(fight, caster, act, chosen, by_gm=by_gm)
    # A monster's spell is not known until it goes off.
    return Report(private=caster.monster and act.spell is not None)


def _spell_names(table: Table, options: suggest.Options) -> list[str]:
    return [one.name for one in casting.spells(table.rules())]


@cog.command("rules spell", by=access.campaign_gm("change house rules"))
async def define_spell(
    table: Table,
    name: Annotated[str, About("What it is called", suggest=suggest.names(_spell_names))],
    does: Annotated[str, About("Such as (area): 1d6 per level fire, save spell for half")] | None = None,
    list_: Annotated[SpellList, About("Whose it is; by default a wizard's")] | None = None,
    level: Annotated[int, About("Its level; by default 1", _SPELL_LEVEL)] | None = None,
    time: Annotated[str, About("Its casting time, from 0 to 9 or round; by default its level")] | None = None,
    remove: Annotated[bool, About("Take it off the list, or put a built-in one back")] = False,
) -> Answer:
    """Add a spell, or change one."""
    house = table.records.house
    if remove:
        meant = choose(
            name, [one.name for one in house.spells if list_ in (None, one.spell_list)], "added spell"
        )
        kept = (one for one in house.spells if not (one.name == meant and list_ in (None, one.spell_list)))
        table.records.house = replace(house, spells=tuple(kept))
        return announce(table, f"The house's {bold(meant)} is off the list.")
    name = valid_name(name).lower()
    known = [one for one in casting.spells(table.rules()) if fold(one.name) == fold(name)]
    if list_ is None and len(known) > 1:
        raise Refusal(f"Both lists have {name}. Say which, with list.")
    old = next((one for one in known if list_ in (None, one.spell_list)), next(iter(known), None))
    if old is None and does is None:
        raise Refusal("Say what it does, such as does:2d6 fire. /help topic:abilities shows the forms.")
    old = old or Spell(name, "wizard", level or 1, level or 1, "")
    new = replace(
        old, spell_list=list_ or old.spell_list, level=level or old.level, time=_time(time, old.time)
    )
    if does is not None:
        new = replace(new, does=read_spell(name, does), left="")
    others = [one for one in house.spells if (one.spell_list, one.name) != (new.spell_list, new.name)]
    if len(others) >= limits.ITEMS:
        raise Refusal(f"A campaign adds at most {limits.ITEMS} spells. Remove one first.")
    table.records.house = replace(house, spells=(*others, new))
    return announce(table, f"Spell: {spell_line(new)}")


def _time(typed: str | None, usual: int) -> int:
    if typed is None:
        return usual
    if fold(typed) in ("round", "1round", "around", "1r"):
        return A_ROUND
    if not (typed.isascii() and typed.isdecimal()):
        raise Refusal(f"A casting time is a number from 0 to 9, or round; not “{typed[:20]}”.")
    return within("A casting time", int(typed), (0, A_ROUND - 1))
