"""/rules: house rules, and gear and spells of the GM's own making."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypedDict, TypeVar, Unpack

from hauberk.campaign.records import Records
from hauberk.cogs.magic import SPELL_LEVELS
from hauberk.commands import Answer, Choice, Cog, Context, Help, Options, access, announce, suggest
from hauberk.commands import options as o
from hauberk.markup import bold, lines
from hauberk.reply import private
from hauberk.storage.records import PLAY
from hauberk.views import rules as view
from hauberk_rules import limits
from hauberk_rules.characters.casters import all_spells, spells_called
from hauberk_rules.characters.inventory import gear_name
from hauberk_rules.characters.things import catalogue, design_item
from hauberk_rules.data.armor import SHIELD, ArmorKind
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.saves import Material
from hauberk_rules.data.spells import A_ROUND, Spell, SpellList
from hauberk_rules.data.weapons import DamageType, WeaponKind, WeaponSize, design_weapon
from hauberk_rules.errors import Refusal, within
from hauberk_rules.house import GM_ROLE, Rule
from hauberk_rules.language.parse import read_spell
from hauberk_rules.model import replace
from hauberk_rules.names import choose, fold, pick, valid_name
from hauberk_rules.rulesets import HOUSE_RULES, RULESETS

Kind = TypeVar("Kind", ArmorKind, WeaponKind, ItemKind)

cog = Cog(log=PLAY)

ALL_RULES = (*HOUSE_RULES, GM_ROLE)

_RULE_MAKER = access.campaign_gm("change house rules")
_NAMES = list(dict.fromkeys(rule.name for rule in ALL_RULES))
_LISTS = [*RULESETS, "armor", "weapons", "spells", "items"]
_TOPICS = [*_LISTS, *_NAMES]


def _rule_names(ctx: Context, options: Options) -> list[str]:
    """Those of the ruleset in play, then the common ones, then the other rulesets'."""
    playing = ctx.rules(options["ruleset"] if options.get("ruleset") in RULESETS else None).name
    rules = sorted(ALL_RULES, key=lambda rule: (rule.ruleset != playing, rule.ruleset is not None))
    return [rule.name for rule in rules]


def _topics(ctx: Context, options: Options) -> list[str]:
    return [ctx.rules().name, *_LISTS, *_rule_names(ctx, options)]


def _named(ctx: Context, name: str, ruleset: str | None) -> Rule[Any]:
    """Where each ruleset has a rule of that name, the one meant is that of the ruleset in play."""
    meant = choose(name, _NAMES, "house rule")
    rules = [rule for rule in ALL_RULES if rule.name == meant]
    if len(rules) == 1 and (ruleset is None or rules[0].ruleset in (None, o.ruleset_named(ruleset))):
        return rules[0]
    playing = ctx.rules(o.ruleset_named(ruleset))
    if found := next((rule for rule in rules if rule.ruleset == playing.name), None):
        return found
    raise Refusal(f"{meant} is not one of {playing.title}'s rules.")


def _suggest_values(ctx: Context, typed: str, options: Options) -> list[Choice]:
    rule = _named(ctx, options.get("rule", ""), options.get("ruleset"))
    roles = ctx.caller.roles
    usual = [*rule.default.split(", "), *rule.values.suggestions]
    values = ["none", *roles()] if rule is GM_ROLE and roles else usual
    return [(value, value) for value in suggest.matching(typed, values)]


def _may_set(ctx: Context, values: access.Values) -> None:
    if "rule" in values and choose(values["rule"], _NAMES, "house rule") == GM_ROLE.name:
        ctx.permissions.require_manager("change gm-role")
    else:
        _RULE_MAKER.check(ctx, values)


def _keeping(ctx: Context, name: str | None) -> Records:
    """Where a rule is kept. gm-role is the server's, so it is with the default campaign."""
    return ctx.server.default if name == GM_ROLE.name else ctx.records


_SETTER = access.Access(f"{access.CAMPAIGN_GM}; gm-role takes Manage Server", _may_set)

RuleName = Annotated[str, Help("Which house rule", suggest=suggest.names(_rule_names))]
Topic = Annotated[str, Help("A rule, a ruleset, or a list such as items", suggest=suggest.names(_topics))]
Remove = Annotated[bool, Help("Take it off the list. Those who have one keep it")]


@cog.command("rules show", by=access.ANYONE)
async def show(ctx: Context, topic: Topic | None = None) -> Answer:
    """See the house rules, or the lists of armor, weapons, spells and items."""
    meant = topic and choose(topic, _TOPICS, "topic")
    if meant == "armor":
        return private(lines(*(view.armor_list(ctx.records.rules(name)) for name in RULESETS)))
    if meant == "spells":
        return private(view.spell_list(all_spells(ctx.rules())))
    if meant == "items":
        return private(lines(*map(view.item_line, catalogue(ctx.rules()).values())))
    if meant == "weapons":
        return private(view.weapon_list(ctx.records.rules()))
    records = _keeping(ctx, meant)
    rules = HOUSE_RULES if records.info else ALL_RULES
    if not meant:
        return private(view.overview(ctx.rules(), rules))
    shown = [it for it in rules if meant in (it.name, it.ruleset)]
    return private(view.rule_list(records.house, shown))


@cog.command("rules set", by=_SETTER)
async def set_rule(
    ctx: Context,
    rule: RuleName,
    value: Annotated[str, Help("Its new value", suggest=_suggest_values)],
    ruleset: o.RulesetName | None = None,
) -> Answer:
    """Change a house rule."""
    meant = _named(ctx, rule, ruleset)
    if meant is GM_ROLE:
        value = _role(ctx, value)
    records = _keeping(ctx, meant.name)
    records.house = records.house.set(meant, value)
    return announce(ctx, f"House rule {view.setting(records.house, meant)}")


@cog.command("rules reset", by=_SETTER)
async def reset(ctx: Context, rule: RuleName | None = None) -> Answer:
    """Put one house rule back to its default, or all of them. Added gear stays."""
    name = rule and choose(rule, _NAMES, "house rule")
    records = _keeping(ctx, name)
    allowed = [each for each in ALL_RULES if each is not GM_ROLE or ctx.caller.manages_server]
    records.house = records.house.reset(*(each for each in allowed if name in (None, each.name)))
    if name:
        return announce(ctx, f"**{name}** is back to its default.")
    kept = "" if ctx.caller.manages_server or records.info else ", but for gm-role"
    return announce(ctx, f"All house rules are back to their defaults{kept}.")


class ArmorOptions(TypedDict, total=False):
    points: Annotated[int, Help("The points of a new piece", limits.HIT_POINTS)]
    protection: Annotated[int, Help("What a new piece absorbs of each blow", (1, 99))]
    location: Annotated[
        str, Help("The only place it is worn, such as head or shield", suggest=suggest.places)
    ]
    wear: Annotated[
        str, Help("HiveWorld: the damage at which each point of protection is lost, such as 20, 40, 60")
    ]
    ec: Annotated[
        int, Help("Howley: what it adds to Evasion Class; by default its protection", limits.MODIFIER)
    ]
    material: Annotated[Material, Help("What it is made of, which matters to fire and rust")]
    parries: Annotated[str, Help("Howley's shields: parries a round, front and shield side, such as all/1")]
    missiles: Annotated[bool, Help("Howley's shields: whether it parries missiles")]
    ac: Annotated[int, Help("AD&D: the Armor Class of one who wears it", (-10, 10))]


@cog.command("rules armor", by=_RULE_MAKER)
async def armor(
    ctx: Context,
    name: Annotated[str, Help("What it is called", suggest=suggest.added_armor)],
    ruleset: o.RulesetName | None = None,
    remove: Remove = False,
    **design: Unpack[ArmorOptions],
) -> Answer:
    """Add a kind of armor or shield, or change one."""
    rules, house = ctx.rules(o.ruleset_named(ruleset)), ctx.records.house
    added = house.armor.get(rules.name, ())
    if remove:
        kinds, told = _without(added, name)
    else:
        shield = "parries" in design or SHIELD.startswith(fold(design.get("location", "body")))
        name = gear_name(name, rules.armors() | rules.armors(shields=True))
        kind = rules.design_armor(name, design, shield=shield)
        kinds, told = _with(added, kind), f"{rules.title} armor: {view.armor_line(kind)}"
    ctx.records.house = replace(house, armor=house.armor | {rules.name: kinds})
    return announce(ctx, told)


@cog.command("rules weapon", by=_RULE_MAKER)
async def weapon(
    ctx: Context,
    name: Annotated[str, Help("What it is called", suggest=suggest.added_weapons)],
    damage: Annotated[str, Help("Damage dice, such as 1d8", dice=True)] | None = None,
    large: Annotated[str, Help("Damage against large targets; by default the same", dice=True)] | None = None,
    size: Annotated[WeaponSize, Help("Its size; by default M")] = "M",
    speed: Annotated[int, Help("Its speed factor; by default 5", (0, 99))] = 5,
    use: Annotated[
        Literal["melee", "melee-or-thrown", "thrown", "missile"], Help("By default melee")
    ] = "melee",
    shots: Annotated[int, Help("Howley and AD&D: its rate of fire, in slots a round", (1, 5))] | None = None,
    type_: Annotated[DamageType, Help("Its type of damage; by default none")] | None = None,
    remove: Remove = False,
) -> Answer:
    """Add a kind of weapon, or change one."""
    added = ctx.records.house.weapons
    if remove:
        kinds, told = _without(added, name)
    elif damage is None:
        raise Refusal("Give its damage dice, such as damage:1d8.")
    else:
        name = gear_name(name, ctx.records.rules().weapons())
        kind = replace(design_weapon(name, size, speed, damage, large, use, shots), type=type_)
        kinds, told = _with(added, kind), f"Weapon: {view.weapon_line(kind)}"
    ctx.records.house = replace(ctx.records.house, weapons=kinds)
    return announce(ctx, told)


def _item_names(ctx: Context, options: Options) -> list[str]:
    return [kind.name for kind in ctx.records.house.items]


@cog.command("rules item", by=_RULE_MAKER)
async def define_item(
    ctx: Context,
    name: Annotated[str, Help("What it is called", suggest=suggest.names(_item_names))],
    does: Annotated[str, Help("Steps to use, such as 2d6 fire; or lines while carried, such as +1 saves")]
    | None = None,
    charges: Annotated[int, Help("How many a new one has; else it is used up", (1, limits.CHARGES[1]))]
    | None = None,
    remove: Remove = False,
) -> Answer:
    """Add a kind of item, or change one."""
    added = ctx.records.house.items
    if remove:
        kinds, told = _without(added, name)
    elif does is None:
        raise Refusal("Say what it does, such as does:2d6 fire. /help topic:abilities shows the forms.")
    else:
        kind = design_item(name, does, charges)
        known = (each for each in catalogue(ctx.rules()) if fold(each) == fold(kind.name))
        kind = replace(kind, name=next(known, kind.name))
        kinds, told = _with(added, kind), f"Item: {view.item_line(kind)}"
    ctx.records.house = replace(ctx.records.house, items=kinds)
    return announce(ctx, told)


def _with(added: Iterable[Kind], new: Kind) -> tuple[Kind, ...]:
    kinds = [kind for kind in added if kind.name != new.name] + [new]
    if len(kinds) > limits.ITEMS:
        raise Refusal(f"At most {limits.ITEMS} of these can be added. Remove one first.")
    return tuple(kinds)


def _without(added: tuple[Kind, ...], name: str) -> tuple[tuple[Kind, ...], str]:
    gone = pick(name, {kind.name: kind for kind in added}, "added gear called")
    rest = tuple(kind for kind in added if kind != gone)
    return rest, f"{bold(gone.name)} is off the list. Those who have one keep it."


def _role(ctx: Context, typed: str) -> str:
    """Read a role's mention, id or name."""
    if fold(typed) == "none":
        return "none"
    if ctx.caller.roles is None:
        return re.sub(r"\W", "", typed) or "none"
    roles = ctx.caller.roles()
    id_ = typed.strip(" <@&>")
    return id_ if id_ in roles.values() else pick(typed.removeprefix("@"), roles, "role")


def _spell_names(ctx: Context, options: Options) -> list[str]:
    return [one.name for one in all_spells(ctx.rules())]


@cog.command("rules spell", by=_RULE_MAKER)
async def define_spell(
    ctx: Context,
    name: Annotated[str, Help("What it is called", suggest=suggest.names(_spell_names))],
    does: Annotated[str, Help("Such as (area): 1d6 per level fire, save spell for half")] | None = None,
    list_: Annotated[SpellList, Help("Whose it is; by default a wizard's")] | None = None,
    level: Annotated[int, Help("Its level; by default 1", SPELL_LEVELS)] | None = None,
    time: Annotated[str, Help("Its casting time, from 0 to 9 or round; by default its level")] | None = None,
    remove: Annotated[bool, Help("Take it off the list, or put a built-in one back")] = False,
) -> Answer:
    """Add a spell, or change one."""
    house = ctx.records.house
    if remove:
        added = [one.name for one in house.spells if list_ in (None, one.spell_list)]
        meant = choose(name, added, "added spell")
        kept = (one for one in house.spells if not (one.name == meant and list_ in (None, one.spell_list)))
        ctx.records.house = replace(house, spells=tuple(kept))
        return announce(ctx, f"The house's {bold(meant)} is off the list.")
    name = valid_name(name).lower()
    known = spells_called(ctx.rules(), name)
    if list_ is None and known and known[0].does:  # one that is played is meant sooner than one that is not
        known = [one for one in known if one.does]
    if list_ is None and len(known) > 1:
        raise Refusal(f"Both lists have {name}. Say which, with list.")
    old = next((one for one in known if list_ in (None, one.spell_list)), next(iter(known), None))
    if old is None and does is None and level is None:
        raise Refusal("Say what it does, such as does:2d6 fire. /help topic:abilities shows the forms.")
    old = old or Spell(name, "wizard", level or 1, level or 1, "")
    new = replace(
        old, spell_list=list_ or old.spell_list, level=level or old.level, time=_time(time, old.time)
    )
    if new.spell_list != old.spell_list:
        new = replace(new, priesthood=None)
    if does is not None:
        new = replace(new, does=read_spell(name, does), left="")
    others = [one for one in house.spells if (one.spell_list, one.name) != (new.spell_list, new.name)]
    if len(others) >= limits.ITEMS:
        raise Refusal(f"A campaign adds at most {limits.ITEMS} spells. Remove one first.")
    ctx.records.house = replace(house, spells=(*others, new))
    return announce(ctx, f"Spell: {view.spell_line(new)}")


def _time(typed: str | None, usual: int) -> int:
    if typed is None:
        return usual
    if fold(typed) in ("round", "1round", "around", "1r"):
        return A_ROUND
    if not (typed.isascii() and typed.isdecimal()):
        raise Refusal(f"A casting time is a number from 0 to 9, or round; not “{typed[:20]}”.")
    return within("A casting time", int(typed), (0, A_ROUND - 1))
