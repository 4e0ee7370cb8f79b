"""A campaign's own monsters. They are for its GMs' eyes, so every answer is private."""

from typing import Annotated, Unpack

from hauberk.campaign.bestiary import STARTING_BESTIARY, Bestiary, stock_bestiary
from hauberk.cogs import suggestions
from hauberk.cogs.encounter_monsters import MonsterOptions, amended, outranking
from hauberk.commands import Answer, Cog, Context, Help, access, log_privately, suggest
from hauberk.commands.pasting import PROMPT, BlockFile, Blocks, ChosenHitDice, read_blocks, text_or_file
from hauberk.markup import bold, escape, lines, listed
from hauberk.reply import Reply, private
from hauberk.spreadsheets.layout import Armory
from hauberk.storage.records import PREPARATION
from hauberk.views import monsters as view
from hauberk.views.sheet import lost_lines
from hauberk_rules import limits, model
from hauberk_rules.characters.create import for_ruleset, hit_point_dice, new_monster
from hauberk_rules.data.monsters import Monster, plain_hit_points
from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold, pick, plural, singular, tidy
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import Reading

cog = Cog(log=PREPARATION)

Entry = Annotated[str, Help("Which monster", suggest=suggest.monsters)]
Replace = Annotated[bool, Help("Replace entries that have the same name")]

BESTIARY_GM = access.campaign_gm("use the bestiary")

_MOST_LISTED = 100


@cog.command("bestiary add", by=BESTIARY_GM)
async def add(
    ctx: Context,
    text: Blocks | None = None,
    replace: Replace = False,
    file: BlockFile | None = None,
    hd: ChosenHitDice | None = None,
) -> Answer:
    """Keep monsters for later, by pasting their stat blocks."""
    source = text_or_file(text, file)
    if source is None:
        return Reply(prompt=PROMPT)
    readings = [_as_entry(reading) for reading in read_blocks(ctx, source, hd)]
    stock_bestiary(ctx, [reading.monster for reading in readings], overwrite=replace)
    told = lines(*map(view.reading, readings), "-# Kept. `/encounter add` knows them by name.")
    return log_privately(told, *suggestions.for_entries(reading.monster for reading in readings))


@cog.command("bestiary list", by=BESTIARY_GM)
async def list_entries(
    ctx: Context, containing: Annotated[str, Help("Only names that hold this")] = ""
) -> Answer:
    """List your own monsters, and the starter set."""
    key, bestiary = fold(containing), ctx.records.bestiary
    own = [bestiary[name].name for name in sorted(bestiary) if key in name]
    starters = [
        monster.name for name, monster in STARTING_BESTIARY.items() if key in name and name not in bestiary
    ]
    yours = listed(own, _MOST_LISTED) or "none; `/bestiary add` takes stat blocks"
    others = f"**Starter set:** {listed(starters, len(starters))}" if starters else None
    return private(lines(f"**Your own ({len(own):,}):** {yours}", others))


@cog.command("bestiary show", by=BESTIARY_GM)
async def show(ctx: Context, name: Entry) -> Answer:
    """See a monster's figures, and what each ruleset makes of them."""
    monster = _find(ctx, name)
    told = lines(view.entry(monster), *(_in_ruleset(ctx, ruleset, monster) for ruleset in RULESETS))
    return private(told, *suggestions.for_entries([monster]))


@cog.command("bestiary edit", by=BESTIARY_GM)
async def edit(
    ctx: Context,
    name: Entry,
    note: Annotated[str, Help("What is left to you; none clears it", longest=limits.NOTE_LENGTH)]
    | None = None,
    **figures: Unpack[MonsterOptions],
) -> Answer:
    """Change a monster's figures, abilities or note. A starter becomes one of your own."""
    old = _find(ctx, name)
    new = amended(ctx.rules(), old, figures)
    if new.hp is not None and "hp" in figures:
        new = model.replace(new, hp=None if fold(new.hp) == "none" else plain_hit_points(new.hp))
    if "ac" in figures and fold(new.armor or "") == "none":
        new = model.replace(new, armor=None)
    if note is not None:
        new = model.replace(new, note="" if fold(note) == "none" else tidy(note))
    if new == old:
        raise Refusal("That changes nothing. Give something to change, such as abilities or morale.")
    # Refuse an entry that no ruleset could bring into a fight.
    hit_point_dice(new)
    Armory(ctx.records.house).combatant(new)
    stock_bestiary(ctx, [new], overwrite=True)
    return log_privately(lines(view.entry(new), view.kept(outranking(new, figures)), lost_lines(old, new)))


@cog.command("bestiary remove", by=BESTIARY_GM)
async def remove(ctx: Context, name: Entry) -> Answer:
    """Remove one of your own monsters."""
    monster = _find(ctx, name)
    if fold(monster.name) not in ctx.records.bestiary:
        raise Refusal(
            f"{monster.name} is in the starter set, which stays. /bestiary add can put yours in its place."
        )
    del ctx.records.bestiary[fold(monster.name)]
    told = f"{bold(monster.name)} is removed from the bestiary."
    return log_privately(lines(told, _still_used(ctx, monster)))


def _still_used(ctx: Context, removed: Monster) -> str | None:
    """The prepared encounters that name it, and what becomes of them."""
    keys = {fold(form(removed.name)) for form in (str, singular, plural)}
    rooms = [room.name for room in ctx.records.prepared.values() if keys.intersection(room.named)]
    if not rooms:
        return None
    left = keys & (ctx.records.bestiary.keys() | STARTING_BESTIARY.keys())
    fate = "Another of that name takes its place" if left else "It cannot be loaded until it is back"
    return f"⚠️ Used in {listed(rooms, _MOST_LISTED)}. {fate}; `/undo` restores it."


def _find(ctx: Context, name: str) -> Monster:
    entries = (STARTING_BESTIARY | ctx.records.bestiary).values()
    return Bestiary(ctx).entry(name) or pick(name, {one.name: one for one in entries}, "bestiary entry")


def _in_ruleset(ctx: Context, ruleset: str, monster: Monster) -> str:
    rules = ctx.records.rules(ruleset)
    try:
        return f"{rules.title}: {view.in_ruleset(rules, new_monster(rules, for_ruleset(rules, monster)))}"
    except Refusal as error:
        return f"{rules.title}: {escape(str(error))}"


def _as_entry(reading: Reading) -> Reading:
    """An entry is one kind of monster, so it cannot keep a list of hit points."""
    if not reading.hit_points:
        return reading
    monster, assumed = reading.monster, "listed hit points left out; hit dice will be rolled"
    if not monster.hd:
        mean = round(sum(reading.hit_points) / len(reading.hit_points))
        monster, assumed = model.replace(monster, hp=str(mean)), f"hp {mean}, the mean of those listed"
    return model.replace(reading, monster=monster, assumed=(*reading.assumed, assumed))
