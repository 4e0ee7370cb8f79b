"""Looking back, and taking back."""

from collections.abc import AsyncIterator
from typing import Annotated

from hauberk.campaign import undo as undoing
from hauberk.commands import Answer, Cog, Context, Help, Report, access
from hauberk.markup import lines
from hauberk.reply import File, private
from hauberk.storage.erasure import LOG_LENGTH, undid
from hauberk.storage.records import PLAY, Change, Entry
from hauberk.views import log as view
from hauberk.visibility import Viewer, text_for
from hauberk_rules.errors import Refusal

cog = Cog(log=PLAY)


@cog.command("undo", by=access.ANYONE)
async def undo(ctx: Context) -> Answer:
    """Take back this channel's last change, whole."""
    return _told(ctx, *await undoing.undo(ctx))


@cog.button("undo", "/undo", by=access.GM)
async def take_back(ctx: Context, number: str) -> Answer:
    """It takes back only what its own message tells of, so a second press can do no harm."""
    entry, changes = await undoing.undo(ctx)
    if entry.number != int(number):
        raise Refusal("That is not the last change here. Undo the later ones first, with /undo.")
    return _told(ctx, entry, changes)


def _told(ctx: Context, entry: Entry, changes: list[Change]) -> Report:

    def undone(text: str, viewer: Viewer) -> str:
        back = view.restored(viewer, ctx.records.house, changes) if text else None
        return lines(f"↩️ {undid(entry.member_name)} {entry.command}", view.recalled(text), back)

    # A fight's GMs will all read this. It tells neither them nor the caller a secret that is new to them.
    shared = not ctx.encounter or (ctx.permissions.is_gm and entry.policy.secrets_for == "fight's GM")
    everyone = Viewer.everyone(ctx.records.house)
    insider = ctx.permissions.viewer if shared else everyone
    ctx.note(
        entry.public and undone(entry.public, everyone), secret=undone(text_for(insider, entry), insider)
    )
    return Report(undoes=entry.number)


@cog.command("log", by=access.ANYONE)
async def log(
    ctx: Context,
    count: Annotated[int, Help("How many entries; by default 10", (1, 100))] = 10,
    whole: Annotated[bool, Help("Get the whole of the latest fight as a file")] = False,
) -> Answer:
    """See who did what in this channel, with every die."""
    viewer, log = ctx.permissions.viewer, ctx.log
    told = ctx.jobs.wait(lambda: _read(log.latest(), viewer, 100 if whole else count))
    fight = viewer.fight_id or next((entry.fight for entry, _ in reversed(told) if entry.fight), None)
    if whole:
        return await fight_record.handler(ctx, fight or "")
    buttons = [fight_record.button("Fight record", fight)] if fight else []
    return private(view.on_screen(told) or "Nothing has happened in this channel yet.", *buttons)


@cog.button("record", "/log", by=access.ANYONE)
async def fight_record(ctx: Context, fight: str) -> Answer:
    viewer, log = ctx.permissions.viewer, ctx.log
    if not (told := ctx.jobs.wait(lambda: _read(log.of_fight(fight), viewer, LOG_LENGTH))):
        raise Refusal("The log holds no such fight. /log shows what it does hold.")
    record = ctx.jobs.wait(lambda: ctx.jobs.workers.in_thread(ctx.caller, view.as_file, told))
    return private("The whole record of the fight.", file=File("fight.txt", record))


@cog.button("working", "/log", by=access.ANYONE)
async def show_working(ctx: Context, number: str) -> Answer:
    entry = await ctx.log.entry(int(number))
    text = entry and entry.channel == ctx.caller.channel and text_for(ctx.permissions.viewer, entry)
    if not text:
        raise Refusal("That is no longer in the log.")
    return private(text)


async def _read(entries: AsyncIterator[Entry], viewer: Viewer, count: int) -> list[view.Told]:
    """The latest entries that the viewer may know of, oldest first, each as they may read it.

    A run of bare turn changes counts as one.
    """
    told: list[view.Told] = []
    async for entry in entries:
        if text := text_for(viewer, entry):
            count -= not (told and view.is_bare_turn(told[-1]) and view.is_bare_turn((entry, text)))
            if count < 0:
                break
            told.append((entry, text))
    return told[::-1]
