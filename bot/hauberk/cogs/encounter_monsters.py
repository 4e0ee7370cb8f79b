"""/encounter add and paste: putting monsters into a fight."""

from typing import Annotated, Any, TypedDict, Unpack

from hauberk.campaign.bestiary import Bestiary, stock_summons
from hauberk.cogs import suggestions
from hauberk.commands import Answer, Cog, Context, Help, Report, access, suggest
from hauberk.commands import options as o
from hauberk.commands.pasting import PROMPT, BlockFile, Blocks, ChosenHitDice, read_blocks, text_or_file
from hauberk.markup import escape, lines
from hauberk.reply import Reply
from hauberk.storage.records import PLAY
from hauberk.views import monsters as view
from hauberk.views.dice import brief
from hauberk.views.sheet import lost_lines
from hauberk.views.vitals import ranged
from hauberk_rules import limits, statblocks
from hauberk_rules.characters import create
from hauberk_rules.combat.roster import USUAL_ARRIVAL, Arrival, join
from hauberk_rules.combat.spawning import Newcomers, newcomers, spawn
from hauberk_rules.data.monsters import HitDice, Monster, experience
from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import within
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.statblocks.text import with_bonus

cog = Cog(log=PLAY)
Hidden = Annotated[bool, Help("Unseen by players until it attacks or is shown")]
Team = Annotated[str, Help("Its side; by default foes", suggest=suggest.sides, longest=limits.NAME_LENGTH)]
_OUTRANKED_BY = {
    "hd": ("hp", "thac0", "character_class", "level", "xp"),
    "damage": ("weapon",),
    "ac": ("armor",),
}


class MonsterOptions(TypedDict, total=False):
    """What may be typed in place of a stat block, or over a bestiary entry."""

    hp: Annotated[str, Help("Hit points of each: a number or dice; +3 or -3 adds to them", dice=True)]
    ep: o.Evasion
    thac0: Annotated[int, Help("THAC0", limits.MODIFIER)]
    hd: Annotated[str, Help("Hit dice, such as 3+1, which give hit points and THAC0")]
    damage: o.NaturalAttacks
    weapon: o.Weapon
    armor: o.Armor
    shield: o.Shield
    speed: o.Speed
    size: o.BodySize
    ac: Annotated[int, Help("A descending AD&D armor class, to be turned into armor", limits.ARMOR_CLASS)]
    abilities: o.Abilities
    morale: o.Morale
    xp: o.Worth


@cog.command("encounter add", by=access.GM)
async def add(
    ctx: Context,
    name: Annotated[str, Help("A bestiary entry, or with figures any name", suggest=suggest.monsters)],
    count: Annotated[str, Help("How many: a number, or dice such as 2d4", dice=True)] = "1",
    side: Team = FOES,
    hidden: Hidden = False,
    distance: o.Feet | None = None,
    behind: o.Behind = False,
    rank: o.OwnRank | None = None,
    **figures: Unpack[MonsterOptions],
) -> Answer:
    """Add monsters, from the bestiary or from figures of your own."""
    entry = _entry(ctx, name, figures=bool(figures), armed="weapon" in figures or "damage" in figures)
    rules = ctx.fight.rules
    # The entry itself is not changed, so for this fight what is typed comes first.
    displaced: dict[str, Any] = dict.fromkeys(outranking(entry, figures))
    if "ac" in figures:
        displaced["printed_armor"] = ()
    monster = amended(rules, replace(create.for_ruleset(rules, entry), **displaced), figures)
    add_monsters(
        ctx, statblocks.Reading(monster=monster, count=count), side, hidden, Arrival(distance, behind, rank)
    )
    if lost := lost_lines(entry, monster):
        ctx.note("", secret=lost)
    return arrived(ctx)


@cog.command("encounter paste", by=access.GM)
async def paste(
    ctx: Context,
    text: Blocks | None = None,
    side: Team = FOES,
    hidden: Hidden = False,
    file: BlockFile | None = None,
    hd: ChosenHitDice | None = None,
    distance: o.Feet | None = None,
    behind: o.Behind = False,
    rank: o.OwnRank | None = None,
) -> Answer:
    """Add monsters by pasting their stat blocks from a module."""
    if (source := text_or_file(text, file)) is None:
        return Reply(prompt=PROMPT)
    readings = read_blocks(ctx, source, hd)
    for reading in readings:
        ctx.note("", secret=view.reading(reading))
        add_monsters(ctx, reading, side, hidden, Arrival(distance, behind, rank), pasted=True)
    return arrived(ctx)


def arrived(ctx: Context) -> Report:
    """Answer privately, with a button for each ability that is suggested for the newcomers."""
    before = ctx.records.stored.by_kind["combatant"]
    new = (one for one in ctx.fight.roster if one.id not in before)
    return Report(private=True, own_buttons=suggestions.for_fight(ctx, new))


def _entry(ctx: Context, name: str, *, figures: bool, armed: bool) -> Monster:
    """A slip of the thumb must not pass for a new kind of monster."""
    bestiary = Bestiary(ctx)
    if not figures:
        return bestiary.require(name, "For one of your own, give its figures, such as hd:2 damage:1d6.")
    if entry := bestiary.find(name):
        return entry
    if not armed:
        ctx.note("", secret=f"⚠️ {escape(bestiary.lacks(name))} This one is unarmed.")
    return Monster(name=name)


def amended(rules: Ruleset, entry: Monster, figures: MonsterOptions) -> Monster:
    """The entry with these figures in place of its own. A signed hp, ep or xp adds to what it has."""
    given: dict[str, Any] = {**figures}
    if "hd" in given:
        entry = replace(entry, hd=str(HitDice.read(given.pop("hd"))))
    if "hp" in given and (points := create.with_plain_sign(given["hp"])).startswith(("+", "-")):
        given["hp"] = _more_hit_points(entry, points)
    if "ep" in given:
        given["ep"] = create.adjusted("ep", entry.ep, given["ep"], limits.POINTS)
    if "xp" in given:
        xp = experience(*HitDice.read(entry.hd or "1").might) if entry.xp is None else entry.xp
        given["xp"] = create.adjusted("xp", xp, given["xp"], limits.EXPERIENCE)
    if "damage" in given:
        given["attacks"] = statblocks.read_routine(given.pop("damage"))
    if "abilities" in given:
        given["abilities"] = create.abilities_for(rules, given["abilities"])
    return replace(entry, **given)


def outranking(entry: Monster, figures: MonsterOptions) -> dict[str, Any]:
    """What in the entry would be used before the figures that are typed, by its field."""
    return {
        field: value
        for option, fields in _OUTRANKED_BY.items()
        if option in figures
        for field in fields
        if field not in figures and (value := getattr(entry, field)) is not None
    }


def _more_hit_points(entry: Monster, signed: str) -> str:
    old = create.hit_point_dice(entry)
    if not signed[1:].isdecimal():
        return old + signed
    if old.isdecimal():
        return str(create.adjusted("hp", int(old), signed, limits.HIT_POINTS))
    new = with_bonus(old, int(signed))
    within("The most hit points that it could roll", bounds(parse(new).tree)[1], limits.HIT_POINTS)
    return new


def add_monsters(
    ctx: Context,
    reading: statblocks.Reading,
    side: str,
    hidden: bool,
    where: Arrival = USUAL_ARRIVAL,
    *,
    pasted: bool = False,
) -> None:
    """Bring monsters into the fight, however they were come by."""
    coming = newcomers(ctx.fight.rules, reading.monster, reading.count, reading.hit_points, where)
    pattern = coming.pattern.with_state(side=ctx.fight.side_called(side), hidden=hidden, provisional=hidden)
    bring_monsters(ctx, replace(coming, pattern=pattern), pasted=pasted)


def bring_monsters(ctx: Context, coming: Newcomers, *, pasted: bool = False) -> None:
    number, made = spawn(ctx.fight, coming, ctx.records.new_id)
    first, names = made[0][0], ranged(one.name for one, _ in made)
    arrival = f"**{names}** {'join' if made[1:] else 'joins'} the fight"
    if number.expression.dice:
        arrival += f" ({brief(number)})"
    if first.state.side != FOES:
        arrival += f", on the side “{escape(first.state.side)}”"
    details = view.added(ctx.fight.rules, made, pasted=pasted)
    ctx.note(arrival, first, secret=lines(f"{arrival}, hidden" if first.state.hidden else arrival, details))
    join(ctx.fight, *(one for one, _ in made), where=coming.where)
    stock_summons(ctx, traits(first).callers)
