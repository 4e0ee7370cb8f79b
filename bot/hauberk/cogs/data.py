"""What is stored about a member or a server: handing it over, and erasing it on request or in time."""

import asyncio
import gzip
import logging
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Struct, json

from hauberk.campaign.records import Records
from hauberk.campaign.transaction import CommandRunner
from hauberk.cogs.encounter_characters import after_erasure
from hauberk.commands import Answer, Cog, Context, Help, access
from hauberk.markup import counted
from hauberk.reply import Caller, File, Message, NewEntry, Reply, private
from hauberk.storage import sqlite
from hauberk.storage.engine import sqlite_file
from hauberk.storage.erasure import without
from hauberk.storage.records import KEPT_DAYS, PERSONAL, Entry
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PERSONAL)

Scope = Annotated[Literal["mine", "server"], Help("Your own data, or with Manage Server the whole server's")]


class CampaignData(Struct, frozen=True, omit_defaults=True):
    """What one campaign holds."""

    records: Mapping[str, Any]
    log: list[Entry]
    name: str | None = None  # the default campaign has none
    gms: Sequence[str] = ()
    channels: Sequence[str] = ()
    kept_until: int | None = None  # if it is deleted


@cog.command("data export", by=access.DATA_HOLDER, slow=True)
async def export(ctx: Context, scope: Scope = "mine") -> Answer:
    """Get a copy of everything stored about you, or about this server."""
    campaigns = ctx.server.campaigns.values()
    member = None if scope == "server" else ctx.caller.member

    async def gather() -> File:
        contents = [await _data_of(ctx, each, member) for each in campaigns]
        return await ctx.jobs.workers.in_thread(ctx.caller, _archive, contents)

    file = ctx.jobs.wait(gather)
    about = "this server" if scope == "server" else "you here"
    return private(f"Here is everything that Hauberk stores about {about}.", file=file)


async def _data_of(ctx: Context, records: Records, member: str | None) -> CampaignData:
    entries, info = (await ctx.log.everywhere(records.campaign, member))[::-1], records.info
    name, gms = (info.name, info.gms) if info else (None, ())
    deleted = records.directory.deleted.get(records.campaign)
    kept_until = deleted.until if deleted else None
    if member is None:
        by_kind = {str(kind): it for kind, it in records.stored.by_kind.items() if kind != "directory"}
        channels = deleted.channels if deleted else records.directory.channels_of(records.campaign)
        return CampaignData(by_kind, entries, name, gms, channels, kept_until)
    own = {
        # The order of joining would count the hidden.
        "combatant": {one.id: one.with_state(seat=0) for one in _characters(records, member)},
        "member": {member: records.members[member]} if member in records.members else {},
        "macros": {member: records.macros[member]} if member in records.macros else {},
    }
    # An entry keeps only what its author was told at the time.
    told = [entry if entry.private else replace(entry, secret=None) for entry in entries]
    return CampaignData(own, told, name, [gm for gm in gms if gm == member], kept_until=kept_until)


_COMPRESS_FROM = 2 * 1024**2


def _archive(campaigns: Sequence[CampaignData]) -> File:
    """The default campaign is at the top, and any others under `campaigns`."""
    document: dict[str, Any] = {"format": "hauberk-data", "version": 2}
    for each in campaigns:
        if each.name is None:
            document |= {"records": each.records, "log": each.log}
        elif each.log or each.gms or any(each.records.values()):
            document.setdefault("campaigns", []).append(each)
    data = json.format(json.encode(document))
    if len(data) < _COMPRESS_FROM:
        return File("hauberk-data.json", data)
    return File("hauberk-data.json.gz", gzip.compress(data, 6))


@cog.command("data delete", by=access.DATA_HOLDER)
async def delete(
    ctx: Context, scope: Scope = "mine", confirm: Annotated[bool, Help("Yes, erase it for good")] = False
) -> Answer:
    """Erase everything stored about you, or about this server. Asks first."""
    server = ctx.server
    if not confirm:
        return private(
            f"This erases {_at_stake(ctx, scope)}, and cannot be undone.\n"
            "Press the button, or repeat with `confirm:True`.",
            erase.button("Erase for good", scope, ctx.caller.member),
        )
    if scope == "server":
        default, *created = server.campaigns.values()
        for records in created:
            server.dissolve(records.campaign)
        default.erase()
    else:
        for records in server.campaigns.values():
            _erase_member(ctx, records)
    return Reply((Message("It is erased.", private=True),), NewEntry("", "", erases=scope))


@cog.button("erase", "/data delete", by=access.DATA_HOLDER, style="danger", once=True)
async def erase(ctx: Context, scope: str, member: str) -> Answer:
    if member != ctx.caller.member:
        raise Refusal("That button is someone else's.")
    return await delete(ctx, "server" if scope == "server" else "mine", confirm=True)


def _at_stake(ctx: Context, scope: str) -> str:
    campaigns = ctx.server.campaigns.values()
    everywhere = ", in every campaign on this server" if len(campaigns) > 1 else ""
    if ctx.records.directory.deleted:
        everywhere += ", deleted ones included"
    if scope == "server":
        characters = counted(sum(len(records.characters) for records in campaigns), "character")
        rest = f"the bestiary, the house rules and the log{everywhere}"
        return f"all {characters}, every fight and its loot, {rest}"
    own = sum(len(_characters(records, ctx.caller.member)) for records in campaigns)
    return f"your {counted(own, 'character')}, your macros, and your name and rolls in the log{everywhere}"


def _characters(records: Records, member: str) -> list[Combatant]:
    return [one for one in records.characters if one.owner == member]


def _erase_member(ctx: Context, records: Records) -> None:
    me, info = ctx.caller.member, records.info
    names = {one.id: one.name for one in _characters(records, me)}
    for id_ in names:
        del records.combatants[id_]
    for kept in (records.members, records.macros):
        if me in kept:
            del kept[me]
    if info and me in info.gms:
        ctx.server.amend(records.campaign, replace(info, gms=tuple(gm for gm in info.gms if gm != me)))
    for channel, encounter in records.encounters.items():
        if (rest := without(encounter, me, names)) == encounter:
            continue
        records.fight_in(channel).encounter = rest
        leavers = [names[id_] for id_ in encounter.roster if id_ in names]
        their_turn = encounter.slot is not None and encounter.slot.who in names
        if records.deleted:  # its channel is another campaign's, so there is nobody to tell
            if their_turn:
                records.fight_in(channel).pass_on(rest.turn)
        elif leavers or me in encounter.gms:
            ctx.then(rest, partial(after_erasure, leavers=leavers, their_turn=their_turn), unsigned=True)


# Erasure of what is kept only for a while: deleted campaigns, and the copy made before an upgrade

KEPT_SECONDS = KEPT_DAYS * 24 * 3_600

log = logging.getLogger(__name__)


async def purge(runner: CommandRunner, only: str | None = None) -> None:
    """In every server, or only in one. Any number of processes may do this at once."""
    if file := sqlite_file(runner.store.engine.url):
        await asyncio.to_thread(sqlite.delete_upgrade_copies, file, time.time() - KEPT_SECONDS)
    for server in await runner.store.servers_with_deleted_campaigns():
        nobody = Caller(server=server, channel="", member="", name="")
        if only in (None, server) and (await runner.play(nobody, "/campaign delete", _erase_expired)).ok:
            log.info("Erased what server %s deleted %d days ago", server, KEPT_DAYS)


async def _erase_expired(ctx: Context) -> Reply:
    expired = [id_ for id_, deleted in ctx.records.directory.deleted.items() if deleted.until <= ctx.now]
    if not expired:
        raise Refusal("Each is still within its time.")
    for id_ in expired:
        ctx.server.dissolve(id_)
    return Reply((Message("They are erased.", private=True),), NewEntry("", "", undoable=False))
