"""/character and /bestiary import and export: characters and monsters, from files and to them."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Annotated
from zipfile import is_zipfile

from hauberk.campaign import lookup
from hauberk.campaign.bestiary import stock_bestiary
from hauberk.campaign.roster import check_characters, require_peace
from hauberk.cogs.bestiary import BESTIARY_GM, Replace
from hauberk.commands import Answer, Cog, Context, Help, Upload, access, announce, log_privately, suggest
from hauberk.commands import options as o
from hauberk.markup import counted, escape, lines, listed
from hauberk.reply import File, Message, Reply, private
from hauberk.spreadsheets import characters, monsters
from hauberk.spreadsheets.layout import Findings, T
from hauberk.spreadsheets.read import Imported, check_size
from hauberk.spreadsheets.write import Format
from hauberk.storage.records import PERSONAL, PREPARATION
from hauberk.views.monsters import in_sum
from hauberk_rules import limits, model
from hauberk_rules.characters.create import note_edit
from hauberk_rules.combat.roster import once_out
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import fold, tidy

cog = Cog(log=PERSONAL)
Source = Annotated[Upload, Help("A CSV, XLSX or ODS file, or a Hauberk export")]
Form = Annotated[Format, Help("By default json")]
Template = Annotated[bool, Help("Get a CSV file to fill in instead")]
_MOST_SHOWN = 40
_MOST_DOUBTS = 10
_FEW = 3  # names beside a doubt
_SMALL_FILE = 100_000


@cog.command("character import", by=access.ANYONE, slow=True)
async def import_characters(
    ctx: Context,
    file: Source,
    replace: Annotated[bool, Help("Replace characters that have the same name")] = False,
    ruleset: o.RulesetName | None = None,
) -> Answer:
    """Bring in characters from a spreadsheet or an export."""
    reading = _read(ctx, file, characters.read, ctx.records.rules(o.ruleset_named(ruleset)))
    party, findings = reading.records, reading.findings
    held = {fold(one.name): one for one in ctx.records.characters}
    namesakes = [held[fold(one.name)] for one in party if fold(one.name) in held]
    findings.faults += filter(None, (_why_not_replaced(ctx, old, replace) for old in namesakes))
    if findings.faults:
        return _refuse(findings)
    ctx.put(*(_with_id_and_owner(ctx, one, held.get(fold(one.name)), file) for one in party))
    check_characters(ctx)
    return announce(ctx, _summary(party, "character", len(namesakes), findings))


@cog.command("character export", by=access.ANYONE, slow=True)
async def export_characters(
    ctx: Context,
    character: Annotated[str, Help("Which one; by default all your own", suggest=suggest.characters)]
    | None = None,
    format_: Form = "json",
    everyone: Annotated[bool, Help("Everyone's characters; for a GM")] = False,
    template: Template = False,
) -> Answer:
    """Get characters as a file, with their wounds and wear."""
    if template:
        return _template(characters.template(ctx.records.rules()), "character")
    if everyone:
        ctx.permissions.require_campaign_gm("export everyone's characters")
    if character is not None:
        party = [lookup.character(ctx, character)]
    else:
        party = ctx.records.characters if everyone else lookup.owned(ctx)
    if not party:
        raise Refusal(
            "There are no characters to export. Make one with /character create."
            if everyone or not ctx.permissions.is_campaign_gm
            else "You have no characters of your own. everyone:True exports everyone's."
        )
    at_rest = [_between_fights(ctx, one) for one in sorted(party, key=lookup.creation_order)]
    return _write(ctx, characters.write, at_rest, format_, "character")


@cog.command("bestiary import", by=BESTIARY_GM, log=PREPARATION, slow=True)
async def import_monsters(ctx: Context, file: Source, replace: Replace = False) -> Answer:
    """Bring in monsters from a spreadsheet or an export."""
    reading = _read(ctx, file, monsters.read, ctx.records.house)
    if reading.findings.faults:
        return _refuse(reading.findings)
    before = len(ctx.records.bestiary)
    stock_bestiary(ctx, reading.records, overwrite=replace)
    replaced = len(reading.records) - (len(ctx.records.bestiary) - before)
    told = _summary(reading.records, "monster", replaced, reading.findings, in_sum(reading.records))
    message = Message(told, private=True, file=_all_doubts(reading.findings))
    return model.replace(log_privately(told), messages=(message,))


@cog.command("bestiary export", by=BESTIARY_GM, log=PREPARATION, slow=True)
async def export_monsters(ctx: Context, format_: Form = "json", template: Template = False) -> Answer:
    """Get your own monsters as a file."""
    if template:
        return _template(monsters.template(), "bestiary")
    if not ctx.records.bestiary:
        raise Refusal("The bestiary has no monsters of your own yet. template:True gives a file to fill in.")
    entries = [it for _, it in sorted(ctx.records.bestiary.items())]
    return _write(ctx, monsters.write, entries, format_, "monster")


def _read(ctx: Context, file: Upload, job: Callable[..., Imported[T]], rules: object) -> Imported[T]:
    check_size(file.size)
    data = ctx.jobs.wait(file.read)
    # A workbook may unpack to any size.
    large = len(data) > _SMALL_FILE or is_zipfile(BytesIO(data))
    return ctx.jobs.calculate(job, data, rules, length="long" if large else "short")


def _why_not_replaced(ctx: Context, old: Combatant, replace: bool) -> str | None:
    """Say why a character cannot be overwritten, if it cannot."""
    if replace and ctx.permissions.controls(old) and old.state.channel != ctx.caller.channel:
        require_peace(ctx, old, "be replaced")
    if old.state.channel is not None:
        return f"{old.name} is in a fight, and cannot be replaced until it ends."
    if not ctx.permissions.controls(old):
        return f"{old.name} is another player's character. Choose another name."
    if not replace:
        return f"There is already a character called {old.name}. Add replace:True to overwrite."
    return None


def _with_id_and_owner(ctx: Context, new: Combatant, old: Combatant | None, file: Upload) -> Combatant:
    """Give it an id and an owner, and let the GM of its next fight know where it came from."""
    me = ctx.caller.member
    # A member of the terminal's table is nobody in Discord, and the other way round.
    named = new.owner and ctx.permissions.is_campaign_gm and new.owner.isdecimal() == me.isdecimal()
    owner = new.owner if named else old.owner if old else me
    if old:
        new = model.replace(new, owner=owner, id=old.id, downtime=old.downtime)
    else:
        new = model.replace(new, owner=owner, id=ctx.records.new_id())
    if new == old:
        return new
    new = note_edit(new, "imported", "", tidy(file.name)[: limits.NAME_LENGTH])
    for difference in characters.differences(old, new) if old else ():
        new = note_edit(new, difference.what, difference.was, difference.now)
    return new


def _summary(
    items: Sequence[T], noun: str, replaced: int, findings: Findings, more: str | None = None
) -> str:
    doubts = list(findings.doubts.items())
    replacing = f", replacing {replaced:,}" if replaced else ""
    return lines(
        f"Imported {counted(len(items), noun)}{replacing}: {listed(one.name for one in items)}",
        more,
        *(f"⚠️ {listed(names, _FEW)}: {escape(doubt)}" for doubt, names in doubts[:_MOST_DOUBTS]),
        f"… and {len(doubts) - _MOST_DOUBTS:,} more." if doubts[_MOST_DOUBTS:] else None,
        _remarks(findings),
        "-# `/undo` takes it back.",
    )


def _all_doubts(findings: Findings) -> File | None:
    doubts = findings.doubts.items()
    if len(doubts) <= _MOST_DOUBTS and all(len(names) <= _FEW for _, names in doubts):
        return None
    text = "\n".join(f"{name}: {doubt}" for doubt, names in doubts for name in names)
    return File("warnings.txt", text.encode())


def _refuse(findings: Findings) -> Answer:
    faults = findings.faults
    whole = File("faults.txt", "\n".join(faults).encode()) if len(faults) > _MOST_SHOWN else None
    text = lines(
        f"Nothing was imported. {counted(len(faults), 'thing')} to fix:",
        *(escape(fault[:500]) for fault in faults[:_MOST_SHOWN]),
        "… the whole list is in this file." if whole else None,
        _remarks(findings),
    )
    return Reply((Message(text, private=True, file=whole),), ok=False)


def _remarks(findings: Findings) -> str:
    ignored = listed((heading[: limits.NAME_LENGTH] for heading in findings.ignored), _MOST_SHOWN)
    return lines(
        ignored and f"Columns ignored: {ignored}", *map(escape, list(findings.remarks)[:_MOST_SHOWN])
    )


def _write(
    ctx: Context, job: Callable[..., list[File]], items: Sequence[T], format_: Format, noun: str
) -> Answer:
    files = ctx.jobs.calculate(job, items, format_)
    told = f"{counted(len(items), noun)}, in {counted(len(files), 'file')}."
    return Reply(tuple(Message(told, private=True, file=file) for file in files))


def _between_fights(ctx: Context, who: Combatant) -> Combatant:
    """The character as it would leave its fight now, which goes on undisturbed."""
    channel = who.state.channel
    if channel and ctx.records.encounter_in(channel):
        return once_out(ctx.records.fight_in(channel), who)
    return who


def _template(file: File, group: str) -> Answer:
    return private(f"Put your own rows in place of the examples, then use `/{group} import`.", file=file)
