"""A campaign's own monsters. They are for its GMs' eyes, so every answer is private."""

from typing import Annotated, Unpack

from hauberk.cogs.monsters import MonsterOptions, amended, outranking
from hauberk.commands import access, suggest
from hauberk.commands.answers import Answer, confide
from hauberk.commands.cog import About, Cog
from hauberk.commands.pasting import (
    PROMPT,
    BlockFile,
    Blocks,
    ChosenHitDice,
    read_blocks,
    text_or_file,
)
from hauberk.files.armory import Armory
from hauberk.markup import bold, escape, lines, listed
from hauberk.reply import Reply, private
from hauberk.table.bestiary import STARTING_BESTIARY, Bestiary, stock_bestiary
from hauberk.table.table import Table
from hauberk.views import monsters as view
from hauberk.views.sheet import lost_lines
from hauberk_rules import limits, records
from hauberk_rules.combatants.creation import for_ruleset, hit_point_dice, new_monster
from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold, pick, tidy
from hauberk_rules.plurals import plural, singular
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import Reading
from hauberk_rules.tables.monsters import Monster, plain_hit_points

cog = Cog()

Entry = Annotated[str, About("Which monster", suggest=suggest.monsters)]
Replace = Annotated[bool, About("Replace entries that have the same name")]

KEEPER = access.campaign_gm("use the bestiary")

_MOST_LISTED = 100


@cog.command("bestiary add", by=KEEPER)
async def add(
    table: Table,
    text: Blocks | None = None,
    replace: Replace = False,
    file: BlockFile | None = None,
    hd: ChosenHitDice | None = None,
) -> Answer:
    """Keep monsters for later, by pasting their stat blocks."""
    if (source := text_or_file(text, file)) is None:
        return Reply(prompt=PROMPT)
    readings = [_as_entry(reading) for reading in read_blocks(table, source, hd)]
    stock_bestiary(table, [reading.monster for reading in readings], overwrite=replace)
    return confide(lines(*map(view.reading, readings), "-# Kept. `/encounter add` knows them by name."))


@cog.command("bestiary list", by=KEEPER)
async def list_entries(
    table: Table, containing: Annotated[str, About("Only names that hold this")] = ""
) -> Answer:
    """List your own monsters, and the starter set."""
    key, bestiary = fold(containing), table.records.bestiary
    own = [bestiary[name].name for name in sorted(bestiary) if key in name]
    starters = [
        monster.name for name, monster in STARTING_BESTIARY.items() if key in name and name not in bestiary
    ]
    return private(
        lines(
            f"**Your own ({len(own):,}):** "
            f"{listed(own, _MOST_LISTED) or 'none; `/bestiary add` takes stat blocks'}",
            f"**Starter set:** {listed(starters, _MOST_LISTED)}" if starters else None,
        )
    )


@cog.command("bestiary show", by=KEEPER)
async def show(table: Table, name: Entry) -> Answer:
    """See a monster's figures, and what each ruleset makes of them."""
    monster = _find(table, name)
    return private(
        lines(view.entry(monster), *(_in_ruleset(table, ruleset, monster) for ruleset in RULESETS))
    )


@cog.command("bestiary edit", by=KEEPER)
async def edit(
    table: Table,
    name: Entry,
    note: Annotated[str, About("What is left to you; none clears it", longest=limits.NOTE_LENGTH)]
    | None = None,
    **figures: Unpack[MonsterOptions],
) -> Answer:
    """Change a monster's figures, abilities or note. A starter becomes one of your own."""
    old = _find(table, name)
    new = amended(table.rules(), old, figures)
    if new.hp is not None and "hp" in figures:
        new = records.replace(new, hp=None if fold(new.hp) == "none" else plain_hit_points(new.hp))
    if "ac" in figures and fold(new.armor or "") == "none":
        new = records.replace(new, armor=None)
    if note is not None:
        new = records.replace(new, note="" if fold(note) == "none" else tidy(note))
    if new == old:
        raise Refusal("That changes nothing. Give something to change, such as abilities or morale.")
    # Refuse an entry that no ruleset could bring into a fight.
    hit_point_dice(new)
    Armory(table.records.house).combatant(new)
    stock_bestiary(table, [new], overwrite=True)
    return confide(lines(view.entry(new), view.kept(outranking(new, figures)), lost_lines(old, new)))


@cog.command("bestiary remove", by=KEEPER)
async def remove(table: Table, name: Entry) -> Answer:
    """Remove one of your own monsters."""
    monster = _find(table, name)
    if fold(monster.name) not in table.records.bestiary:
        raise Refusal(
            f"{monster.name} is in the starter set, which stays. /bestiary add can put yours in its place."
        )
    del table.records.bestiary[fold(monster.name)]
    return confide(lines(f"{bold(monster.name)} is removed from the bestiary.", _rooms_left(table, monster)))


def _rooms_left(table: Table, removed: Monster) -> str | None:
    """The prepared encounters that name it, and what becomes of them."""
    keys = {fold(form(removed.name)) for form in (str, singular, plural)}
    rooms = [room.name for room in table.records.prepared.values() if keys.intersection(room.named)]
    if not rooms:
        return None
    left = keys & (table.records.bestiary.keys() | STARTING_BESTIARY.keys())
    fate = "Another of that name takes its place" if left else "It cannot be loaded until it is back"
    return f"⚠️ Used in {listed(rooms, _MOST_LISTED)}. {fate}; `/undo` restores it."


def _find(table: Table, name: str) -> Monster:
    if entry := Bestiary(table).entry(name):
        return entry
    return pick(
        name,
        {one.name: one for one in (STARTING_BESTIARY | table.records.bestiary).values()},
        "bestiary entry",
    )


def _in_ruleset(table: Table, ruleset: str, monster: Monster) -> str:
    rules = table.records.rules(ruleset)
    try:
        return f"{rules.title}: {view.in_ruleset(rules, new_monster(rules, for_ruleset(rules, monster)))}"
    except Refusal as error:
        return f"{rules.title}: {escape(str(error))}"


def _as_entry(reading: Reading) -> Reading:
    """An entry is one kind of monster, so it cannot keep a list of hit points."""
    if not reading.hit_points:
        return reading
    if reading.monster.hd:
        return records.replace(
            reading, assumed=(*reading.assumed, "listed hit points left out; hit dice will be rolled")
        )
    usual = round(sum(reading.hit_points) / len(reading.hit_points))
    monster = records.replace(reading.monster, hp=str(usual))
    return records.replace(
        reading, monster=monster, assumed=(*reading.assumed, f"hp {usual}, the mean of those listed")
    )
