"""/prepared and /encounter load: encounters written ahead of play. Every answer is private, for GMs."""

import re
from typing import Annotated

from hauberk.campaign.bestiary import Bestiary
from hauberk.cogs import suggestions
from hauberk.cogs.encounter_monsters import Hidden, Team, add_monsters, arrived
from hauberk.commands import Answer, Cog, Context, Help, Report, access, log_privately, suggest
from hauberk.commands import options as o
from hauberk.commands.pasting import BlockFile, read_text, text_or_file
from hauberk.markup import bold, lines
from hauberk.reply import Reply, private, text_box
from hauberk.storage.records import PLAY, PREPARATION
from hauberk.views import monsters as view
from hauberk_rules import limits, model
from hauberk_rules.characters.create import for_ruleset
from hauberk_rules.characters.things import near_misses, read_items
from hauberk_rules.combat.roster import Arrival, narrow
from hauberk_rules.data.monsters import Monster
from hauberk_rules.dice import parse, roll
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model.combatant import FOES
from hauberk_rules.model.encounter import Band, Prepared
from hauberk_rules.names import fold, pick, valid_name
from hauberk_rules.statblocks import Reading
from hauberk_rules.statblocks.cleaning import LONGEST
from hauberk_rules.statblocks.rooms import read_room, read_table

cog = Cog(log=PREPARATION)

_PURPOSE = "use prepared encounters"
PREPARER = access.campaign_gm(_PURPOSE)
_PROMPT = text_box("Prepare an encounter", "3 Orc\n2d4 Goblin\nChief: AC 4; HD 3; hp 17; Dmg 1-10")


def prepared_names(ctx: Context) -> list[str]:
    return [it.name for it in ctx.records.prepared.values()] if ctx.permissions.is_campaign_gm else []


Name = Annotated[str, Help("A prepared encounter", suggest=suggest.names(lambda ctx, _: prepared_names(ctx)))]


@cog.command("prepared add", by=PREPARER)
async def add(
    ctx: Context,
    name: Annotated[str, Help("What to call it, such as Room 33", longest=limits.NAME_LENGTH)],
    text: Annotated[
        str,
        Help("A keyed room, stat blocks, or names: 3 Orc; 2d4 Goblin. Leave out for a box", longest=LONGEST),
    ]
    | None = None,
    random: Annotated[
        bool, Help("A wandering table, numbered or not: loading it rolls for one line")
    ] = False,
    replace: Annotated[bool, Help("Replace one that has the same name")] = False,
    file: BlockFile | None = None,
    distance: o.Feet | None = None,
    abreast: o.Abreast | None = None,
    treasure: Annotated[str, Help("Such as 120 gp, potion of healing; or put a Treasure: line in the text")]
    | None = None,
    behind: o.Behind = False,
) -> Answer:
    """Keep a room's monsters, or a wandering table, for later."""
    kept, name = ctx.records.prepared, valid_name(name)
    if fold(name) in kept and not replace:
        raise Refusal(f"{kept[fold(name)].name} is prepared already. Add replace:True to overwrite it.")
    if len(kept.keys() | {fold(name)}) > limits.PREPARED:
        raise Refusal(f"At most {limits.PREPARED} encounters are kept prepared. Remove one first.")
    if (source := text_or_file(text, file)) is None:
        return Reply(prompt=_PROMPT)

    bestiary, weapons = Bestiary(ctx), list(ctx.records.rules().weapons())
    written, doubts = read_text(ctx, source)
    if random:
        found = ctx.jobs.calculate(read_table, name, written, weapons, bestiary.resembles, length="quick")
        found = model.replace(found, treasure=treasure or "")
    else:
        found = ctx.jobs.calculate(
            read_room, name, written, treasure, weapons, bestiary.has, bestiary.resembles, length="quick"
        )
    looked_up = tuple(tuple(_looked_up(bestiary, band) for band in line) for line in found.lines)
    doubts = [*doubts, *_check_treasure(ctx, found.treasure), *found.doubts]
    kept[fold(name)] = prepared = model.replace(
        found, lines=looked_up, distance=distance, abreast=abreast, behind=behind, doubts=tuple(doubts)
    )
    check_counts(prepared)
    hints = (
        "-# Check the treasure against the text."
        if prepared.prose and prepared.treasure and not treasure
        else None,
        "-# `/encounter start` and `/encounter load` take it as `prepared`.",
    )
    return log_privately(lines(f"Prepared {view.in_full(prepared)}", *hints), *suggestions.for_room(prepared))


@cog.command("prepared list", by=PREPARER)
async def list_prepared(
    ctx: Context, containing: Annotated[str, Help("Only names that hold this")] = ""
) -> Answer:
    """List the prepared encounters."""
    found = (it for key, it in ctx.records.prepared.items() if fold(containing) in key)
    # Padded, Room 9 comes before Room 10.
    in_order = sorted(found, key=lambda it: re.sub(r"\d+", lambda number: number[0].zfill(9), fold(it.name)))
    listing = lines(*map(view.in_brief, in_order))
    return private(listing or "There are none. `/prepared add` keeps an encounter for later.")


@cog.command("prepared show", by=PREPARER)
async def show(ctx: Context, name: Name) -> Answer:
    """See what a prepared encounter holds."""
    room = find(ctx, name)
    return private(view.in_full(room), *suggestions.for_room(room))


@cog.command("prepared remove", by=PREPARER)
async def remove(ctx: Context, name: Name) -> Answer:
    """Remove a prepared encounter."""
    prepared = find(ctx, name)
    del ctx.records.prepared[fold(prepared.name)]
    return log_privately(f"{bold(prepared.name)} is no longer prepared.")


@cog.command("encounter load", by=access.GM, log=PLAY)
async def load(
    ctx: Context,
    prepared: Name,
    side: Team = FOES,
    hidden: Hidden = False,
    distance: o.Feet | None = None,
    behind: o.Behind | None = None,
    rank: o.OwnRank | None = None,
) -> Report:
    """Add the monsters of a prepared encounter, or roll on a wandering table."""
    ctx.permissions.require_campaign_gm(_PURPOSE)
    found = find(ctx, prepared)
    where = Arrival(distance or found.distance, found.behind if behind is None else behind, rank)
    chosen = found.lines
    if found.prose:
        ctx.note("", secret=view.prose(found))
    if found.abreast and not ctx.fight.encounter.abreast:
        narrow(ctx.fight, found.abreast)
    if found.random:
        face = roll(found.dice, ctx.dice).total
        line = next(line for first, last, line in found.rows if first <= face <= last)
        told = f"{bold(found.name)}: {found.dice} rolls {face}"
        ctx.note("", secret=told if line else f"{told}, which is no encounter")
        chosen = (line,)
    for band in (band for line in chosen for band in line):
        reading = Reading(monster=monster_of(ctx, found, band), count=band.count, hit_points=band.hit_points)
        add_monsters(ctx, reading, side, hidden, where)
    if found.treasure and (any(chosen) or not found.lines):
        encounter = ctx.fight.encounter
        ctx.fight.encounter = model.replace(
            encounter, treasure=encounter.treasure | {found.name: found.treasure}
        )
    return arrived(ctx)


def find(ctx: Context, name: str) -> Prepared:
    return pick(name, {it.name: it for it in ctx.records.prepared.values()}, "prepared encounter")


def monster_of(ctx: Context, room: Prepared, band: Band) -> Monster:
    if not isinstance(band.monster, str):
        return band.monster
    entry = Bestiary(ctx).require(band.monster, f"{room.name} needs it: put it back with /bestiary add.")
    return for_ruleset(ctx.rules(), entry)


def _looked_up(bestiary: Bestiary, band: Band) -> Band:
    if not isinstance(band.monster, str):
        return band
    entry = bestiary.require(band.monster, "Give its stat block, or add it with /bestiary add.")
    return model.replace(band, monster=entry.name)


def check_counts(prepared: Prepared) -> None:
    """Refuse now what could never be loaded, rather than at the table."""

    def fewest(count: str) -> int:
        least = max(bounds(parse(count).tree)[0], 1) if parse(count).dice else int(count)
        return within("A count", least, (1, limits.COMBATANTS))

    each = [sum(fewest(band.count) for band in line) for line in prepared.lines]
    if each:
        within("The number of monsters", max(each) if prepared.random else sum(each), (1, limits.COMBATANTS))


def _check_treasure(ctx: Context, treasure: str) -> list[str]:
    """Refuse what could never be found, and return the doubts about the rest. Its dice are rolled later."""
    if not treasure:
        return []
    within("The length of the treasure", len(treasure), (1, limits.NOTE_LENGTH))
    rules = ctx.records.rules()
    items = read_items(rules, treasure, lambda sides: sides)
    return [f"“{name}” is a plain thing, not {meant}" for name, meant in near_misses(rules, items).items()]
